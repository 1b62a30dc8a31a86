"""What a page says of its patch, and the command that it gives."""

import pytest
from histories import EXECUTABLE, FILE, Blob, follow, read_tree, write_tree
from projects import git
from support import Folder

PAIR = "---\nbefore: ../v1\nafter: ../v2\n{}---\n"


def boxes(folder, *directives):
    page = "\n\n".join(f"<accelerate-example: {directive}>" for directive in directives)
    folder.write({"docs/index.md": page}).configure({"index_page": False}).build()
    return folder.page().select(".accelerate-example")


def test_a_change_that_no_line_shows_is_put_in_words(folder):
    pairs = {
        "bom.txt": ("a\n", "\ufeffa\n", ["BOM added"]),
        "both.txt": ("\ufeffa\nb\n", "a\nb", ["BOM removed", "last newline removed"]),
        "ends.txt": ("a\nb\n", "a\r\nb\r\n", ["line ends changed"]),
        "last.txt": ("a", "a\r\n", ["last newline added"]),
        "run.txt": ("a\nb\n", "a\nb\n", ["made executable"]),
    }
    for number in (0, 1):
        folder.write({f"v{number + 1}/{name}": pair[number] for name, pair in pairs.items()})
    (folder.root / "v2/run.txt").chmod(0o755)
    [box] = boxes(folder.write({"examples/a.md": PAIR.format("")}), "a")
    said = [[badge.text for badge in diff.select(".adiff-badge")] for diff in box.select(".adiff")]
    assert said == [words for _, _, words in pairs.values()]
    assert not box.select(".adiff-add, .adiff-del")
    assert len(box.select(".adiff-fold")) == 3
    folder.command("expand", "docs", "-o", "out")
    assert "`ends.txt` (line ends changed)\n\n`last.txt`" in (folder.root / "out/index.md").read_text()


@pytest.mark.parametrize("place", ["root", "subfolder", "no repository"])
def test_the_command_works_wherever_the_folder_is(folder, tmp_path_factory, place):
    moved = Blob(FILE, b"1\n2\n3\n")
    start = {"old.txt": moved, "run": Blob(FILE, b"r\n"), "dos.txt": Blob(FILE, b"a\r\n"), "void": Blob(FILE, b"")}
    result = {"d/new.txt": moved, "run": Blob(EXECUTABLE, b"r\n"), "dos.txt": Blob(FILE, b"b\r\n")}
    result["d/empty"] = Blob(EXECUTABLE, b"")
    write_tree(folder.root / "v1", start)
    write_tree(folder.root / "v2", result)
    [box] = boxes(folder.write({"examples/-it's $x & y.md": PAIR.format("")}), '"-it\'s $x & y"')
    project = tmp_path_factory.mktemp("reader") / "project"
    write_tree(project, start)
    if place != "no repository":
        git(Folder(project if place == "root" else project.parent), "init", "-q")
    follow(box, project)
    assert box.select_one(".adiff-patch")["download"] == "it-s-x-y.patch"
    assert read_tree(project) == result


def test_two_fences_for_one_file_have_their_patch_above_both(folder, tmp_path_factory):
    fence = '```diff title="s.py"\n- x = {}\n+ x = {}\n```\n\nWhy.\n\n'
    text = "---\nbase: s.py\n---\n" + fence.format(1, 2) + fence.format(2, 3)
    [box] = boxes(folder.write({"examples/s.py": "x = 1\n", "examples/a.md": text}), "a")
    assert not box.select(".adiff .adiff-patch")
    assert box.select_one(".adiff-files .adiff-name").text.split() == ["s.py", "+1", "−1"]
    project = Folder(tmp_path_factory.mktemp("reader")).write({"s.py": "x = 1\n"}).root
    follow(box, project)
    assert (project / "s.py").read_text() == "x = 3\n"


def test_a_file_with_no_diff_is_named_beside_a_lone_diff(folder):
    folder.write({"v1/a.py": "def f():\n    return 1\n", "v2/a.py": "def f():\n    return 2\n", "v2/logo.png": b"\0"})
    folder.write({"examples/a.md": PAIR.format(""), "examples/b.md": PAIR.format("select: f\n")})
    for box in boxes(folder, "a", "a file=a.py", "b"):
        assert box.select_one(".adiff-bar:has(.adiff-patch) > p:last-child").text == "The patch leaves out logo.png."
