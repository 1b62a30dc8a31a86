import zipfile

import pytest
from sites import LOOP, LOOP_AFTER, sphinx_build, sphinx_site
from support import code_of, example, manual_blocks


def test_problems_are_warnings_that_can_be_silenced_by_code(folder):
    page = ":orphan:\n\n.. accelerate-example:: warp\n\n.. accelerate-example:: wrap\n   :veiw: split\n"
    sphinx_site(folder).write({"examples/bad.md": example("+ 1 2"), "docs/bad.rst": page})
    log = sphinx_build(folder, ok=False)
    for place, says in (
        ("examples/bad.md:2", "[accelerate_diff.syntax]"),
        ("bad.rst:3", "'wrap'?"),
        ("bad.rst:5", "'view'?"),
    ):
        assert sum(f"{place}: WARNING" in line and says in line for line in log.splitlines()) == 1, log
    assert len(folder.page("bad/index.html").select(".adiff-error")) == 2
    log = sphinx_build(folder, "-D", "suppress_warnings=accelerate_diff.syntax", ok=False)
    assert "bad.md:2" not in log
    sphinx_build(folder, "-D", "suppress_warnings=accelerate_diff.syntax,accelerate_diff.format")


def test_a_misspelt_option_stops_the_build(folder):
    log = sphinx_build(sphinx_site(folder, "accelerate_diff_lang = 'c'\n"), ok=False)
    assert "conf.py:" in log
    assert "Did you mean 'language'?" in log


def test_a_parallel_build_and_then_edits(folder):
    others = {f"docs/p{n}.rst": f":orphan:\n\nP{n}\n===\n\n.. accelerate-example:: more\n" for n in range(8)}
    sphinx_build(sphinx_site(folder).write({**others, "docs/plain.rst": ":orphan:\n\nPlain"}), "-j", "2")
    assert len(folder.page("features/index.html").select("[data-name=more] .adiff-used a")) == 9
    assert '"batch"' in (folder.root / "site/searchindex.js").read_text()
    log = sphinx_build(
        folder.write({"examples/loop.py": "import os\n" + LOOP, "examples/new.md": example("+ x")}), "-j", "2"
    )
    assert "plain" not in log
    assert code_of(folder.page("p3/index.html")) == f"import os\n{LOOP_AFTER}train([])\n"
    assert folder.page("features/index.html").select("[data-example=new]")
    sphinx_build(folder.write({"examples/.meta.yml": "title: Retitled"}))
    assert folder.page("p3/index.html").select_one(".admonition-title").text == "Retitled"


def test_a_project_without_myst_keeps_its_markdown_files_out(folder):
    blocks = manual_blocks("hosts/sphinx.md")
    page = "Home\n====\n\n.. accelerate-example:: a\n   :title: Other\n   :context: 0\n"
    files = {
        "examples/a.md": example("+ x", "## Heading\n\n**Bold** [home](../docs/index.rst)"),
        "docs/README.md": "Not a page.",
    }
    sphinx_build(folder.write({**files, "docs/conf.py": blocks["docs/conf.py"], "docs/index.rst": page}))
    box = folder.page().select_one(".accelerate-example")
    assert (box.p.text, box.strong.text, box.select_one(".adiff-prose a")["href"]) == ("Other", "Bold", "#")
    assert folder.write({"pyproject.toml": blocks["pyproject.toml"]}).check()["checked"] == 1


@pytest.mark.parametrize(
    ("builder", "pattern"), [("text", "index.txt"), ("latex", "*.tex"), ("man", "*.1"), ("epub", "*.epub")]
)
def test_other_builders_get_a_plain_diff(folder, builder, pattern):
    sphinx_build(sphinx_site(folder, "version = copyright = '1'\n"), builder=builder)
    [path] = (folder.root / "site").glob(pattern)
    text = zipfile.ZipFile(path).read("index.xhtml").decode() if builder == "epub" else path.read_text()
    text = text.replace("\\PYGZus{}", "_").replace("\\PYGZhy{}", "-").replace("\\-", "-")
    for part in ("+value_20 = compute(20, fast=True)", "-value_20 = compute(20)", "Wraps", "loop.py"):
        assert part in text
    assert "adiff-line" not in text


@pytest.mark.parametrize(
    "prose",
    [
        "```{literalinclude} ../outside.txt\n```",
        "```{literalinclude} inside.txt\n:diff: ../outside.txt\n```",
        "```{include} ../outside.txt\n```",
        "```{eval-rst}\n.. raw:: html\n   :file: ../../docs/../outside.txt\n```",
        "```{csv-table}\n:url: file://ROOT/outside.txt\n```",
        "![f](/../outside.txt)",
        "```{figure} ../outside.txt\n```",
        "[f](/../outside.txt)",
        "{download}`../outside.txt`",
    ],
)
def test_an_explanation_publishes_nothing_from_outside(folder, prose):
    prose = prose.replace("ROOT", str(folder.root)).replace("../../docs", str(folder.root / "docs"))
    files = {"outside.txt": "Private words\n", "docs/inside.txt": "Public words\n"}
    files["examples/more.md"] = example("+ x = 1", f"Why.\n\n{prose}")
    files["examples/fine.md"] = example("+ x = 1", "```{literalinclude} inside.txt\n```")
    sphinx_site(folder).write({**files, "docs/guide/deep.md": "# Deep"})
    log = sphinx_build(folder, "--keep-going", ok=False)
    assert "'outside.txt' leads outside the project" in log
    published = [path.read_bytes() for path in (folder.root / "site").rglob("*") if path.is_file()]
    assert (any(b"Private" in data for data in published), any(b"Public" in data for data in published)) == (
        False,
        True,
    )
