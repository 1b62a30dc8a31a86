"""A step is a set of files."""

import pytest
from projects import patch_of, patched
from support import code_of, example

MODELS, MAIN = "class Item:\n    size = 1\n", "from models import Item\n\nprint(Item)\n"
START = {"models.py": MODELS, "main.py": MAIN, "conf/site.yaml": "debug: false\n"}


def fence(title, body):
    return f'```diff title="{title}"\n{body}\n```\n\n'


def new(title, text):
    return fence(title, "\n".join(f"+{line}" for line in text.splitlines()))


def on_start(folder, *fences):
    one = "".join(new(name, text) for name, text in START.items())
    return folder.write({"examples/one.md": one, "examples/two.md": "---\nbase: one\n---\n" + "".join(fences)})


@pytest.mark.parametrize(
    ("fences", "changed"),
    [
        ([fence("main.py", "+ print(2)")], {"main.py": MAIN + "print(2)\n"}),
        ([fence("site.yaml", "- debug: false\n+ debug: true")], {"conf/site.yaml": "debug: true\n"}),
        ([fence("", "  print(Item)\n+ print(2)")], {"main.py": MAIN + "print(2)\n"}),
        ([fence("other.yaml", "+ a: 1")], {"other.yaml": "a: 1\n"}),
        (
            [fence("main.py", "+ import extra"), new("extra.py", "e = 1")],
            {"main.py": MAIN + "import extra\n", "extra.py": "e = 1\n"},
        ),
        ([fence("", "--- /dev/null\n+++ b/extra.py\n@@ -0,0 +1 @@\n+e = 1")], {"extra.py": "e = 1\n"}),
        ([fence("", "--- a/conf/site.yaml\n+++ /dev/null\n@@ -1 +0,0 @@\n-debug: false")], {"conf/site.yaml": None}),
        (
            [fence("", "diff --git a/main.py b/run.py\nsimilarity index 100%\nrename from main.py\nrename to run.py")],
            {"main.py": None, "run.py": MAIN},
        ),
    ],
)
def test_each_diff_goes_to_its_file(folder, fences, changed):
    report = on_start(folder, *fences).check("--run")
    assert (report["problems"], report["advice"]) == ([], [])
    assert patched({}, patch_of(folder, "one")) == START
    assert patched(START, patch_of(folder, "two")) == {name: text for name, text in (START | changed).items() if text}


def test_a_later_diff_that_does_not_fit_is_advice(folder):
    on_start(folder, fence("main.py", "+ print(2)"), fence("models.py", "- colour = 1\n+ colour = 2"))
    report = folder.check()
    assert (report["problems"], [(entry["line"], entry["code"]) for entry in report["advice"]]) == (
        [],
        [(9, "unclear")],
    )
    assert folder.problems("--strict") == ["examples/two.md:9:unclear"]
    folder.write({"docs/index.md": "<accelerate-example: two>"})
    assert "[unclear]" in folder.configure().build()
    folder.configure({"checks": ["syntax", "unclear"]}).build(ok=False)


@pytest.mark.parametrize(
    ("fences", "problem"),
    [
        ([fence("main.py", "+ print(2)"), new("extra.py", "import os\nprint(Item)")], "10:name"),
        ([fence("main.py", "+ from models import Iten")], "5:name"),
        ([fence("main.py", "+ print(2)"), new("extra.py", "1 / 0")], "9:run"),
        ([fence("main.py", "+ print(2)"), fence("site.yaml", "- debug: false\n+ debug: [")], "10:syntax"),
    ],
)
def test_files_are_checked_apart(folder, fences, problem):
    assert on_start(folder, *fences).problems("--run") == [f"examples/two.md:{problem}"]


def test_from_spans_every_file_and_file_picks_one(folder):
    on_start(folder, fence("main.py", "+ print(2)")).write(
        {
            "examples/three.md": example("-     size = 1\n+     size = 3", info='title="models.py"', base="two"),
            "docs/index.md": "<accelerate-example: three from=one>\n\n<accelerate-example: three file=main.py>",
        }
    )
    folder.configure().build()
    since, picked = folder.page().select(".accelerate-example")
    sides = {(code_of(diff, "before"), code_of(diff)) for diff in since.select(".adiff")}
    assert sides == {(MAIN, MAIN + "print(2)\n"), (MODELS, MODELS.replace("1", "3"))}
    assert code_of(picked) == MAIN + "print(2)\n"
    assert "Did you mean 'main.py'?" in folder.command("show", "three", "--file", "mian.py").stderr


def test_the_gallery_patches_every_file_of_a_chain(folder):
    names = ("train.py", "config.yaml", "launch.sh")
    before, after = (
        {name: folder.show("fsdp", "--file", name, side) for name in names} for side in ("--before", "--after")
    )
    assert before == {name: folder.show("multi_gpu", "--file", name, "--after") for name in names}
    assert patched(before, patch_of(folder, "fsdp")) == after != before


def test_all_changes_since_a_base_hide_its_snippet_markers(folder):
    files = {
        "examples/s.py": "# --8<-- [start:x]\nx = 1\n# --8<-- [end:x]\n",
        "examples/a.md": "---\nbase: s.py\n---\n```diff\n- x = 1\n+ x = 2\n```\n",
        "examples/b.md": "---\nbase: a\n---\n```diff\n- x = 2\n+ x = 3\n```\n",
        "docs/index.md": "<accelerate-example: b from=s.py>",
    }
    folder.write(files).configure().build()
    diff = folder.page().select_one(".adiff")
    assert [code_of(diff, side) for side in ("before", "after")] == ["x = 1\n", "x = 3\n"]
