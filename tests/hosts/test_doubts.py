"""What is in doubt is published by no host."""

import pytest
from doubt_sites import DOUBTS, PAGE, START, TYPED
from sites import sphinx_build
from support import code_of, example, manual_blocks

SPHINX = {
    "docs/conf.py": manual_blocks("hosts/sphinx.md")["docs/conf.py"],
    "docs/index.rst": "Home\n====\n\n" + "".join(f".. accelerate-example:: {name}\n\n" for name in TYPED),
}


@pytest.mark.parametrize("host", ["mkdocs", "zensical", "sphinx"])
def test_an_unclear_diff_is_shown_as_typed(folder, host):
    folder.write(DOUBTS)
    if host == "sphinx":
        sphinx_build(folder.write(SPHINX))
    else:
        config = {"zensical.toml": manual_blocks("hosts/zensical.md")["zensical.toml"]} if host == "zensical" else {}
        folder.write({"docs/index.md": PAGE, **config}).configure().build(host=host)
    boxes = {box["data-example"]: box for box in folder.page().select(".accelerate-example")}
    assert {name: box.select_one(".adiff-typed").text[:-1] for name, box in boxes.items()} == TYPED
    views = {name: [view["value"] for view in box.select("[name=view]")] for name, box in boxes.items()}
    assert views == {"twice": ["diff", "before"], "removal": ["diff", "after"], "dash": []}
    assert (code_of(boxes["twice"], "before"), code_of(boxes["removal"])) == (START, "roles:\n")
    assert not folder.page().select(
        ".adiff-patch, [data-example=dash] :is(.adiff-copy, .adiff-rows, .adiff-del:first-child)"
    )


def test_plain_forms_carry_the_typed_text(folder):
    folder.write({**DOUBTS, **SPHINX, "docs/page.md": PAGE.replace("twice", "twice view=after")})
    assert folder.command("expand", "docs", "-o", "out").exit_code == 0
    expanded = (folder.root / "out/page.md").read_text()
    sphinx_build(folder, builder="text")
    as_text = (folder.root / "site/index.txt").read_text()
    for name, typed in TYPED.items():
        assert f"```diff\n{typed}\n```" in expanded
        assert folder.show(name) == typed + "\n"
        assert all(line in as_text for line in typed.split("\n"))
    assert "def first" not in expanded + as_text


def test_a_step_with_one_file_in_doubt_has_no_patch(folder):
    fences = example(TYPED["twice"], "", "title=start.py", base="start.py", given="load")
    folder.write({**DOUBTS, "examples/both.md": fences + example("+ n = 1", info="title=new.py")})
    folder.write({"examples/next.md": example("  n = 1\n+ m = 2", info="title=new.py", base="both")})
    assert folder.command("show", "both", "--patch").exit_code == 1
    assert "+n = 1" in folder.show("both", "--patch", "--file", "new.py")
    assert "+m = 2" in folder.show("next", "--patch")
    assert "[base] start.py is in doubt" in folder.command("show", "next", "--file", "start.py").stderr
    page = "<accelerate-example: both>\n\n<accelerate-example: next from=start.py>"
    folder.write({"docs/index.md": page}).configure().build()
    for box in folder.page().select(".accelerate-example"):
        assert (box.select(".adiff-patch"), box.select_one(".adiff-typed").text[:-1]) == ([], TYPED["twice"])


def test_only_a_sure_result_is_marked_as_checked(folder):
    start = "import kit\n" + START.replace("load", "kit.load")
    folder.write({"lib/kit/__init__.py": "def load(): ...\n", "examples/start.py": start})
    for name, lines in (("sure", "  def second():\n"), ("unsure", "")):
        diff = f"{lines}      n = kit.load()\n+     print(kit.load())"
        folder.write({f"examples/{name}.md": example(diff, base="start.py")})
    folder.write({"docs/index.md": "<accelerate-example: sure>\n\n<accelerate-example: unsure>"})
    folder.configure({"api": ["kit"]}).build()
    assert [len(box.select(".adiff-checked")) for box in folder.page().select(".accelerate-example")] == [1, 0]


def test_a_page_s_own_fence_is_withheld_too_and_a_snippet_keeps_its_tabs(folder):
    make = "```diff title=Makefile gutter=1\n all:\n+\tcc app.c\n```\n"
    page = f'```diff lang=yaml\n{TYPED["dash"]}\n```\n\n--8<-- "make.md"\n\n'
    page += '!!! note\n\n    ```diff lang=make gutter=1\n    --8<-- "make.diff"\n    ```\n'
    folder.write({"docs/index.md": page, "make.md": make, "make.diff": " test:\n+\t./app", "examples/.keep": ""})
    folder.configure({"fences": True}, markdown_extensions=["admonition", "pymdownx.snippets"]).build()
    unclear, whole, inside = folder.page().select(".adiff")
    assert (unclear.select_one(".adiff-typed").text[:-1], unclear.select(".adiff-copy")) == (TYPED["dash"], [])
    assert (code_of(whole), code_of(inside)) == ("all:\n\tcc app.c\n", "test:\n\t./app\n")
