"""`check --blocks`."""

import json
from textwrap import indent

import pytest
from engine_kit import FAULT, KIT, fence
from support import example

FLAGS = ("--blocks", "--api", "kit", "--api-path", "src")


@pytest.fixture
def project(folder):
    return folder.write({"src/kit/__init__.py": KIT, "src/kit/tools.py": "def run(task, **options): ...\n"})


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("p.md", fence(FAULT, "py"), 3),
        ("p.md", fence(FAULT, "{python}"), 3),
        ("p.md", fence(f":caption: a\n\n{FAULT}", "{code-block} python"), 5),
        ("p.md", "!!! note\n\n" + indent(fence(FAULT), "    "), 5),
        ("p.md", fence(">>> import kit\n>>> kit.Engine().start()\n<Job>\n>>> kit.Engin", "pycon"), 5),
        ("p.mdx", f"import X from './x'\n\n<Tip>\n\n{fence(FAULT)}</Tip>\n", 7),
        ("p.rst", ".. code-block:: python\n   :linenos:\n\n" + indent(FAULT, "   "), 5),
        ("p.rst", "Like so::\n\n" + indent(FAULT, "    "), 4),
        ("p.rst", ">>> import kit\n>>> kit.Engine(sise=1)\n", 2),
        ("m.py", 'from kit import Engine as E\ndef f():\n    """Say.\n\n    >>> E().strat()\n    """\n', 5),
        ("m.py", 'class A:\n    """Say.\n\n' + indent(fence(FAULT), "    ") + '    """\n', 6),
        ("p.md", fence("from kit import Engine\ne = Engine()") + fence("e.start().wait()"), 7),
        ("p.md", fence("Engine().job.wiat(1)"), 2),
        ("p.md", fence("def f(e: kit.Engine):\n    e.strat()"), 3),
        ("p.md", fence("$ pip install kit") + fence(FAULT), 7),
        ("p.md", fence("from kit import Engin\nEngine()\nEngine().start()"), 2),
        ("p.md", fence("from kit import Engin as E\nE().start()"), 2),
        ("p.md", fence("from kit import Engin\nEngin().start()"), 2),
    ],
)
def test_a_fault_is_found_once_at_its_line(project, name, text, line):
    assert project.write({name: text}).problems(name, *FLAGS) == [f"{name}:{line}:api"]


@pytest.mark.parametrize(
    ("language", "code"),
    [("python", "f(1\n  2)"), ("yaml", "a: 1\n b: [2"), ("json", '{"a": 1\n"b": 2}'), ("toml", "a = 1\nb = = 2")],
)
def test_code_that_does_not_parse(project, language, code):
    [problem] = project.write({"p.md": fence(code, language)}).check("p.md", "--blocks")["problems"]
    assert problem["code"] == "syntax"


@pytest.mark.parametrize(
    "code",
    [
        "Epoch 3: 40%|####      | 2/5",
        "python train.py --fast",
        "Engine(size: int = 0, *, name: str) -> None",
        "engine = Engine(<your size>)",
        "f(x, n) = x**n / (n + 1)",
        "url_of('logo.png') => /static/logo.png",
        "callback(result: Outcome)",
        "curve = %(name)s(1, 2)",
        'query = build(t"select {size}")',
        "tools.anything()\nrun(prompt='hi')",
        ">>> text = '''\n... one\n\n... two\n... '''",
        "engine = ...\nengine.anything()",
        "    return self.value\nelse:",
        ">>> Engine().strat()\nTraceback (most recent call last):\nAttributeError: strat",
    ],
)
def test_what_was_never_meant_to_run_is_no_problem(project, code):
    assert project.write({"p.md": fence(code)}).problems("p.md", *FLAGS) == []


@pytest.mark.parametrize(
    ("text", "is_reported"),
    [
        ("y = arg min(sum(f(x)))", False),
        ("T = A'B'C'*inv(X)", False),
        ("area(a, b) := width(a) * b", False),
        ("a = [ 1  2 ]\n    [ 3  4 ]", False),
        ("job = start('fast' 2)", True),
        ("from os import path import sys", True),
    ],
)
def test_a_literal_block_may_hold_a_formula(project, text, is_reported):
    project.write({"p.rst": "Like so::\n\n" + indent(text, "    ")})
    assert project.problems("p.rst", "--blocks") == ["p.rst:3:syntax"] * is_reported


def test_a_modules_private_alias_is_not_its_docstrings(project):
    module = '""">>> k.Engine()\n>>> t.rnu()"""\nimport kit._core as k\nimport kit.tools as t\n'
    project.write({"src/kit/_core.py": "size = 1\n", "src/kit/more.py": module})
    assert project.problems("src", *FLAGS) == ["src/kit/more.py:2:api"]


def test_a_keyword_that_only_a_stub_lacks_is_no_problem(project):
    project.write({"src/kit/maths.py": "def mean(a, b, c, axis=0): ...\ndef other(depth): ...\n"})
    project.write({"src/kit/maths.pyi": "def mean(a: int, b: int = ..., c: int = ...) -> int: ...\n"})
    page = fence("from kit.maths import mean\nmean(1, axis=0)\nmean(1, depth=0)")
    [problem] = project.write({"p.md": page}).check("p.md", *FLAGS)["problems"]
    # In a fixed order, since a baseline goes by the message.
    assert problem["message"] == "mean() has no keyword 'depth'. Use one of: a, b, c."


def test_a_stub_does_not_hide_attributes_that_are_set_at_run_time(project):
    source = "class Table:\n    def __init__(self, name):\n        setattr(self, name, 1)\n"
    stub = "class Table:\n    def __init__(self, name: str) -> None: ...\n"
    page = fence("from kit.tables import Table\nTable('id').id")
    project.write({"src/kit/tables.py": source, "src/kit/tables.pyi": stub, "p.md": page})
    assert project.problems("p.md", *FLAGS) == []


@pytest.mark.parametrize(("between", "use", "count"), [(0, "wait", 1), (3, "wait", 0), (3, "strat", 1), (3, "fly", 1)])
def test_far_down_a_page_a_name_may_mean_another_of_the_packages_objects(project, between, use, count):
    page = fence("from kit import Engine\nit = Engine()") + fence("print(1)") * between + fence(f"it.{use}(1)")
    assert len(project.write({"p.md": page}).problems("p.md", *FLAGS)) == count


def test_a_preludes_name_keeps_its_meaning_down_the_page(project):
    project.write({"p.md": fence("print(1)") * 4 + fence("it.wait(1)"), "pre.py": "import kit\nit = kit.Engine()\n"})
    assert project.problems("p.md", *FLAGS, "--prelude", "pre.py") == ["p.md:18:api"]


def test_a_name_that_nothing_imports_may_be_a_namesake(project):
    project.write({"p.md": fence("Job.CREATED\nkit.job") + fence("Job.wiat")})
    assert project.problems("p.md", *FLAGS) == ["p.md:7:api"]


def test_a_tab_may_follow_a_prompt(project):
    project.write({"p.md": fence(">>> def f():\n...\treturn 1\n>>> f(1 2)", "pycon")})
    assert project.problems("p.md", *FLAGS) == ["p.md:4:syntax"]
    project.write({"p.rst": "Try it:\n\n    >>> def f():\n    ...     a = 1\n    ...\t    return a\n"})
    assert project.problems("p.rst", *FLAGS) == []


def test_a_suggestion_is_a_name_that_the_module_has(project):
    project.write({"src/kit/arrays.py": "\ndef dsplit(): ...\n", "src/kit/words.py": "\ndef run(): ...\n"})
    project.write({"src/kit/text.py": "from .words import *\n"})
    report = project.write({"p.md": fence("from kit import text\ntext.split\ntext.runn")}).check("p.md", *FLAGS)
    assert [problem["message"] for problem in report["problems"]] == [
        "kit.text has no 'split'. It may have been moved or removed.",
        "kit.text has no 'runn'. Did you mean 'run'?",
    ]


def test_an_annotation_ends_with_its_block(project):
    page = fence("e: Engine = Engine()") + fence("e = other()\ne.anything()")
    assert project.write({"p.md": page}).problems("p.md", *FLAGS) == []


def test_a_misspelt_import_is_blamed_and_not_its_uses(project):
    page = fence("import itertols\n\nitertools.count()\nitertools.cycle([])")
    assert project.write({"p.md": page}).problems("p.md", "--blocks") == ["p.md:2:name"]


def test_comments_silence_blocks(project):
    pages = {
        "a.md": "<!-- accelerate-diff: ignore api -->\n" + fence(FAULT) * 2,
        "b.md": fence(FAULT) + "<!-- accelerate-diff: ignore-page -->\n",
        "c.rst": ".. accelerate-diff: ignore\n\n.. code:: python\n\n" + indent(FAULT, "   "),
        "d.md": "<!-- accelerate-diff: ignore sintax -->\n" + fence(FAULT),
    }
    assert project.write(pages).problems(*pages, *FLAGS) == ["a.md:9:api", "d.md:1:format", "d.md:4:api"]


def test_a_prelude_gives_names_their_types(project):
    project.write({"p.md": fence("motor.strat()"), "pre.py": "import kit\nmotor = kit.Engine()\n"})
    assert project.problems("p.md", *FLAGS) == []
    assert project.problems("p.md", *FLAGS, "--prelude", "pre.py") == ["p.md:2:api"]


def test_deprecation_is_advice_unless_strict(project):
    report = project.write({"p.md": fence("Engine().go()")}).check("p.md", *FLAGS)
    assert (report["problems"], "Call start instead." in report["advice"][0]["message"]) == ([], True)
    assert project.problems("p.md", *FLAGS, "--strict") == ["p.md:2:deprecated"]


def test_strict_fails_on_what_was_not_checked(project):
    project.write({"p.md": fence("x = 1"), "empty.md": "Words.\n"})
    assert project.problems("p.md", "--blocks", "--api", "absent", "--strict") == ["p.md:1:api"]
    assert project.problems("empty.md", "--blocks", "--strict") == ["empty.md:1:format"]


def test_a_baseline_excuses_old_faults_wherever_they_move(project):
    flags = ("p.md", *FLAGS, "--baseline", "known.json")
    project.write({"p.md": fence(FAULT)})
    assert project.problems(*flags, "--update-baseline") == []
    project.write({"p.md": "Intro.\n\n" + fence(FAULT) + fence("Engine(sise=1)")})
    assert project.problems(*flags) == ["p.md:9:api"]
    project.write({"p.md": fence("Engine()")})
    assert "no longer occurs" in project.command("check", *flags).stderr
    project.problems(*flags, "--update-baseline")
    assert json.loads((project.root / "known.json").read_text()) == []


def test_another_file_is_not_overwritten_by_a_baseline(project):
    project.write({"p.md": fence(FAULT), "notes.txt": "Mine."})
    assert project.problems("p.md", *FLAGS, "--baseline", "notes.txt", "--update-baseline") == ["notes.txt:1:format"]
    assert (project.root / "notes.txt").read_text() == "Mine."


def test_the_users_own_ty_settings_change_nothing(project):
    settings = '[rules]\nall = "ignore"\n'
    project.write({"p.md": fence(FAULT), "ty.toml": settings, "pyproject.toml": settings.replace("[", "[tool.ty.")})
    assert project.problems("p.md", *FLAGS) == ["p.md:3:api"]


@pytest.mark.parametrize(("program", "says"), [("echo broken >&2", "broken"), ("exec sleep 60", "no answer")])
def test_a_failure_of_ty_never_passes(project, monkeypatch, program, says):
    path = project.write({"p.md": fence("Engine()"), "ty": f"#!/bin/sh\n{program}\n"}).root / "ty"
    path.chmod(0o755)
    monkeypatch.setattr("mkdocs_accelerate_diff.checks.api.server.find_ty_bin", lambda: str(path))
    monkeypatch.setattr("mkdocs_accelerate_diff.checks.api.server.TIMEOUT", 1)
    [problem] = project.check("p.md", *FLAGS)["problems"]
    assert says in problem["message"]
    assert project.problems("p.md", "--blocks") == []


def test_the_before_side_is_checked_against_the_old_version(project):
    diff = "  from kit import Engine\n- Engine(lenght=1)\n+ Engine(size=1)"
    old = "class Engine:\n    def __init__(self, length): ...\n"
    project.write({"old/kit/__init__.py": old, "a.md": example(diff, api="kit", api_path_before="old")})
    assert project.problems("a.md", "--api-path", "src") == ["a.md:7:api"]


def test_annotations_start_from_the_repository(project):
    project.write({".git/HEAD": "", "pkg/p.md": fence("f(1 2)")})
    project.root /= "pkg"
    assert "::error file=pkg/p.md,line=2," in project.command("check", "p.md", "--blocks", "--format", "github").stdout


def test_a_wrapper_takes_the_keywords_of_what_it_wraps(project):
    tasks = """\
from typing import Callable, Generic, ParamSpec

P = ParamSpec("P")

class Task(Generic[P]):
    def __init__(self, function: Callable[P, None]): ...
    def delay(self, *args: P.args, **kwargs: P.kwargs): ...
"""
    use = "from kit.tasks import Task\ndef work({0}): ...\nTask(work).delay({0}=1)"
    pages = {"a.md": fence(use.format("colour")), "b.md": fence(use.format("color"))}
    report = project.write({"src/kit/tasks.py": tasks, **pages}).check(*pages, *FLAGS)
    assert (report["checked"], report["problems"]) == (2, [])
