"""A patch takes the starting files to the result exactly, and the page says what it cannot do."""

import hashlib

import pytest
from projects import commit, git, patch_of, patched, under
from support import example

PAIR = "---\nbefore: ../v1\nafter: ../v2\n{}---\n"

MIXED = "a = 1\r\nb = 2\nc = 3\r\nd = 4\n"
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 2\n"


def side(folder, *args):
    result = folder.command("show", *args)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode()


def changed(folder, name="a"):
    return [line[4:-4] for line in folder.command("show", name).stderr.splitlines() if line.startswith("==>")]


@pytest.mark.parametrize(
    ("start", "diff", "result"),
    [
        (MIXED, "  a = 1\n+ x = 0\n  b = 2\n+ y = 0", "a = 1\r\nx = 0\r\nb = 2\ny = 0\nc = 3\r\nd = 4\n"),
        (MIXED, "+ x = 0\n  a = 1", "x = 0\r\n" + MIXED),
        (MIXED, "  b = 2\n- c = 3\n+ c = 5", MIXED.replace("3", "5")),
        (MIXED, "@@ -2,3 +2,3 @@\n b = 2\n-c = 3\n+c = 5\n d = 4", MIXED.replace("3", "5")),
        ("\ufeffa = 1\r\nb = 2", "  b = 2\n+ c = 3", "\ufeffa = 1\r\nb = 2\r\nc = 3"),
        ("a = 1\rb = 2\r", "- a = 1\n+ a = 5", "a = 5\rb = 2\r"),
    ],
)
def test_old_lines_keep_their_ends_and_new_ones_take_their_neighbours(folder, start, diff, result):
    folder.write({"s.py": start, "a.md": example(diff, base="s.py")})
    assert (side(folder, "a.md", "--before"), side(folder, "a.md", "--after")) == (start, result)
    assert patched({"s.py": start}, patch_of(folder, "a.md")) == {"s.py": result}


@pytest.mark.parametrize("result", [MIXED.replace("\r", ""), "\ufeff" + MIXED, MIXED[:-1], "x = 0\n" + MIXED])
def test_a_patch_file_on_a_base_says_how_it_is_saved(folder, result):
    commit(folder, "Start", {"s.py": MIXED})
    commit(folder, "Save", {"s.py": result})
    git(folder, "format-patch", "-1", "-o", "examples")
    path = folder.root / "examples/0001-Save.patch"
    folder.write({"s.py": MIXED, path: b"---\nbase: ../s.py\n---\n" + path.read_bytes()})
    assert side(folder, str(path), "--after") == result
    assert patched({"s.py": MIXED}, patch_of(folder, str(path))) == {"s.py": result}
    assert "\n-" not in "\n" + side(folder, str(path))


def test_a_file_that_changed_with_no_patch_stays_out_of_later_ones(folder):
    folder.write({"v1/g.py": "# @generated\n", "v2/g.py": "g = 1\n", "v1/a.py": "a = 1\n", "v2/a.py": "a = 2\n"})
    later = example("- g = 1\n+ g = 2", info='title="g.py"', base="a") + '```diff title="a.py"\n- a = 2\n+ a = 3\n```\n'
    folder.write({"examples/a.md": PAIR.format(""), "examples/b.md": later.replace("base: a", "base: c")})
    folder.write({"examples/c.md": "---\nbase: a\nafter: ../v3\n---\n", "v3/g.py": "g = 1\n\n", "v3/a.py": "a = 2\n"})
    assert "g.py" not in patch_of(folder, "a") + patch_of(folder, "b")
    assert "leaves out g.py" in folder.command("show", "b", "--patch").stderr
    assert side(folder, "b", "--after", "--file", "g.py") == "g = 2\n\n"


@pytest.mark.parametrize(
    "later",
    [
        "---\nbase: one\nafter: ../v3.py\n---\n",
        example("- x = 2\n+ x = 3", base="one"),
        example("--- /dev/null\n+++ b/v2.py\n@@ -0,0 +1,2 @@\n+# --8<-- [start:x]\n+x = 3", base="one"),
    ],
)
def test_a_chain_patches_the_file_that_the_reader_has(folder, later):
    folder.write({f"v{number}.py": f"# --8<-- [start:x]\nx = {number}\n" for number in (1, 2, 3)})
    folder.write({"examples/one.md": "---\nbefore: ../v1.py\nafter: ../v2.py\n---\n", "examples/two.md": later})
    files = patched({"v1.py": "# --8<-- [start:x]\nx = 1\n"}, patch_of(folder, "one"))
    assert patched(files, patch_of(folder, "two")) == {"v1.py": "# --8<-- [start:x]\nx = 3\n"}


def test_a_folder_follows_a_typed_deletion(folder):
    folder.write(under("v1", {"a.txt": "a\r\n", "b.txt": "b\n"}) | under("v2", {"b.txt": "c\n"}))
    folder.write(
        {
            "examples/one.md": "---\nafter: ../v1\n---\n",
            "examples/two.md": example("--- a/a.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-a", base="one"),
            "examples/three.md": "---\nbase: two\nafter: ../v2\n---\n",
        }
    )
    files = {}
    for name in ("one", "two", "three"):
        files = patched(files, patch_of(folder, name))
    assert files == {"b.txt": "c\n"}


@pytest.mark.parametrize(
    "setup",
    [["config", "core.autocrlf", "true"], ["config", "core.filemode", "false"], ["init", "--object-format=sha256"]],
    ids=lambda setup: setup[-2] + setup[-1],
)
def test_a_checkout_differs_from_its_commit_only_where_it_was_edited(folder, setup):
    git(folder, "init", "-q", *(setup[1:] if setup[0] == "init" else ()))
    git(folder, *setup)
    files = {"a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n", "uv.lock": "l\n", "big.bin": b"\0" * 3_000_000}
    commit(folder, "Start", under("src", files | {"lfs.bin": POINTER.format("1" * 64)}))
    (folder.root / "src/link").symlink_to("c.txt")
    git(folder, "add", "src/link")
    git(folder, "update-index", "--chmod=+x", "src/c.txt")
    commit(folder, "More", {})
    for path in (folder.root / "src").iterdir():
        path.unlink()
    git(folder, "checkout", "--", "src")
    end = "\r\n" if "core.autocrlf" in setup else "\n"
    assert (folder.root / "src/a.txt").read_bytes().decode() == "a" + end
    if "core.filemode" in setup:
        for name in files:
            (folder.root / "src" / name).chmod(0o644 if name == "c.txt" else 0o777)
    folder.write({"src/a.txt": "x" + end, "src/b.txt": "y" + end})
    folder.write({"examples/a.md": "---\nbefore: git:HEAD:src\nafter: ../src\n---\n"})
    folder.write({"examples/b.md": "---\nbefore: git:HEAD:src/a.txt\nafter: ../src/a.txt\n---\n"})
    assert changed(folder) == ["a.txt", "b.txt"]
    assert patch_of(folder, "b") == "--- a/a.txt\n+++ b/a.txt\n@@ -1,1 +1,1 @@\n-a\n+x\n"
    assert patch_of(folder, "a").startswith(patch_of(folder, "b"))


def test_lfs_pointers_and_submodules_are_only_named(folder):
    pointer = POINTER.format(hashlib.sha256(b"m\n").hexdigest())
    commit(folder, "Start", {"v1/a.txt": "a\n", "v1/model.txt": pointer, "v2/a.txt": "b\n", "v2/data.csv": pointer})
    git(folder, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},v2/vendor")
    (folder.root / "v2/vendor").mkdir()
    folder.write({"v2/model.txt": "m\n", "examples/a.md": "---\nbefore: git:HEAD:v1\nafter: ../v2\n---\n"})
    assert changed(folder) == ["a.txt", "data.csv", "vendor"]
    assert folder.show("a") == "-a\n+b\n"
    folder.write({"examples/b.md": "---\nafter: ../v2/data.csv\n---\n"})
    assert "is a Git LFS pointer" in folder.command("show", "b").output


def test_one_file_of_a_revision_keeps_its_mode(folder):
    folder.write({"run.sh": "ls\n"})
    (folder.root / "run.sh").chmod(0o755)
    commit(folder, "Start", {"run.sh": "ls\n"})
    for after in ("git:HEAD:run.sh", "run.sh"):
        assert "new file mode 100755" in patch_of(folder.write({"a.md": f"---\nafter: {after}\n---\n"}), "a.md")
