"""`check --fix` and `check --diff`."""

import json
import os

import pytest
from kit_pages import IMPORT, KIT, WRONG, directive, notebook
from projects import commit, git
from support import example

from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.cli import fixing
from mkdocs_accelerate_diff.formats.page_code import page_code
from mkdocs_accelerate_diff.mending.edits import Editor, contents_after
from mkdocs_accelerate_diff.model import Fix, Location, Span

RIGHT = "Engine(size=1)"
PAGE = f"```python\n{IMPORT}\n{WRONG}\n```\n"


@pytest.fixture
def project(folder):
    return folder.write({"setup.py": "", "src/kit/__init__.py": KIT})


def read(folder, name):
    return (folder.root / name).read_bytes().decode()


FILES = {
    "line ends": ("p.md", "\ufeffsise\r\n\n" + PAGE.replace("\n", "\r\n").rstrip()),
    "a quoted list": ("p.md", f"> - Do\n>\n>   ```py\n>   >>> {IMPORT}\n>   >>> é = {WRONG}  # sise\n>   ```\n"),
    "tabs": ("p.rst", directive("code:: python", f"{IMPORT}\nif True:\n\t{WRONG}")),
    "escapes": ("m.py", f'def f():\n\t"""\n\t>>> {IMPORT}\n\t>>> print("\\\\n", {WRONG})\n\t"""\n'),
    "a notebook": ("a.ipynb", notebook(IMPORT, f'x = 1\nprint("é🙂\\t", {WRONG})')),
    "a magic": ("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": f"{IMPORT}\n%time {WRONG}"}]})),
    "a note": ("a.md", example(f"  {IMPORT}\n- {WRONG[:-1]} )\n+ {WRONG}  # (1)!", "1. Why.")),
    "HTML": ("a", f"##\n<pre>\n{IMPORT}\n+ok = 1 &lt; 2 and {WRONG}</pre>\n"),
    "a patch": ("a.diff", f"--- a/a.py\n+++ b/a.py\n@@ -1 +1,2 @@\n {IMPORT}\n+{WRONG}\n"),
}


@pytest.mark.parametrize(("name", "text"), FILES.values(), ids=FILES)
def test_only_the_slip_changes(project, name, text):
    report = project.write({name: text}).check(name, "--fix")
    assert (read(project, name), report["problems"], report["mended"]) == (text.replace(WRONG, RIGHT), [], 1)


USE = "Engine(size=os.cpu_count())"
IMPORTS = {
    "a quote": ("p.md", f"> ```python\r\n> {IMPORT}\r\n> {USE}\r\n> ```\r\n", "> import os\r\n"),
    "a session": ("m.py", f'def f():\n    """\n    >>> {IMPORT}\n    >>> {USE}\n    """\n', "    >>> import os\n"),
    "a diff": ("a.md", example(f"  x = 1\n+ {IMPORT}\n+ {USE}", base="start.py"), "+ import os\n"),
}


@pytest.mark.parametrize(("name", "text", "added"), IMPORTS.values(), ids=IMPORTS)
def test_a_new_line_gets_its_margin(project, name, text, added):
    assert project.write({name: text, "start.py": "x = 1\n"}).problems(name, "--fix", "--strict") == []
    assert added in read(project, name) and read(project, name).replace(added, "") == text


@pytest.mark.parametrize(
    ("language", "body", "code", "wanted"),
    [
        ("diff", "  import a\n+ a.f(os)", "import a", "  import a\n+ import os\n+ a.f(os)"),
        ("diff", "  import a\n- a.f()", "import a", None),
        ("diff", "@@ -1 +1,2 @@\n import a\n+import b", "import b", None),
        ("pycon", ">>> from a import (\n... b)", "b)", ">>> from a import (\n... b)\n>>> import os"),
        ("python", "a; a", "a", None),
    ],
)
def test_a_line_below_takes_the_lead_of_new_code_or_is_not_added(folder, language, body, code, wanted):
    path = folder.write({"p.md": f"```{language}\n{body}\n```\n"}).root / "p.md"
    editor = Editor({fence: set() for fence in page_code(path, "python", True, (), Memo()).fences}, folder.root)
    place = Location(path, body[: body.rindex(code)].count("\n") + 2)
    edits = editor.edits_for(Fix(place, Span(code, len(code), len(code)), "\nimport os"))
    assert contents_after(editor, edits).get(path) == (wanted and f"```{language}\n{wanted}\n```\n".encode())


def test_a_new_line_of_a_cell_is_written_as_jupyter_would(project):
    project.write({"a.ipynb": notebook(f"{IMPORT}\n{USE}")}).check("a.ipynb", "--fix")
    assert read(project, "a.ipynb") in (
        notebook(f"import os\n{IMPORT}\n{USE}"),
        notebook(f"{IMPORT}\nimport os\n{USE}"),
    )


def test_a_base_is_mended_with_the_examples_that_repeat_it(project):
    files = {"examples/t.py": f"{IMPORT}\n{WRONG}\n", "examples/a.md": example(f"  {WRONG}\n+ x = 1", base="t.py")}
    files["examples/b.md"] = example(f"- {WRONG}\n+ y = 1", base="a")
    assert project.write(files).problems("examples/a.md", "--fix") == []
    assert {name: read(project, name) for name in files} == {n: text.replace(WRONG, RIGHT) for n, text in files.items()}


def test_a_line_that_two_versions_share_stays_unchanged_between_them(project):
    old = f"{IMPORT}\n{WRONG}\n"
    files = {"v1/app.py": old, "v2/app.py": old + "x = 1\n", "examples/a.md": "---\nbefore: ../v1\nafter: ../v2\n---\n"}
    assert project.write(files).problems("--fix") == []
    assert project.show("a") == f" {IMPORT}\n {RIGHT}\n+x = 1\n"


def test_history_is_never_mended_but_the_file_that_follows_it_is(project):
    commit(project, "One", {"app.py": f"{IMPORT}\n"}, "v1")
    commit(project, "Two", {"app.py": f"{IMPORT}\n{WRONG}\n"}, "v2")
    project.write({"examples/a.md": "---\nbefore: git:v1:app.py\nafter: git:v2:app.py\n---\n"})
    assert (len(project.problems("--fix")), git(project, "diff")) == (1, "")
    project.write({"examples/a.md": "---\nbefore: git:v1:app.py\nafter: ../app.py\n---\n"})
    assert (project.problems("--fix"), read(project, "app.py")) == ([], f"{IMPORT}\n{RIGHT}\n")


def test_a_mend_that_adds_a_problem_is_not_made_and_holds_up_no_other(project):
    page = f"```python\n{IMPORT}\nEngine().strat(1)\n{WRONG}\n```\n"
    assert project.write({"p.md": page}).problems("p.md", "--fix") == ["p.md:3:api"]
    assert read(project, "p.md") == page.replace(WRONG, RIGHT)


def test_links_and_modes_stay(project):
    project.write({"real.md": PAGE, "docs/locked.md": PAGE})
    (project.root / "docs/link.md").symlink_to("../real.md")
    (project.root / "real.md").chmod(0o750)
    (project.root / "docs/locked.md").chmod(0o444)
    assert project.problems("--fix") == ["docs/locked.md:3:api"]
    assert (project.root / "docs/link.md").is_symlink() and RIGHT in read(project, "real.md")
    assert (project.root / "real.md").stat().st_mode & 0o777 == 0o750
    assert sorted(os.listdir(project.root)) == ["docs", "real.md", "setup.py", "src"]


def test_a_file_that_changed_meanwhile_is_left_alone(project, monkeypatch):
    def choose_while_the_author_saves(*args, choose=fixing.sure_mends):
        project.write({"p.md": PAGE + "More.\n"})
        return choose(*args)

    monkeypatch.setattr(fixing, "sure_mends", choose_while_the_author_saves)
    assert project.write({"p.md": PAGE}).problems("p.md", "--fix") == ["p.md:1:format", "p.md:3:api"]
    assert read(project, "p.md") == PAGE + "More.\n"


def test_diff_prints_what_fix_would_write(project):
    files = {"docs/a b.md": PAGE.replace("\n", "\r\n").rstrip(), "docs/c.ipynb": notebook(IMPORT, WRONG)}
    result = project.write(files).command("check", "--diff")
    assert (result.exit_code, {name: read(project, name) for name in files}) == (1, files)
    git(project, "apply", given=result.stdout_bytes)
    assert {name: read(project, name) for name in files} == {n: text.replace(WRONG, RIGHT) for n, text in files.items()}
