"""Steps of several files, from scripts, folders and commits, are the same on every host."""

import subprocess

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


def test_format_patch_gives_title_explanation_and_every_file(folder):
    def git(*args):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.org"]
        return subprocess.check_output(["git", *identity, *args], cwd=folder.root / "r", encoding="utf-8")

    folder.write({"r/café.py": "a = 1\n", "r/old.txt": "same\n" * 9})
    git("init", "-q"), git("add", "."), git("commit", "-qm", "Start")
    folder.write({"r/café.py": "a = 2\n", "r/new.yml": "b: 1\n", "r/blob.bin": b"\0\1\2"})
    subject = "Änderung: a subject that is long enough for git to fold it over two lines of the header"
    git("mv", "old.txt", "moved.txt"), git("add", "."), git("commit", "-qsm", f"{subject}\n\nIt is *why*. More.")
    folder.write({"examples/p.patch": git("format-patch", "-1", "--stdout"), "docs/index.md": ""}).configure().build()
    feature = folder.page("features/index.html").select_one(".adiff-feature")
    assert (feature.h3.text, feature.select_one(".adiff-summary").text) == (subject, "It is why.")
    assert [name.text for name in feature.select(".adiff-file")] == [
        "blob.bin",
        "café.py",
        "old.txt → moved.txt",
        "new.yml",
    ]
    assert "Signed-off" not in feature.text
