"""`select`, in front matter and on the directive."""

from urllib.parse import unquote

import pytest
from lessons import box_of, catalog_of, changes_shown, member
from projects import messages, patch_of, patched, under
from support import code_of, example

OLD = "import os\n\n\ndef gone():\n    pass\n\n\ndef main():\n    pass\n\n\ndef other():\n    return 1\n"
NEW = "import sys\n\n\nclass Item:\n    size = 1\n\n\ndef main():\n    print(Item)\n\n\ndef other():\n    return 2\n"
FILES = {"examples/v1/app.py": OLD, "examples/v2/app.py": NEW}


def pair(select):
    return {**FILES, "examples/a.md": f"---\nbefore: v1/app.py\nafter: v2/app.py\nselect: {select}\n---\n"}


def test_parts_that_come_go_and_change(folder):
    folder.write(pair("[main, gone, Item]"))
    shown = folder.show("a")
    assert ("+class Item:" in shown, "-def gone():" in shown, "import" in shown, "other" in shown) == (1, 1, 0, 0)
    assert patched({"app.py": OLD}, patch_of(folder, "a")) == {"app.py": NEW}
    assert folder.problems() == []


def test_a_part_that_neither_side_has(folder):
    assert messages(folder.write(pair("[main, Iten]"))) == [
        "examples/a.md:4: app.py has no function, class or region 'Iten'. Did you mean 'Item'?"
    ]


def test_a_later_step_builds_on_the_whole_file(folder):
    folder.write(FILES).write(
        {
            "examples/one.md": "---\nafter: v1\n---\n",
            "examples/two.md": "---\nbase: one\nafter: v2\nselect: main\n---\n",
            "examples/three.md": example("- return 2\n+ return 3", base="two"),
            "docs/index.md": "<accelerate-example: three from=one>\n\n<accelerate-example: two select=Item,other>\n\n"
            "<accelerate-example: three from=one select=other>",
        }
    )
    assert folder.show("two", "--after") == "def main():\n    print(Item)\n"
    folder.configure().build()
    since, parts, both = folder.page().select(".accelerate-example")
    assert (code_of(since, "before"), code_of(since)) == (OLD, NEW.replace("2", "3"))
    assert ("class Item" in code_of(parts), "return 2" in code_of(parts), "main" in code_of(parts)) == (1, 1, 0)
    assert (code_of(both, "before"), code_of(both)) == ("def other():\n    return 1\n", "def other():\n    return 3\n")


@pytest.mark.parametrize(("select", "after"), [("", "a = 2\nb = 2\n"), ("select: part\n", "a = 2\n")])
def test_snippet_markers_are_hidden_and_the_first_region_counts(folder, select, after):
    text = "".join(f"# --8<-- [start:part]\n{name} = 1\n# --8<-- [end:part]\n" for name in "ab")
    folder.write(
        {"a.md": f"---\nbefore: a.py\nafter: b.py\n{select}---\n", "a.py": text, "b.py": text.replace("1", "2")}
    )
    assert folder.show("a.md", "--after") == after


def side_of(example, side):
    return "".join(line.text + "\n" for line in getattr(example.diffs[0], side))


def test_the_new_imports_that_a_part_needs_come_with_it(folder):
    old = "import os\nfrom lib import a\nfrom old import c\n\n\ndef main():\n    a(os, c)\n"
    imports = "import os\nimport sys\nimport re\nfrom lib import a, b\nfrom new import c\n"
    new = imports + "\n\ndef main():\n    b(os, sys, c)\n"
    example = member(folder, old, new, "select: main")
    assert side_of(example, "after") == new.removeprefix("import os\n").replace("import re", "...")
    assert side_of(example, "before") == old.replace("import os", "...")
    in_view = [line.text for line in box_of(folder, "new").select(".adiff-line:not(details *)")]
    assert in_view[:2] == ["import sys\n", "from lib import a\n"]


def test_no_gap_stands_between_a_new_import_and_the_edited_one_below_it(folder):
    old = "from lib import a\n\n\ndef main():\n    a()\n"
    new = "import sys\nfrom lib import b\n\n\ndef main():\n    b(sys)\n"
    example = member(folder, old, new, "select: main")
    assert (side_of(example, "before"), side_of(example, "after"), example.diffs[0].start) == (old, new, (1, 1))


def test_a_series_select_brings_each_members_new_helpers(folder):
    helpers = "import math\n# Half a turn.\nLIMIT = math.pi\ndef stop():\n    return LIMIT\n"
    old, main = "SIZE = 1\ndef main():\n    go(SIZE)\n", "def main():\n    go(SIZE, stop)\n"
    example = member(folder, old, f"{helpers}SIZE = 2\nUNUSED = 1\n{main}", "select: main")
    assert side_of(example, "after") == f"{helpers}...\n{main}"


def shop(total):
    filler = "".join(f"        self.{name} = 0\n" for name in "abcdefghijkl")
    cart = f"class Cart:\n    def __init__(self):\n{filler}"
    ring = f"    def ring(self):\n{filler}        return {total}\n"
    return f"{cart}\n\nclass Till(\n    Base,\n):\n    size = 1\n\n{ring}"


def test_a_method_stands_under_its_own_class_which_no_fold_hides(folder):
    example = member(folder, shop(1), shop(2), "select: [Cart, Till.ring]")
    assert side_of(example, "after") == shop(2).replace("size = 1\n\n", "...\n")
    assert "class Till(\n" in [line.text for line in box_of(folder, "new").select(".adiff-line:not(details *)")]


def test_a_method_alone_stands_under_its_class_and_keeps_its_def_in_view(folder):
    member(folder, shop(1), shop(2), "select: Till.ring")
    box = box_of(folder, "new")
    assert code_of(box) == "class Till(" + shop(2).partition("class Till(")[2].replace("size = 1\n\n", "...\n")
    assert {"class Till(\n", "    def ring(self):\n"} <= {
        line.text for line in box.select(".adiff-line:not(details *)")
    }


def test_a_region_around_a_method_gives_it_bare(folder):
    till = "class Till:\n    # --8<-- [start:ring]\n    def ring(self):\n        return {}\n    # --8<-- [end:ring]\n"
    example = member(folder, till.format(1), till.format(2), "select: ring")
    assert side_of(example, "after") == "def ring(self):\n    return 2\n"


def test_a_fence_that_quotes_a_method_unindented_builds_on_its_selection(folder):
    step = example("  def ring(self):\n+     self.open()\n      self.a = 0", base="a")
    pair = "---\nbefore: ../old.py\nafter: ../new.py\nselect: Till.ring\n---\n"
    folder.write({"old.py": shop(1), "new.py": shop(2), "examples/a.md": pair, "examples/b.md": step})
    assert "    def ring(self):\n        self.open()\n        self.a = 0\n" in folder.show("b", "--after")


def test_a_new_class_is_shown_whole(folder):
    new = "class Till:\n    size = 1\n\n    def ring(self): ...\n"
    assert side_of(member(folder, "x = 1\n", new, "select: Till.ring"), "after") == new


def test_methods_that_come_and_go_stay_in_their_classes(folder):
    old = "class A:\n    def gone(self): ...\n\nclass B:\n    x = 1\n"
    new = "class B:\n    x = 1\n    def come(self): ...\n\nclass C:\n    def new(self): ...\n"
    example = member(folder, old, new, "select: [A.gone, B.come, C.new]")
    sides = [
        side_of(example, side).replace(" ...\n", "\n").replace("...\n", "").split() for side in ("before", "after")
    ]
    assert [" ".join(side) for side in sides] == [
        "class A: def gone(self): class B:",
        "class B: def come(self): class C: def new(self):",
    ]


@pytest.mark.parametrize(
    ("result", "cause"), [("def main():\n    go(1)\n", "has no"), ("def train():\n    go()\n", "does not")]
)
def test_a_member_whose_lesson_is_elsewhere_is_shown_whole(folder, result, cause):
    example = member(folder, "def train():\n    go()\n", result + "lesson()\n", "select: train")
    [advice] = example.diffs[0].reading.advice
    assert ("+lesson()" in changes_shown(example), advice.code, cause in advice.message) == (True, "unclear", True)
    folder.write({"examples/s/new.md": "---\nselect:\n---\n"})
    assert catalog_of(folder).examples["s/new"].diffs[0].reading.advice == ()


def test_a_name_must_be_in_some_member_of_the_series(folder):
    series = "---\nbefore: ../old.py\neach: ../by/*\nselect: [main, Item, othre]\n---\n"
    folder.write({"examples/s.md": series, "old.py": OLD, "by/a.py": NEW, "by/b.py": OLD.replace("pass", "1")})
    [message] = messages(folder)
    assert message.endswith("'othre'. Did you mean 'other'?")


@pytest.mark.parametrize(("keys", "options"), [("select: main\n", ""), ("", "select=main")])
def test_the_patch_of_a_selection_is_the_whole_step_and_says_so(folder, keys, options):
    v1, v2 = {"app.py": OLD, "b.py": "b = 1\n"}, {"app.py": NEW, "b.py": "b = 2\n"}
    folder.write(
        under("v1", v1) | under("v2", v2) | {"examples/a.md": f"---\nbefore: ../v1\nafter: ../v2\n{keys}---\n"}
    )
    folder.write({"examples/b.md": example("- b = 2\n+ b = 3", info='title="b.py"', base="a")})
    box = box_of(folder, f"a {options}")
    assert patched(v1, unquote(box.select_one(".adiff-patch")["href"].partition(",")[2])) == v2
    assert patched(patched(v1, patch_of(folder, "a")), patch_of(folder, "b")) == v2 | {"b.py": "b = 3\n"}
    assert "also holds changes that are not shown" in box.select_one(".adiff-how").text


def test_a_selection_that_shows_every_change_needs_no_remark(folder):
    member(folder, shop(1), shop(2), "select: Till.ring")
    assert "not shown" not in box_of(folder, "new").select_one(".adiff-how").text
