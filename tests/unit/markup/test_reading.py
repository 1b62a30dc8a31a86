"""The code that pages and notebooks hold, in the ways that people write it."""

from textwrap import indent

import pytest
from kit_pages import FAULT, FLAGS, IMPORT, KIT, WRONG, cell, directive, notebook


@pytest.fixture
def project(folder):
    return folder.write({"src/kit/__init__.py": KIT})


def places(entries):
    return [(entry["cell"], entry["line"], entry.get("code")) for entry in entries]


PAGES = {
    "no language": ("p.md", f"```\n# Start\n{FAULT}\n```\n"),
    "attributes": ("p.md", f"```{{ #first .annotate .python title='a.py' }}\n{FAULT}\n```\n"),
    "colons": ("p.md", f"::::{{tab}} A\n:::{{code-block}} python\n:linenos:\n\n{FAULT}\n:::\n::::\n"),
    "colons in a list": ("p.md", "- Step\n\n" + indent(f":::{{code-cell}}\n{FAULT}\n:::\n", "  ")),
    "YAML options": ("p.md", f"```{{code-cell}} ipython3\n---\ntags: [a]\nmystnb:\n  a: 1\n---\n{FAULT}\n```\n"),
    "a MyST plot": ("p.md", f"```{{plot}}\n{FAULT}\n```\n"),
    "a session": ("p.md", f"Try:\n\n    >>> {IMPORT}\n\n    >>> {WRONG}\n    <Engine>\n\nDone.\n"),
    "a session in a list": ("p.md", f"1. Try:\n\n       >>> {IMPORT}\n       >>> {WRONG}\n"),
    "indented": ("p.md", "Try:\n\n" + indent(FAULT, "    ") + "\n"),
    "assigned shell": ("p.md", f"```python\n{IMPORT}\na, b = !ls -l \\\n  | wc\n! pip list\n?Engine\n{WRONG}\n```\n"),
    "timed": ("p.md", f"```{{code-cell}}\n%%capture out\n{IMPORT}\n%time it = {WRONG}\n```\n"),
    "below a comment": ("p.mdx", f"{{/*\n```python\nprint(1]\n```\n*/}}\n\n```python\n{FAULT}\n```\n"),
    "a plot": ("p.rst", directive("plot::", FAULT, ":include-source:\n")),
    "any directive": ("p.rst", directive("run-this::", FAULT)),
    "markers": ("p.rst", directive("ipython:: python", f"{IMPORT}\n@savefig a.png width=4in\n@suppress\n{WRONG}")),
    "one statement may fail": ("p.rst", directive("ipython::", f"{IMPORT}\n@okexcept\nEngine(\n  bad=1)\n{WRONG}")),
    "long prompts": ("p.rst", directive("ipython::", f"In [9]: {IMPORT}\n\nIn [10]: print(\n   ....:   {WRONG})")),
    "a diff": ("p.rst", directive("code-block:: diff", f"  {IMPORT}\n+ {WRONG}", ":caption: a.py\n")),
    "udiff": ("p.rst", directive("code:: udiff", f" {IMPORT}\n+{WRONG}")),
    "a literal patch": ("p.rst", "So::\n\n" + indent(f"--- a.py\n+++ a.py\n@@ -1 +1,2 @@\n {IMPORT}\n+{WRONG}", "  ")),
    "a long option": ("p.md", f"```{{code-cell}}\n:tags: [a,\n  b]\n{FAULT}\n```\n"),
    "an underline": ("m.py", f'"""\nUse\n~~~\n\n>>> {IMPORT}\n>>> {WRONG}\n"""\n'),
    "over a MiB": ("p.md", "Some words.\n" * 100_000 + f"```python\n{FAULT}\n```\n"),
}


@pytest.mark.parametrize(("name", "text"), PAGES.values(), ids=PAGES)
def test_the_fault_is_found_at_its_line(project, name, text):
    line = text[: text.index(WRONG)].count("\n") + 1
    report = project.write({name: text}).check(name, *FLAGS)
    assert (places(report["problems"]), report["skipped"]) == ([(None, line, "api")], [])


UNREAD = {
    "a tag": ("p.md", f"```{{code-cell}}\n:tags: [raises-exception]\n{FAULT}\n```\n", 3, "marked to fail"),
    "Quarto": ("p.qmd", f"```{{python}}\n#| error: true\n{FAULT}\n```\n", 2, "marked to fail"),
    "an option": ("p.rst", directive("ipython:: python", FAULT, ":okexcept:\n"), 4, "marked to fail"),
    "a cell magic": ("p.md", "```{code-cell}\n%%bash\nx = f(1 2)\n```\n", 2, "%%bash"),
    "a kernel": ("p.md", "---\nkernelspec: {language: R}\n---\n```{code-cell}\nx <- c(1)\n```\n", 5, "not Python"),
    "no language": ("p.md", "```\nx = make(1)\n```\n", 2, "no language"),
    "a misspelt language": ("p.md", "```pyhton\nx = 1\n```\n", 2, "pyhton"),
    "an included file": ("p.rst", "Text.\n\n.. plot:: plots/a.py\n\n   A caption.\n", 3, "another file"),
}


@pytest.mark.parametrize(("name", "text", "line", "reason"), UNREAD.values(), ids=UNREAD)
def test_what_is_not_checked_is_counted(project, name, text, line, reason):
    report = project.write({name: text}).check(name, *FLAGS)
    assert (report["checked"], report["problems"], places(report["skipped"])) == (0, [], [(None, line, None)])
    [listed] = [
        text for text in project.command("check", name, *FLAGS, "--verbose").stdout.split("\n") if reason in text
    ]
    assert listed.startswith(f"{name}:{line}: ")


@pytest.mark.parametrize(
    "text",
    [
        "```\nimport java.util.List;\nclass A {}\n```\n",
        "```\nimport X from './x'\n```\n",
        ">>> A reply, quoted three times\n",
        "!!! note\n\n    import the module first\n",
        "::: kit.Engine\n    options:\n      a: 1\n",
        "````markdown\n```python\nprint(1]\n```\n````\n",
    ],
)
def test_what_is_no_python_is_left_alone(project, text):
    assert project.write({"p.md": text}).check("p.md", *FLAGS) == {
        "checked": 0,
        "problems": [],
        "advice": [],
        "skipped": [],
    }


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"```python\n{IMPORT}\n", [(1, "format")]),
        (f"```python\n{IMPORT}\n\nfor each in turn:\n\n```python\n{WRONG}\n```\n", [(1, "format"), (7, "api")]),
        (f"```sh\nls\n\n```python\n{FAULT}\n```\n", [(1, "format"), (6, "api")]),
        (f":::{{code-block}} python\n{IMPORT}\n", [(1, "format")]),
        ('```python\ndef f():\n    """\n    ```python\n    f()\n    ```\n    """\n```\n', []),
    ],
)
def test_a_fence_left_open(project, text, found):
    assert project.write({"p.md": text}).problems("p.md", *FLAGS) == [f"p.md:{line}:{code}" for line, code in found]


def test_pages_reads_the_diffs_of_rest_and_of_colon_fences(project):
    diff = "  import os\n+ f(1 2)"
    pages = {"d/a.rst": directive("code:: diff", diff), "d/b.md": f":::{{code-block}} diff\n{diff}\n:::\n"}
    assert project.write(pages).problems("--pages", "d") == ["d/a.rst:4:syntax", "d/b.md:3:syntax"]


def test_a_notebook_is_a_page_of_cells(project):
    picture = [{"output_type": "display_data", "data": {"image/png": "A" * (17 << 20)}}]
    cells = (
        cell("# Title", "markdown"),
        cell(f"%matplotlib inline\n{IMPORT}\nit = Engine()", outputs=picture),
        "pip install kit",
        "x = 1\nit.strat()",
        cell(f"Or:\n\n```python\n{WRONG}\n```\n<!-- accelerate-diff: ignore -->", "markdown"),
        WRONG,
        "these are some words",
        cell(WRONG) | {"metadata": {"tags": ["raises-exception"]}},
        "%%sql\nselect 1",
    )
    report = project.write({"a.ipynb": notebook(*cells)}).check("a.ipynb", *FLAGS[1:])
    assert places(report["problems"]) == [(4, 2, "api"), (5, 4, "api"), (7, 1, "syntax")]
    assert {(8, 1, None), (9, 1, None)} <= set(places(report["skipped"]))
    assert "a.ipynb:cell 4:2: [api]" in project.command("check", "a.ipynb", *FLAGS).stdout


def test_a_notebook_in_another_language_is_skipped(project):
    report = project.write({"a.ipynb": notebook("x <- 1", kernelspec={"language": "R"})}).check("a.ipynb")
    assert (report["checked"], report["problems"], len(report["skipped"])) == (0, [], 1)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('{\n "cells": [\n<<<<<<< HEAD\n', (None, 3)),
        ("", (None, 1)),
        ("[]", (None, 1)),
        ('{"worksheets": [{}]}', (None, 1)),
        (notebook("x = 1", {"cell_type": "code", "source": 1}), (2, 1)),
    ],
)
def test_a_notebook_that_cannot_be_read_is_a_problem(project, text, place):
    assert places(project.write({"a.ipynb": text}).check("a.ipynb")["problems"]) == [(*place, "format")]


def test_toml_may_be_version_1_1(project):
    table = 'a = {\n  b = "\\e",\n}\n'
    files = {"p.md": f"```toml\n{table}```\n", "pyproject.toml": f'{table}[tool.accelerate-diff]\nblocks = "p.md"\n'}
    assert project.write(files).check() == {"checked": 1, "problems": [], "advice": [], "skipped": []}
