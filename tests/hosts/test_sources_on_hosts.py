"""Steps of several files, from scripts, folders and commits, are the same on every host."""

import pytest
from projects import commit
from sites import sphinx_build
from support import code_of, example, manual_blocks

FILES = {
    "scripts/plain.py": "x = 1\n",
    "scripts/by/saving.py": "x = 1\n\n\ndef save():\n    pass\n",
    "examples/features.md": "---\nbefore: ../scripts/plain.py\neach: ../scripts/by/*.py\n---\n",
    "examples/steps.md": "---\ncommits: HEAD\n---\n",
    "examples/last.md": example("+ c = 3", "[Go](javascript:alert(1))", 'title="b.py"', base="steps/two"),
}
DIRECTIVES = [("saving", "select", "save"), ("last", "from", "one"), ("two", "file", "b.py")]


@pytest.mark.parametrize("host", ["mkdocs", "properdocs", "zensical", "sphinx"])
def test_the_same_steps(folder, host):
    commit(folder, "One", {"a.py": "a = 1\n"})
    commit(folder, "Two\n\nHolds a List<Item> and *stars*.", {"a.py": "a = 2\n", "b.py": "b = 1\n"})
    config = {"sphinx": "docs/conf.py", "zensical": "zensical.toml"}.get(host, f"{host}.yml")
    folder.write({**FILES, config: manual_blocks(f"hosts/{host}.md")[config]})
    if host == "sphinx":
        page = "T\n=\n\n" + "".join(".. accelerate-example:: {}\n   :{}: {}\n\n".format(*parts) for parts in DIRECTIVES)
        sphinx_build(folder.write({"docs/index.rst": page}))
    else:
        page = "".join("<accelerate-example: {} {}={}>\n\n".format(*parts) for parts in DIRECTIVES)
        folder.write({"docs/index.md": page}).build(host=host)
    boxes = folder.page().select(".accelerate-example")
    assert [[code_of(diff) for diff in box.select(".adiff")] for box in boxes] == [
        ["def save():\n    pass\n"],
        ["b = 1\nc = 3\n", "a = 2\n"],
        ["b = 1\n"],
    ]
    assert boxes[2].select_one(".adiff-prose").text.strip() == "Holds a List<Item> and *stars*."
    assert not folder.page().select("[href^=javascript]")
