"""Patches as `diff -r`, Subversion and `git diff --no-index` write them."""

import subprocess

import pytest
from projects import patch_of, patched, under

START = {"src/app.txt": "a\nb\n", "gone.txt": "g\n", "emptied.txt": "e\n"}
RESULT = {"src/app.txt": "a\nc\n", "my new.txt": "n\n", "emptied.txt": ""}
HUNKS = {
    "my new.txt": "@@ -0,0 +1 @@\n+n\n",
    "gone.txt": "@@ -1 +0,0 @@\n-g\n",
    "emptied.txt": "@@ -1 +0,0 @@\n-e\n",
    "src/app.txt": "@@ -1,2 +1,2 @@\n a\n-b\n+c\n",
}
TODAY = "2024-05-01 10:00:00.000000000 +0000"
RULE = "=" * 67


def written(old, new, absent, above=""):
    """Each argument is a pattern for a file's name."""
    patch = ""
    for name, hunk in HUNKS.items():
        header = f"{above}--- {old if name in START else absent}\n+++ {new if name in RESULT else absent}\n"
        patch += header.replace("{}", name).replace("{side}", "new" if name in START else "old") + hunk
    return patch


def left_out(folder):
    lines = folder.command("show", "a.patch", "--patch").stderr.splitlines()
    return [line.removeprefix("The patch leaves out ")[:-1] for line in lines if "leaves out" in line]


@pytest.mark.parametrize(
    "patch",
    [
        written(f"old/{{}}\t{TODAY}", f"new/{{}}\t{TODAY}", "{side}/{}\t1970-01-01 00:00:00.000000000 +0000"),
        written(f"old/{{}}   {TODAY}", f"new/{{}} {TODAY}", "{side}/{}  1969-12-31 19:00:00.000000000 -0500"),
        written(
            "old/{}\tWed May  1 10:00:00 2024", "new/{} Wed May  1 10:00:00 2024", "{side}/{} Thu Jan  1 01:00:00 1970"
        ),
        written("old/{}", "new/{}", "/dev/null"),
        written("/tmp/steps/1/{}", "/tmp/steps/2/{}", "/dev/null"),
        written("./{}", "../new/{}", "/dev/null"),
        written("{}\t(revision 4)", "{}\t(working copy)", "{}\t(nonexistent)", f"Index: {{}}\n{RULE}\n"),
    ],
    ids=["1970", "spaces", "bsd", "null", "deep", "dot", "svn"],
)
def test_files_come_and_go_under_their_own_names(folder, patch):
    assert patched(START, patch_of(folder.write({"a.patch": patch}), "a.patch")) == RESULT


def test_a_file_that_is_really_dated_1970_is_edited(folder):
    stamp = "\t1970-01-01 00:00:00.000000000 +0000"
    folder.write({"a.patch": f"--- old/x.txt{stamp}\n+++ new/x.txt{stamp}\n{HUNKS['src/app.txt']}"})
    assert patched({"x.txt": "a\nb\n"}, patch_of(folder, "a.patch")) == {"x.txt": "a\nc\n"}


def test_two_folders_that_git_compared(folder):
    moved = "".join(f"{number}\n" for number in range(9))
    start, result = START | {"here.txt": moved}, RESULT | {"there.txt": moved}
    folder.write(under("v1", start) | under("v2", result))
    output = subprocess.run(["git", "diff", "--no-index", "v1", "v2"], cwd=folder.root, capture_output=True).stdout
    assert patched(start, patch_of(folder.write({"a.patch": output}), "a.patch")) == result


def test_files_that_diff_only_mentions_are_named(folder):
    edit = f"diff -ru old/src/app.txt new/src/app.txt\n--- old/src/app.txt\n+++ new/src/app.txt\n{HUNKS['src/app.txt']}"
    binary = "Binary files old/x and y.png and new/x and y.png differ\n"
    folder.write({"a.patch": f"Only in new: extra.txt\n{edit}{binary}Only in old/src: gone.txt\n"})
    assert left_out(folder) == ["extra.txt", "x and y.png", "src/gone.txt"]
    assert patched(START, patch_of(folder, "a.patch")) == START | {"src/app.txt": "a\nc\n"}


def test_the_properties_of_subversion(folder):
    def entry(name, body, added=""):
        properties = f"\nProperty changes on: {name}\n{'_' * 67}\nAdded: {added}\n## -0,0 +1 ##\n+*\n"
        return f"Index: {name}\n{RULE}\n{body}" + (properties + "\\ No newline at end of property\n") * bool(added)

    def sides(name, old="revision 1"):
        return f"--- {name}\t({old})\n+++ {name}\t(working copy)\n"

    entries = [
        entry("empty.txt", ""),
        entry("a/run", sides("a/run") + HUNKS["src/app.txt"], "svn:executable"),
        entry("logo.png", "Cannot display: file marked as a binary type.\nsvn:mime-type = image/png\n"),
        entry("link", sides("link", "nonexistent") + "@@ -0,0 +1 @@\n+link a/run\n", "svn:special"),
        entry(".", sides("."), "svn:ignore"),
    ]
    patch = patch_of(folder.write({"a.patch": "".join(entries)}), "a.patch")
    assert left_out(folder) == ["empty.txt", "logo.png", "link"]
    assert patched({"a/run": "a\nb\n"}, patch) == {"a/run": "a\nc\n"}
    assert "new mode 100755" in patch


def test_an_empty_file_is_filled_unless_the_context_was_left_out(folder):
    hunk = "--- a/x.txt\n+++ b/x.txt\n@@ -0,0 +1 @@\n+n\n"
    folder.write({"a.patch": hunk, "b.patch": f"diff --git a/x.txt b/x.txt\nindex 7898192..422c2b7 100644\n{hunk}"})
    assert patched({"x.txt": ""}, patch_of(folder, "a.patch")) == {"x.txt": "n\n"}
    assert "`-U0`" in folder.command("show", "b.patch", "--patch").stderr


def test_the_note_on_the_last_newline_may_be_in_any_language(folder):
    folder.write({"a.patch": "--- a/x.txt\n+++ b/x.txt\n@@ -1 +1 @@\n-a\n+b\n\\ Kein Zeilenumbruch am Dateiende.\n"})
    assert patched({"x.txt": "a\n"}, patch_of(folder, "a.patch")) == {"x.txt": "b"}
