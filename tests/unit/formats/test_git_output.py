"""What real git prints, read unedited, and the patches that we give back to it."""

import pytest
from projects import commit, git, patch_of, patched
from support import Folder

START = {"app.py": "a = 1\nb = 2\nc = 3\n", "old name.py": "".join(f"k{n} = {n}\n" for n in range(9)), "gone.py": "g\n"}
RESULT = {"app.py": "a = 1\nb = 5\nc = 3\n", "né.py": START["old name.py"], "new.py": "n = 1\n"}
MESSAGE = "Raise b\n\nSee it with\ndiff -u old new\nor as a List<Item>."


@pytest.fixture
def repository(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("repository"))
    commit(folder, "Start", START)
    commit(folder, MESSAGE, dict.fromkeys(START) | RESULT)
    return folder


@pytest.mark.parametrize("in_a_fence", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "diff HEAD~",
        "-c diff.mnemonicPrefix=true diff HEAD~",
        "diff --no-prefix --stat --patch HEAD~",
        "show",
        "log -p -1",
        "format-patch -1 --stdout --signature=Bye",
        "format-patch -1 --stdout --attach",
        "format-patch -1 --stdout --cover-letter",
    ],
)
def test_its_patch_makes_the_same_commit(folder, repository, command, in_a_fence):
    output = git(repository, *command.split()) + "\n"
    name = "a.md" if in_a_fence else "a.patch"
    folder.write({name: f"```diff\n{output}```\n" if in_a_fence else output})
    assert folder.problems(name, "--strict") == []
    assert folder.show(name, "--after", "--file", "app.py") == RESULT["app.py"]
    assert patched(START, patch_of(folder, name)) == RESULT


def test_a_series_keeps_its_order_and_its_cover_letter_is_no_example(folder, repository):
    for number in range(11):
        commit(repository, f"Chapter {number + 1}", {"new.py": f"n = {number + 2}\n"})
    git(repository, "format-patch", "-11", "--cover-letter", "-o", str(folder.root / "examples"))
    assert folder.check()["checked"] == 11
    listed = folder.command("list").stdout.splitlines()[1:]
    assert [line.split()[-1] for line in listed] == [str(number + 1) for number in range(11)]


@pytest.mark.parametrize(
    "start", ["x = 1\ny = 2", "\ufeffx = 1\ny = 2\n", "x = 1\r\ny = 2\r\n", "\ufeffx = 1\r\ny = 2"]
)
def test_a_patch_keeps_how_its_file_is_saved(folder, start):
    folder.write({"s.py": start, "a.md": "---\nbase: s.py\n---\n```diff\n- x = 1\n+ x = 3\n  y = 2\n```\n"})
    assert patched({"s.py": start}, patch_of(folder, "a.md")) == {"s.py": start.replace("1", "3")}


def test_a_message_with_its_own_line_ends_is_kept(folder):
    patch = "Subject: Raise x\r\n\r\nIt is why.\r\n---\r\n--- a/s.py\n+++ b/s.py\n@@ -1 +1 @@\n-x = 1\n+x = 2\n"
    folder.write({"examples/a.patch": patch, "docs/index.md": "<accelerate-example: a>"})
    folder.command("expand", "docs", "-o", "out")
    assert (folder.root / "out/index.md").read_bytes().rstrip().endswith(b"```\n\nIt is why.")


def test_a_fragment_has_no_patch(folder):
    result = folder.write({"a.md": "```diff\n  x = 1\n  ...\n+ y = 2\n```\n"}).command("show", "a.md", "--patch")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "`base`" in result.stderr


@pytest.mark.parametrize("flag", ["--no-numbered", "--keep-subject"])
def test_a_cover_letter_needs_no_number(folder, repository, flag):
    git(repository, "format-patch", "-1", "--cover-letter", flag, "-o", str(folder.root / "examples"))
    report = folder.check()
    assert (report["checked"], report["problems"]) == (1, [])


@pytest.mark.parametrize("flag", ["--stat", "--no-stat"])
def test_a_diff_that_the_message_quotes_changes_nothing(folder, repository, flag):
    message = f"Raise n\n\nThis came first:\n\n{git(repository, 'diff', 'HEAD~', 'app.py')}\n\nIt was not enough."
    commit(repository, message, {"new.py": "n = 2\n"})
    folder.write({"a.patch": git(repository, "format-patch", "-1", "--stdout", flag) + "\n"})
    assert folder.show("a.patch") == "-n = 1\n+n = 2\n"


def test_a_copy_of_the_base_is_a_new_file(folder, repository):
    source = RESULT["né.py"]
    commit(repository, "Add the source", {"main.py": source + "m = 1\n", "né.py": None})
    result = {"main.py": source + "m = 2\n", "twin.py": source + "m = 1\nt = 1\n"}
    commit(repository, "Copy", result)
    output = git(repository, "show", "-C")
    assert "copy from main.py" in output
    folder.write({"main.py": source + "m = 1\n", "a.patch": f"---\nbase: main.py\n---\n{output}\n"})
    assert patched({"main.py": source + "m = 1\n"}, patch_of(folder, "a.patch")) == result


def test_the_patch_on_a_base_with_snippet_markers_is_for_the_real_file(folder):
    start = "# --8<-- [start:x]\nx = 1\n# --8<-- [end:x]\ny = 2\n"
    folder.write({"s.py": start, "a.md": "---\nbase: s.py\n---\n```diff\n- x = 1\n+ x = 3\n  y = 2\n```\n"})
    assert patched({"s.py": start}, patch_of(folder, "a.md")) == {"s.py": start.replace("= 1", "= 3")}


def test_a_deletion_whose_lines_are_not_printed_is_left_out(folder):
    gone = "diff --git a/old.py b/old.py\ndeleted file mode 100644\nindex 1a2b3c4..0000000\n"
    edit = "diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-n = 1\n+n = 2\n"
    shown = folder.write({"a.patch": edit + gone}).command("show", "a.patch", "--patch")
    assert ("old.py" in shown.stdout, "leaves out old.py" in shown.stderr) == (False, True)
