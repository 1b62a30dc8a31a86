"""What `check` covers and compares with when it is given no flags, and what it prints."""

import json
import os
import pty
import subprocess

import pytest
from kit_pages import FAULT, FLAGS, KIT, notebook
from support import BIN, example

PAGE = f"```python\n{FAULT}\n```\n"
BROKEN = "```python\nprint(1]\n```\n"
PROJECT = {"pyproject.toml": "[project]\nname = 'kit'\n", "src/kit/__init__.py": KIT}


def paths(folder, *args):
    return [problem.partition(":")[0] for problem in folder.problems(*args)]


@pytest.mark.parametrize("top", ["", "src/"])
def test_a_project_needs_no_config(folder, top):
    docstring = '"""\n>>> from kit import Engin\n"""\n'
    files = {"setup.py": "", f"{top}kit/__init__.py": KIT, f"{top}kit/more.py": docstring, "README.md": PAGE}
    others = {"tests/__init__.py": docstring, "notes.md": PAGE, "examples/train.py": docstring, "doc/_build/a.md": PAGE}
    folder.write({**files, **others, "doc/a.ipynb": notebook(FAULT)})
    assert paths(folder) == ["README.md", "doc/a.ipynb", f"{top}kit/more.py"]
    assert folder.command("check").stdout.startswith(f"Checking against kit ({top}kit).\n")


@pytest.mark.parametrize(
    ("blocks", "found"),
    [(False, []), (True, ["README.md", "guide/a.md"]), (["notes", "README.md"], ["README.md", "notes/a.md"])],
)
def test_beside_examples_the_blocks_option_decides(folder, blocks, found):
    pages = dict.fromkeys(["README.md", "guide/a.md", "docs/a.md", "notes/a.md"], BROKEN)
    folder.configure({"blocks": blocks}, docs_dir="guide").write({**pages, "examples/a.md": example("+ f(1 2)")})
    assert sorted(paths(folder)) == sorted(["examples/a.md", *found])


def test_a_path_that_blocks_lists_must_exist(folder):
    [problem] = folder.configure({"blocks": ["dcos"]}).write({"docs/a.md": ""}).check()["problems"]
    assert problem["path"] == "mkdocs.yml" and "Did you mean 'docs'?" in problem["message"]


def test_the_gallery_is_never_checked(folder):
    assert folder.write({"pyproject.toml": "[tool.accelerate-diff]\n"}).check()["checked"] == 0


def test_a_page_of_the_docs_is_no_example_for_having_a_diff(folder):
    page = "---\nhide_title: true\n---\n[Next](next/)\n\n```diff\n+ import os\n```\n\n" + BROKEN
    folder.write({"docs/a.md": page, "docs/.meta.yml": "icon: x\n"})
    assert folder.problems("docs") == ["docs/a.md:11:syntax"]
    folder.write({"docs/.meta.yml": "", "docs/b.md": example("- x", base="absent.py")})
    assert folder.problems("docs") == ["docs/a.md:11:syntax", "docs/b.md:2:base"]


def test_outside_the_examples_folder_an_explanation_is_checked_too(folder):
    text = example("+ x = 1", BROKEN)
    folder.write({"examples/a.md": text, "b.md": text, "c.rst": ">>> print(1]\n"})
    assert paths(folder, ".") == ["b.md", "c.rst"]


def test_installed_packages_that_blocks_import_are_taken(folder):
    page = PAGE + "```python\nimport os, absent_package\n```\n"
    folder.write({"lib/kit/__init__.py": KIT, "lib/unused.py": "", "docs/a.md": page})
    result = folder.command("check", "--strict", "--format", "json")
    assert result.stderr == "Checking against kit.\n"
    assert [problem["line"] for problem in json.loads(result.stdout)["problems"]] == [3]


def test_an_empty_api_takes_none(folder):
    folder.write({**PROJECT, "README.md": PAGE}).configure({"api": []})
    assert folder.command("check").output == "1 block checked, 0 problems, 0 skipped.\n"


def test_the_projects_own_package_needs_no_api_path(folder):
    assert folder.write({**PROJECT, "a.md": PAGE}).problems("a.md", "--api", "kit") == ["a.md:3:api"]


@pytest.mark.parametrize("group", ["group", "material/group"])
def test_options_may_stand_in_a_group_of_plugins(folder, group):
    config = (
        f"plugins:\n- {group}:\n    enabled: !ENV CI\n    plugins:\n    - accelerate-diff: {{examples_dir: mine}}\n"
    )
    assert paths(folder.write({"mkdocs.yml": config, "mine/a.md": example("+ f(1 2)")})) == ["mine/a.md"]


def test_an_annotation_names_its_cell(folder):
    folder.write({"a.ipynb": notebook("x = 1", "print(1]")})
    output = folder.command("check", "a.ipynb", "--format", "github").stdout
    assert output.startswith("::error file=a.ipynb,title=syntax::a.ipynb:cell 2:1: [syntax] ")


def test_a_pipe_with_a_code_page_takes_any_name(folder):
    folder.write({"字.md": BROKEN})
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([BIN / "accelerate-diff", "check", "字.md"], cwd=folder.root, env=env, capture_output=True)
    assert (done.stdout.decode().partition(" ")[0], done.stderr) == ("字.md:2:", b"")


def test_a_terminal_shows_the_span(folder):
    folder.write({**PROJECT, "a.md": "> ```python\n> import kit\n> 字 = kit.Engine(sise=1)\n> ```\n"})
    screen, terminal = pty.openpty()
    env = os.environ | {"NO_COLOR": "1"}
    subprocess.run([BIN / "accelerate-diff", "check", "a.md"], cwd=folder.root, env=env, stdout=terminal)
    assert "    > 字 = kit.Engine(sise=1)\r\n" + " " * 22 + "^^^^\r\n" in os.read(screen, 10_000).decode()
    [problem] = folder.check("a.md")["problems"]
    assert (problem["column"], problem["end_column"], problem["fix"]) == (18, 22, "size")


def rewrite_baseline(folder, **changes):
    entries = json.loads((folder.root / "known.json").read_text())
    folder.write({"known.json": json.dumps([entry | changes for entry in entries])})


@pytest.mark.parametrize(
    "changes", [{"problem": "Other words", "block": ""}, {"problem": "Other words", "line": "}"}], ids=["words", "line"]
)
def test_a_baseline_from_another_python_matches(folder, changes):
    flags = ("p.md", "--baseline", "known.json")
    folder.write({"p.md": "```python\nx = {\n    1: [2 3],\n}\n```\n"}).check(*flags, "--update-baseline")
    rewrite_baseline(folder, **changes)
    assert folder.problems(*flags) == []
    folder.write({"p.md": "```python\ny = (1 2)\nx = {\n    1: [2, 3],\n}\n```\n"})
    assert folder.problems(*flags) == ["p.md:2:syntax"]


@pytest.mark.parametrize("line", ['"a": 1,', "}"])
def test_an_entry_with_no_block_matches_a_trailing_comma_under_any_python(folder, line):
    entry = {"path": "p.md", "code": "syntax", "problem": "This JSON does not parse: a comma", "line": line}
    folder.write({"p.md": '```json\n{\n  "a": 1,\n}\n```\n', "known.json": json.dumps([entry])})
    assert (len(folder.problems("p.md")), folder.problems("p.md", "--baseline", "known.json")) == (1, [])


def test_a_baseline_tells_the_faults_of_one_line_apart_and_follows_a_cell(folder):
    flags = ("a.ipynb", *FLAGS, "--baseline", "known.json")
    line = "from kit import Engine, Pump"
    folder.write({**PROJECT, "a.ipynb": notebook(line)}).check(*flags, "--update-baseline")
    assert folder.write({"a.ipynb": notebook("x = 1", line)}).problems(*flags) == []
    assert folder.write({"src/kit/__init__.py": "class Pump: ...\n"}).problems(*flags) == ["a.ipynb:1:api"]
