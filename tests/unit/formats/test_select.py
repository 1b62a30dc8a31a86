"""`select`, in front matter and on the directive."""

import pytest
from projects import messages, patch_of, patched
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
    assert patched({"app.py": OLD}, patch_of(folder, "a")) == {"app.py": NEW.replace("sys", "os").replace("2", "1")}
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
