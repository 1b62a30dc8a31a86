"""Which changes are folded away, by `hide` and by default."""

import pytest
from lessons import box_of, catalog_of, changes_shown, member
from projects import patch_of, patched
from support import code_of, example

# Each is a one-column diff, in which `!` stands for an added line that is folded and `~` for a removed one.
FOLDED = {
    "a statement with its body and branches": "!if MOCKED:\n!    a = 1\n!else:\n!    a = 2\n+steps = 4\n run()",
    "only the statement inside a new block": "+if fast:\n!    log(MOCKED)\n+    steps = 4\n run()",
    "a call over several lines": "!fake(\n!    1,\n!    MOCKED,\n!)\n+steps = 4\n run()",
    "a long string": '!text = """\n!is MOCKED\n!"""\n+steps = 4\n run()',
    "a decorated function": "!@patch(\n!    1,\n!)\n!def fake_MOCKED():\n!    pass\n+steps = 4\n run()",
    "a function whose decorator matches": "!@MOCKED\n!def fake():\n!    pass\n+steps = 4\n run()",
    "one argument of an edited call": " run(\n     size=1,\n!    fake=MOCKED,\n+    steps=4,\n )",
    "only the header of an edited function": "~def run(a):\n!def run(a, MOCKED):\n     start(a)\n+    steps = 4",
    "the line that a match replaces": "~epochs = size(3)\n!epochs = size(MOCKED)\n+steps = 4\n run()",
    "not the line that replaces a match": "~epochs = size(MOCKED)\n+epochs = size(3)\n run()",
    "a comment block": " run()\n!# Data is MOCKED\n!# in tests.\n+steps = 4",
    "a marker but not the comment below it": " run()\n!# MOCKED #\n+# Why it is four.\n+steps = 4",
    "a statement's own comment": " run()\n!# For tests.\n!use(MOCKED)\n!\n+steps = 4",
    "not a comment that heads the lesson too": " run()\n+# Set up.\n!use(MOCKED)\n+steps = 4",
    "an import that only folded lines use": "!import os\n+import sys\n run()\n!os.use(sys, MOCKED)\n+sys.exit()",
    "blank lines alone": " run()\n!\n stop()\n~\n again()\n+steps = 4\n+\n+size = 1",
    "not a blank line in a string": ' text = """\n a\n+\n b"""\n+steps = 4',
    "not blank lines that are the only change": " run()\n+\n stop()",
    "a mark on a line of its own": " run()\n!# (1)!\n+steps = 4",
    "not marks that are the only change": "-run()\n+run()  # (1)!",
    "not spaces that are the only change": "-run() \n+run()",
    "not spaces in a string": ' text = """\n-a\n+a \n b"""\n+steps = 4',
    "not a number in brackets": "-size = 7\n+size = 7 % (2)\n+steps = 4",
    "not a space after a backslash.sh": "-run \\ \n+run \\\n   fast\n+steps 4",
    "not a line break.md": "-One.\n+One.  \n Two.\n+Three.",
    "braces.js": "!if (MOCKED) {\n!  fake();\n!} else {\n!  real();\n!}\n+steps(4);\n run();",
    "a callback's other statements.js": "+on(() => {\n!  log(MOCKED);\n+  steps(4);\n+});\n run();",
    "words.sh": '!if [ "$MOCKED" ]; then\n!  fake\n!fi\n+steps 4\n run',
    "a key with its items.yml": " run: 1\n!MOCKED:\n!- a\n!- b\n+steps: 4",
    "not a paragraph break.md": " One.\n+\n Two.\n+Three.",
}


@pytest.mark.parametrize("case", FOLDED)
def test_what_is_folded(folder, case):
    rows = FOLDED[case].split("\n")
    old, new = ("".join(f"{row[1:]}\n" for row in rows if row[0] in signs) for signs in (" -~", " +!"))
    suffix = case.rpartition(".")[2] if "." in case else "py"
    shown = changes_shown(member(folder, old, new, "hide: MOCKED", f"new.{suffix}"))
    assert shown == [row for row in rows if row[0] in "+-"]


def test_a_folded_wrapper_leaves_the_new_lines_of_its_body(folder):
    new = "with MOCKED:\n    start()\n    steps = 4\n    stop()\n"
    assert changes_shown(member(folder, "start()\nstop()\n", new, "hide: MOCKED")) == ["+    steps = 4"]


def test_a_typed_blank_line_is_meant(folder):
    folder.write({"examples/a.md": example("  a = 1\n+\n  b = 2\n+ c = 3")})
    assert changes_shown(catalog_of(folder).examples["a"]) == ["+", "+c = 3"]


def test_copy_holds_what_is_folded(folder):
    new = '"""Shows the steps."""\nimport os\n\nrun()\nos.use(MOCKED)\nsteps = 4\n'
    member(folder, "run()\n", new, "hide: MOCKED")
    box = box_of(folder, "new")
    assert (code_of(box, "before"), code_of(box)) == ("run()\n", new)
    assert [line.text for line in box.select(".adiff-add:not(.adiff-hidden *)")] == ["steps = 4\n"]


def test_a_part_that_is_all_folded_takes_its_gap_along(folder):
    old = "import re\ndef main():\n    run(re)\n"
    member(folder, old, f"import os\n{old}    os.use(MOCKED)\n    lesson()\n", "hide: MOCKED\nselect: main")
    box = box_of(folder, "new")
    assert [fold.text for fold in box.select(".adiff-hidden > summary")] == ["Changed lines hidden: 1"] * 2
    assert box.select_one(".adiff-line:not(details *)").text == "def main():\n"


def in_view(box):
    """The Diff view's lines and labels, with every fold closed."""
    rows = box.select(".adiff-rows > pre > .adiff-line, .adiff-rows > details > summary:not(:empty)")
    return [row.text.rstrip("\n") for row in rows]


@pytest.mark.parametrize(
    "opening", ['"""\n{}\n\nRun it anywhere.\n"""\n', "######\n# {}\n#\n# Run it anywhere.\n######\n"]
)
def test_a_description_is_folded_with_its_unchanged_lines(folder, opening):
    old, new = opening.format("The plain one.") + "run()\n", opening.format("Sends one packet.") + "run()\nsend()\n"
    member(folder, old, new)
    box = box_of(folder, "new")
    assert in_view(box) == ["Changed lines hidden: 2", "run()", "send()"]
    assert (code_of(box, "before"), code_of(box)) == (old, new)


def test_folded_blank_lines_get_no_label(folder):
    rest = "".join(f"step({number})\n" for number in range(9))
    old, new = f"run()\nstop()\n{rest}\nend()\n", f"send()\nrun()\n\nstop()\n{rest}end()\n"
    member(folder, old, new)
    box = box_of(folder, "new")
    assert in_view(box) == ["send()", "run()", "stop()", "10 unchanged lines"]
    assert (code_of(box, "before"), code_of(box)) == (old, new)


@pytest.mark.parametrize("keys", ["", "select: main"])
@pytest.mark.parametrize(("was", "now"), [("", "  # (1)!"), ("  # (1)!", "  # (2)!"), (" \t", ""), ("", " ")])
def test_marks_and_trailing_spaces_are_no_change_but_are_copied_and_patched(folder, keys, was, now):
    old = f"def main():\n    start(){was}\n    send(1){was}\n    stop(){was}\n"
    new = f"def main():\n    start(){now}\n    send(2){now}\n    if late:{now}\n        stop(){now}\n"
    member(folder, old, new, keys)
    box = box_of(folder, "new")
    assert (code_of(box, "before"), code_of(box)) == (old, new)
    assert patched({"old.py": old}, patch_of(folder, "s/new")) == {"old.py": new}
    assert box.select_one(".adiff-counts")["title"] == "2 added, 1 removed, 1 re-indented"
    assert [mark.text for mark in box.select("mark")] == ["1", "2"]
    for tail in box.select(".adiff-tail"):
        tail.decompose()
    assert in_view(box) == [
        "def main():",
        "    start()",
        "    send(1)",
        "    send(2)",
        "    if late:",
        "        stop()",
    ]


def test_spaces_that_are_the_only_change_are_marked(folder):
    member(folder, "run()  \n", "run()\n")
    assert [mark.text for mark in box_of(folder, "new").select(".adiff-del mark")] == ["  "]
