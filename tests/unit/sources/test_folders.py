"""Examples from real files and folders."""

import pytest
from projects import commit, listed, messages, patch_of, patched, under
from support import example

MOVED = "".join(f"value_{number} = {number}\n" for number in range(10))
ONE = {"app.py": "x = 1\n", "old.py": MOVED, "gone.txt": "bye\n", "same.py": "s = 1\n", "dos.ini": "a\r\nb\r\n"}
TWO = {
    "app.py": "from pkg.new import y\nx = y",
    "lib/moved.py": MOVED + "more = 1\n",
    "pkg/__init__.py": "",
    "pkg/new.py": "y = 2\n",
    "my nötes.txt": "hello\n",
    "same.py": "s = 1\n",
    "dos.ini": "a\r\nc\r\n",
}
PAIR = "---\nbefore: ../v1\nafter: ../v2\n{}---\n"


def two_folders(folder, old=ONE, new=TWO, more=""):
    return folder.write({"examples/a.md": PAIR.format(more), **under("v1", old), **under("v2", new)})


def titles(folder, name="a"):
    return [line[4:-4] for line in folder.command("show", name).stderr.splitlines() if line.startswith("==>")]


def test_one_patch_turns_a_folder_into_the_other(folder):
    assert two_folders(folder).problems() == []
    assert patched(ONE, patch_of(folder, "a")) == TWO
    assert "old.py → lib/moved.py" in titles(folder)
    assert "same.py" not in titles(folder)
    assert folder.show("a", "--file", "same.py", "--after") == "s = 1\n"


def test_a_chain_of_folders_typed_diffs_and_files(folder):
    folder.write({**under("v1", ONE), **under("v2", TWO), "v3/new.py": "y = 4\n"}).write(
        {
            "examples/one.md": "---\nafter: ../v1\n---\n",
            "examples/two.md": "---\nbase: one\nafter: ../v2\n---\n",
            "examples/three.md": example("- s = 1\n+ s = 3", info='title="same.py"', base="two"),
            "examples/four.md": "---\nbase: three\nafter: ../v3/new.py\n---\n",
        }
    )
    assert folder.problems() == []
    files = {}
    for name in ("one", "two", "three", "four"):
        files = patched(files, patch_of(folder, name))
    assert files == TWO | {"same.py": "s = 3\n", "pkg/new.py": "y = 4\n"}


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        ("[pkg/, app.py]", ["app.py", "pkg/__init__.py", "pkg/new.py"]),
        ("['!*.py', '!*.ini']", ["gone.txt", "my nötes.txt"]),
    ],
)
def test_files_narrows(folder, patterns, expected):
    assert titles(two_folders(folder, more=f"files: {patterns}\n")) == expected


def test_noise_is_left_out_or_only_named(folder):
    noise = {"logo.png": b"\x89PNG\0", "uv.lock": "a\n", "big.txt": "x" * 2_000_000, "gen.py": "# @generated\n1 2\n"}
    commit(folder, "Start", {".gitignore": "*.log\n"})
    two_folders(folder, {"a.py": "x = 1\n"}, {"a.py": "x = 2\n", "run.log": "x", "__pycache__/a.pyc": "x", **noise})
    assert titles(folder) == ["a.py", *sorted(noise)]
    assert folder.show("a") == "-x = 1\n+x = 2\n"
    assert folder.problems() == []
    assert "leaves out logo.png" in folder.command("show", "a", "--patch").stderr


def test_a_fault_is_at_the_real_file(folder):
    assert two_folders(folder, new=TWO | {"pkg/new.py": "y = 2\nf(1 2)\n"}).problems() == ["v2/pkg/new.py:2:syntax"]


def test_a_run_has_the_files_that_no_diff_shows(folder):
    code = "import os\nassert open('data.bin', 'rb').read() == b'\\0'\nassert not os.path.exists('gone.txt')\n"
    two_folders(folder, {"data.bin": b"\0", "gone.txt": "x\n"}, {"data.bin": b"\0", "gone.txt": "y\n"})
    deletion = "--- a/gone.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-y"
    added = "".join(f"+{line}\n" for line in code.splitlines())
    folder.write({"examples/b.md": example(deletion, base="a") + f'```diff title="main.py"\n{added}```\n'})
    assert "1 run passed, 0 problems" in folder.command("check", "examples/b.md", "--run").output


@pytest.mark.parametrize(
    ("front_matter", "says"),
    [
        ("before: ../v1\nafter: ../v2/app.py", "a.md:2: `before` is a folder"),
        ("before: ../v1/app.py\nafter: ../v2", "a.md:2: `before` is a file"),
        ("after: ../v2/app.py\nsetup: ../v1", "a.md:3: '../v1' is a folder"),
        ("base: ../v1\nafter: ../v2", "a.md:2: The base '../v1' is a folder"),
        ("before: ../v1\nafter: ../v1", "a.md:3: No file differs"),
        ("before: ../v1\nafter: ../v3", "a.md:3: There is no file '../v3'. Did you mean '../v"),
        ("before: ../v1\nafter: ../..", "leads outside the project"),
        ("before: ../v1", "a.md:2: `before` is for real files"),
        ("before: ../v1\nbase: b\nafter: ../v2", "a.md:3: An example starts from one place"),
        ("after: ../v2\nhide: ['(']", "a.md:3: Bad value for 'hide': '(' is no regular expression"),
        ("after: ../v2\nhide: 'a|'", "matches every line"),
    ],
)
def test_a_wrong_source_is_named(folder, front_matter, says):
    [message] = messages(two_folders(folder).write({"examples/a.md": f"---\n{front_matter}\n---\n"}))
    assert says in message


def test_too_many_files_are_refused(folder):
    two_folders(folder, new={f"f{number}.py": "" for number in range(301)})
    assert folder.problems() == ["examples/a.md:3:limit"]


def test_a_link_out_of_the_project_is_refused(folder, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "secret.py"
    outside.write_text("secret = 1\n")
    (two_folders(folder).root / "v2/link.py").symlink_to(outside)
    assert folder.problems() == ["v2/link.py:1:format"]


PLAIN = "# Copyright 2021\nimport os\n\nx = 1\nprint(x)\n"
SCRIPTS = {
    "examples/features.md": "---\nbefore: ../s/plain.py\neach: ../s/by/*.py\nhide: [Copyright, MOCKED]\ntags: t\n---\n",
    "s/plain.py": PLAIN,
    "s/by/__init__.py": "",
    "s/by/saving.py": PLAIN.replace("2021", "2024").replace("os\n", "os\nMOCKED = 1\nfake = 2\n") + "os.sync()\n",
    "s/by/tracking.py": '"""Log each List<Item>.\n\nMore *words*.\n"""\n' + PLAIN + "print(2)\n",
}


def test_each_script_is_an_example_with_its_scaffolding_hidden(folder):
    assert listed(folder.write(SCRIPTS)) == ["features/saving +2 -0", "features/tracking +1 -0"]
    for name in ("saving", "tracking"):
        assert patched({"plain.py": PLAIN}, patch_of(folder, name)) == {"plain.py": SCRIPTS[f"s/by/{name}.py"]}
    folder.write({"docs/index.md": "<accelerate-example: tracking>"}).configure().build()
    assert folder.page().select_one(".adiff-prose").text.split() == ["Log", "each", "List<Item>.", "More", "*words*."]


def test_a_file_adds_to_one_member(folder):
    folder.write({**SCRIPTS, "examples/features/saving.md": "---\ntitle: Save it\nhide:\n---\nWhy.\n"})
    assert listed(folder) == ["features/saving +3 -0", "features/tracking +1 -0"]
    assert "Save it" in folder.command("list").output
    [message] = messages(folder.write({"examples/features/savnig.md": "Why.\n"}))
    assert "has no member 'savnig'" in message
    assert "Did you mean 'saving'?" in message


def test_one_bad_script_spares_the_others(folder):
    folder.write({**SCRIPTS, "s/by/latin.py": b"# caf\xe9\n", "s/by/wrong.py": PLAIN + "f(1 2)\n"})
    assert folder.problems() == ["s/by/latin.py:1:format", "s/by/wrong.py:6:syntax"]
    assert "os.sync()" in folder.show("saving")
    assert "is a series. Name a member" in folder.command("show", "features").output


@pytest.mark.parametrize(
    ("pattern", "says"), [("../s/by", "is a folder. Give a pattern"), ("../s/bye/*.py", "Did you mean '../s/by'?")]
)
def test_a_pattern_that_matches_nothing(folder, pattern, says):
    assert says in messages(folder.write({**SCRIPTS, "examples/features.md": f"---\neach: {pattern}\n---\n"}))[0]


def test_numbered_patches_and_titles_keep_their_order(folder):
    patch = "Subject: [PATCH] {}\n\n---\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x = 1\n+x = 2\n"
    folder.write({f"examples/p/{n:04}-{word}.patch": patch.format(word) for n, word in ((1, "z"), (2, "b"), (10, "a"))})
    folder.write({f"examples/t/{n}.md": example("+ x = 1", title=f"Step {n}") for n in (10, 2)})
    assert [line.split()[0] for line in listed(folder)] == ["p/0001-z", "p/0002-b", "p/0010-a", "t/2", "t/10"]
