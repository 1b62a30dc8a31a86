"""Input past the limits, and paths that lead outside, under a cap on memory and processor time."""

import json
import resource
import subprocess

import pytest
from support import BIN, example

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
FENCE = example("+ x = 1")
FOLDER = "---\nafter: v\n---\n"
SERIES = "---\neach: v/*.py\n---\n"


def chain(length, first):
    return {f"e{n}.md": example(f"+ x{n} = 1", base=f"e{n - 1}" if n else first) for n in range(length)}


def capped_check(folder):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [BIN / "accelerate-diff", "check", ".", "--format", "json"]
    done = subprocess.run(command, cwd=folder.root, preexec_fn=cap, capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    return json.loads(done.stdout)["problems"]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        pytest.param({"a.md": FENCE + "x" * (1 << 20)}, "limit", id="bytes"),
        pytest.param({"a.md": example("+ x\n" * 20_001)}, "limit", id="lines"),
        pytest.param({"a.md": "---\nbefore: a.py\nafter: a.py\n---\n", "a.py": "x\n" * 20_001}, "limit", id="pair"),
        pytest.param({"a.md": f"---\n{BOMB}---\n{FENCE}"}, "limit", id="aliases"),
        pytest.param({"a.md": f"---\ntags: {'[' * 500}\n---\n{FENCE}"}, "limit", id="deep front matter"),
        pytest.param({"a.md": example("+ x = " + "(" * 100_000)}, "syntax", id="deep Python"),
        pytest.param({"a.md": example("+ x = " + "1+" * 100_000 + "1")}, "syntax", id="long Python"),
        pytest.param({"a.md": example("+ " + "[" * 100_000, info="lang=json")}, "syntax", id="deep JSON"),
        pytest.param({"a.md": example("+ " + "[" * 100_000, info="lang=yaml")}, "syntax", id="deep YAML"),
        pytest.param({"a.md": example("+ a = " + "[" * 100_000, info="lang=toml")}, "syntax", id="deep TOML"),
        pytest.param({**chain(1500, "s.py"), "s.py": ""}, "limit", id="chain"),
        pytest.param({"a.md": FOLDER, **{f"v/{n}.py": "x = 1\n" for n in range(301)}}, "limit", id="changed files"),
        pytest.param({"a.md": FOLDER, **{f"v/{n}.py": "x\n" * 19_000 for n in range(11)}}, "limit", id="step lines"),
        pytest.param({"a.md": FOLDER, **{f"v/{n}.py": "" for n in range(20_001)}}, "limit", id="entries"),
        pytest.param({"a.md": SERIES, **{f"v/{n}.py": "x = 1\n" for n in range(501)}}, "limit", id="members"),
        pytest.param(chain(1500, "e1499"), "base", id="cycle"),
        pytest.param({"a.md": FENCE.encode("utf-16")}, "format", id="UTF-16"),
        pytest.param({"a.txt": "##\n<pre>\n+é</pre>".encode("cp1252")}, "format", id="Windows-1252"),
    ],
)
def test_one_clear_refusal(folder, files, code):
    assert [problem["code"] for problem in capped_check(folder.write(files))] == [code]


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(
            {"a.md": example("".join(f"+ {line}\n" for line in BOMB.splitlines()), info="lang=yaml")}, id="aliases"
        ),
        pytest.param({"a.md": example("+ x = 1", "[" * 200_000 + "`" * 100_000 + " <a " * 100_000)}, id="brackets"),
        pytest.param({"a.md": example("+ x = 1", "](" * 100_000 + "\n" * 300_000 + "x")}, id="links"),
        pytest.param({"a.md": FENCE, "blank.md": "\n" * 900_000, "blank.txt": " " * 900_000}, id="blanks"),
        pytest.param({"a.md": example("- a\n+ a, b\n" * 19_000)}, id="many changes"),
        pytest.param({"a.md": example("+tasks:\n" + "- run\n" * 19_000, info="lang=yaml")}, id="many dashes"),
        pytest.param(
            {"a.md": example("+ y = 1\n" + "  x = 1\n" * 19_000, base="s.py"), "s.py": "x = 1\n" * 19_000}, id="base"
        ),
    ],
)
def test_large_input_within_the_limits_is_read(folder, files):
    assert capped_check(folder.write(files)) == []


def test_large_unrelated_files_are_not_read(folder):
    for name in ("weights", "log.txt", "dump.md", "model.bin"):
        with (folder.root / name).open("wb") as file:
            file.truncate(8 << 30)
    assert capped_check(folder.write({"a.md": FENCE})) == []


def test_nothing_leads_outside_the_project(folder, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "secret.md").write_text(example("+ hunter2 = 1"))
    folder.write(
        {
            "examples/base.md": example("+ x = 1", base="link.py"),
            "examples/setup.md": example("+ x = 1", setup=str(outside / "secret.md")),
            "examples/image.md": example("+ x = 1", "![i](link.py)"),
            "docs/index.md": "<accelerate-example: secret>",
        }
    )
    for name, target in (("link.py", outside / "secret.md"), ("secret.md", outside / "secret.md"), ("more", outside)):
        (folder.root / "examples" / name).symlink_to(target)
    (folder.root / "examples/loop").symlink_to(folder.root / "examples")
    assert folder.configure().build(ok=False).count("outside the project") == 5
    for path in (folder.root / "site").rglob("*.*"):
        assert not any(word.encode() in path.read_bytes() for word in ("hunter2", str(outside), str(folder.root))), path
