"""What the checks find in pages, what they leave alone, what they count and what they mend."""

import sys

import psutil
import pytest
from checking import mended, page, places, problems_of, project_of, verdict_of, verdicts_of
from support import example

from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.checks.api.checker import TypeChecker

KIT = {
    "lib/kit/__init__.py": """\
import contextlib
import enum

__version__ = "1.0"

class Job:
    def wait(self): ...

class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2

class Engine:
    def __init__(self, size=0, max_retries=0, fp16=False, labels=()): ...
    def start(self) -> Job: ...
    def get_state(self): ...
    def set_speed(self): ...
    def text(self): ...
    @contextlib.contextmanager
    def paused(self):
        yield

def train(config, *, verbose=False): ...
def set_seed(seed): ...
def put(item=0, items=()): ...
def tune(precision=0, **options): ...
""",
    "lib/kit/tools.py": "def polish(): ...\n",
}


@pytest.fixture
def kit(folder):
    return folder.write(KIT)


def found(kit, *blocks):
    return places(verdict_of(kit, *blocks, api=["kit"]))


@pytest.mark.parametrize(
    ("blocks", "wanted"),
    [
        (["x = print(max(1, 2)\ny = 2\n[...]"], ["syntax:2"]),
        (["[...]\nx = max(1, 2\n[...]\ny = 2"], ["syntax:3"]),
        (["x = print(max(1, 2)\n..."], ["syntax:2"]),
        (["x = print(max(1, ...)"], ["syntax:2"]),
        (["def f():\n    x = [1, 2\n    return x\n# ..."], ["syntax:3"]),
        (["a = 1\nsize =\nb = 2"], ["syntax:3"]),
        (["size="], ["syntax:2"]),
        (["print(x)\ny = f(1 2)"], ["syntax:3"]),
        (["@cached\ndef f(a b):\n    kit.Engine(sise=a)"], ["syntax:3", "api:4"]),
        (["if a:\n    pass\nelif a = b:\n    pass\nelse:\n    kit.Engine(sise=a)"], ["syntax:4", "api:7"]),
        (["import kit\nx = f(1 2)\nkit.Engine(sise=x)"], ["syntax:3", "api:4"]),
        (["def f(a b):\n    import kit\n    kit.Engine(sise=a)"], ["syntax:2", "api:4"]),
        (["x = f(1 2)\ny = [1, 2)"], ["syntax:2", "syntax:3"]),
        (["Done in 3 s\nfrom kit import Engine as E\ne = E()", "e.strat()"], ["api:8"]),
        (["import kit\ne = kit.Engine()", "Loading the engine, please wait", "e.fly()"], ["api:11"]),
        (["import kit\ne = kit.Engine()\nwith e.paused:\n    pass"], ["api:4"]),
        (["import kit\nasync def f(e: kit.Engine):\n    async with e.paused:\n        pass"], ["api:4"]),
        (["from kit import Level\nLevel.MEDIUM"], ["api:3"]),
        (["from kit import Engine\nkits = Engine()\nkit.start()"], ["api:4"]),
        (["import contextlb", "with contextlib.nullcontext():\n    pass"], ["name:2"]),
        (["import jsno", "import json\njson.dumps(1)"], ["name:2"]),
        (["import o\nos.getcwd()"], ["name:2"]),
        (["from collections import OrderDict", "OrderedDict()"], ["name:2"]),
        (["from colections import deque\ndeque()", "import collections\ncollections.Counter()"], ["name:2"]),
        (["import kit\nprint(os.getcwd())"], ["undefined:3"]),
        (["import os\nprint(np.zeros(1))"], ["undefined:3"]),
        (["import os\nkit.Engine()"], ["undefined:3"]),
        (["from kit import Engine\nassert isinstance(Engine().start(), Job)"], ["undefined:3"]),
        (["from kit import Engine\nself.engine = Engine()"], ["undefined:3"]),
        (["class A:\n    def f(self): ...", "import kit\nself.engine = kit.Engine()"], ["undefined:8"]),
        (["from kit import Engine\nmotor = Engine()\nkit.start()"], ["api:4"]),
        (["from kit import Engine\nset_seed(1)"], ["undefined:3"]),
        (["retry_policy = make()\nrun(policy)"], ["undefined:3"]),
        (["policy = make()\nrun(retry_policy)"], ["undefined:3"]),
        (["import kit\nif __name__ == '__main__':\n    sys.exit(0)"], ["name:4"]),
    ],
)
def test_a_fault_is_found(kit, blocks, wanted):
    assert found(kit, *blocks) == wanted


@pytest.mark.parametrize(
    "blocks",
    [
        ["run(\n    size=1,\n    [...]"],
        ["run(size=1, ..."],
        ["def setup(...\nsize = 1"],
        ["model = # your own"],
        ["from kit import Engine\ne = Engine()\nprint(e)\nEngine(size=0, state='idle')"],
        ["from kit import Engine\ne = Engine()\ne\nEngine(size=0, job=Job(id=1))"],
        ["from kit import Engine\nprint(Engine())", "Engine(size=0, state='idle')"],
        ["print(model)\nNet(\n  (first): Linear(a=1, b=2)\n)"],
        ["print(model)", "Net(size=3 depth=4)"],
        ["loss = 1\nprint(f'loss = {loss} at step 5')\nloss = 0.3 at step 5"],
        ["print(x)\narray([1 2 3])"],
        ["train(model, data)\ntrain()\ntrain(model, epochs=3)"],
        ["import os\ntrain(os.getcwd())"],
        ["print(os.getcwd())"],
        ["import os\nset_seed(os.getpid(), 2)"],
        ["import os", "import kit\nprint(os.getcwd())"],
        ["import kit\nqueue.put(string.upper())"],
        ["import kit\n...\nprint(os.getcwd())"],
        ["import kit\ndef method(self):\n    self.x = kit.Engine()"],
        ["train_loss = 1\nprint(train_loss, loss)"],
        ["import ujson\nimport json\njson.dumps(1)"],
        ["import kit\ne = kit.Engine()", "e = make(<your> own one)", "e.anything()"],
    ],
)
def test_what_is_no_fault_is_left_alone(kit, blocks):
    assert found(kit, *blocks) == []


@pytest.mark.parametrize(
    ("source", "is_open"),
    [
        ("def patch(target, name):\n    setattr(target, name, 1)\n", False),
        ("class A:\n    def put(self, name):\n        setattr(self, name, 1)\n", False),
        ("class A: ...\nfor name in 'ab':\n    setattr(A, name, 1)\n", False),
        ("def show():\n    return locals(), globals()['show']\n", False),
        ("import sys\ndef add(name):\n    setattr(sys.modules[__name__], name, 1)\n", True),
        ("def add(name):\n    globals()[name] = 1\n", True),
        ("from other import fill, current_module\nfill(current_module())\n", True),
        ("import other\n__all__ = other.__all__\nother.copy_into(globals())\n", True),
        ("def describe():\n    return 'anything'\n", False),
        (
            "import sys\n__all__ = []\nclass Kind:\n    anything = 1\nvars(sys.modules[__name__]).update(vars(Kind))\n",
            True,
        ),
    ],
)
def test_only_what_can_reach_a_modules_names_opens_it(kit, source, is_open):
    kit.write({"lib/kit/env.py": source})
    assert found(kit, "from kit.env import anything") == ["api:2"] * (not is_open)


@pytest.mark.parametrize(
    "top",
    [
        "__all__ = ['Engine']\ndef __getattr__(name):\n    if name not in __all__:\n"
        "        raise AttributeError(name)\n    from . import core\n    return getattr(core, name)\n",
        "from importlib import import_module\n_HOMES = {'Engine': '.core'}\ndef __getattr__(name):\n    try:\n"
        "        home = _HOMES[name]\n    except KeyError:\n        raise AttributeError(name)\n"
        "    return getattr(import_module(home, __name__), name)\n",
        "import sys\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from .core import Engine\nelse:\n"
        "    sys.modules[__name__] = Lazy(__name__, {'core': ['Engine']})\n",
    ],
)
def test_a_name_that_moved_behind_a_lazy_package_is_traced(folder, top):
    tools = "__all__ = ['polish']\ndef polish(): ...\n"
    folder.write({"lib/lazy/__init__.py": top, "lib/lazy/core.py": "class Engine: ...\n", "lib/lazy/tools.py": tools})
    verdict = verdict_of(folder, "from lazy import Engine, polish", "import lazy\nlazy.polish()", api=["lazy"])
    assert [problem.message for problem in verdict.problems] == [
        "lazy has no 'polish'. It may have moved to lazy.tools."
    ] * 2


@pytest.mark.parametrize(
    ("code", "advice", "mend"),
    [
        ("kit.Engine(sise=1)", "Did you mean 'size'?", "kit.Engine(size=1)"),
        ("é = kit.Engine().strat()", "Did you mean 'start'?", "é = kit.Engine().start()"),
        ("kit.Engine(..., maxretries=1)", "Did you mean 'max_retries'?", "kit.Engine(..., max_retries=1)"),
        ("from kit import Engin", "Did you mean 'Engine'?", "from kit import Engine"),
        ("from kit.tols import polish", "Did you mean 'tools'?", "from kit.tools import polish"),
        ("kit.Level.HIHG", "Did you mean 'HIGH'?", "kit.Level.HIGH"),
        ("engine = kit.Engine(); engnie.start()", "Did you mean 'engine'?", "engine = kit.Engine(); engine.start()"),
        ("import jsno; json.dumps(1)", "Spell them alike.", "import json; json.dumps(1)"),
        ("print(os.getcwd())", "Add `import os`.", "import os\nimport kit"),
        ("kit.Engine(retries_max=1)", "Did you mean 'max_retries'?", None),
        ("kit.Engine(label=1)", "Did you mean 'labels'?", None),
        ("kit.Engine().test()", "Did you mean 'text'?", None),
        ("kit.Engine(size=1, sise=1)", "Did you mean 'size'?", None),
        ("kit.put(itemz=1)", "Did you mean 'item'?", None),
        ("kit.tune(precisoin=1)", "Did you mean 'precision'?", None),
        ("from kit import Engin; Engin()", "Did you mean 'Engine'?", None),
        ("modle = 1; print(model)", "Did you mean 'modle'?", None),
        ("kit.Engine().set_state()", "It may have been moved or removed.", None),
        ("kit.Engine().restart()", "It may have been moved or removed.", None),
        ("kit.Engine(fp32=True)", "Use one of: size, max_retries, fp16, labels.", None),
        ("kit.polish()", "It may have moved to kit.tools.", None),
    ],
)
def test_advice_and_mends(kit, code, advice, mend):
    verdict = verdict_of(kit, f"import kit\n{code}", api=["kit"])
    [problem] = (*verdict.problems, *verdict.advice)
    assert (problem.message.partition(". ")[2], mended(problem)) == (advice, mend)
    assert problem.span.code == code
    assert f"'{code[problem.span.start : problem.span.end]}'" in problem.message


def test_a_packages_name_is_no_object_of_its_like_named_class(folder):
    folder.write({"lib/bake/__init__.py": "class Baker:\n    def knead(self): ...\n"})
    [problem] = verdict_of(folder, "bake.knead()", api=["bake"]).problems
    assert problem.message == "bake has no 'knead'. Did you mean 'baker.knead'?"


def test_a_packages_name_may_be_an_object_of_the_class_of_that_name(folder):
    folder.write({"lib/oven/__init__.py": "class Oven:\n    def heat(self): ...\n"})
    assert places(verdict_of(folder, "app = Oven()", "oven.heat()\noven.cool()", api=["oven"])) == ["api:7"]


def test_a_lazy_package_may_build_a_module_from_a_table(folder):
    top = "from .tables import rebuild_module\nold, new = rebuild_module(__name__)\n__all__ = []\n"
    folder.write({"lib/lazy/__init__.py": top, "lib/lazy/tables.py": "OLD = {'execute': {'send': 'app.send'}}\n"})
    assert places(verdict_of(folder, "from lazy.execute import send\nimport lazy.gone", api=["lazy"])) == ["api:3"]


@pytest.mark.parametrize(("use", "mend"), [("Engine()", "from kit import Job\nfrom kit import Engine"), ("1", None)])
def test_an_export_is_not_imported_beside_one_that_may_have_been_meant(kit, use, mend):
    [advice] = verdict_of(kit, f"from kit import Engine\nprint(Job(), {use})", api=["kit"]).advice
    assert mended(advice) == mend


def test_an_example_gets_the_same_mends(kit):
    files = {"examples/a.md": "---\nbefore: a.py\nafter: b.py\n---\n", "examples/a.py": "total = 1\n"}
    kit.write(files | {"examples/b.py": "import kit\ntotal = 1\nkit.Engine(sise=totla)\nos.getcwd()\n"})
    mends = {mended(problem) for problem in problems_of(project_of(kit, ["kit"]))}
    assert mends == {"kit.Engine(size=totla)", "kit.Engine(sise=total)", "import os\nimport kit"}


@pytest.mark.parametrize(
    ("others", "wanted"),
    [
        (["from kit import Engine\nengine = Engine()", "import kit\nengine = kit.Engine(size=2)"], ["api:2"]),
        (["engine = Engine()", "engine = ..."], ["api:2"]),
        (["from kit import Engine\nengine = Engine()", "engine = other()"], []),
        (["from kit import Engine\nengine = Engine()", "for engine in engines: pass"], []),
    ],
)
def test_a_free_name_is_what_all_pages_make_it(kit, others, wanted):
    pages = {"use.md": page("engine.fly()"), **{f"p{at}.md": page(code) for at, code in enumerate(others)}}
    assert places(verdicts_of(kit, pages, ["kit"])[0]) == wanted


def test_an_import_that_the_docs_leave_out_by_habit_is_no_slip(kit):
    pages = {f"p{at}.md": page("import os\nprint(np.zeros(1))") for at in range(3)}
    assert [verdict.advice for verdict in verdicts_of(kit, pages)] == [()] * 3


@pytest.mark.parametrize(
    ("blocks", "checked", "skips"),
    [
        (["x = 1", "import kit\nDone in 3 s\nkit.Engine()"], 1, [(7, "more than code")]),
        (
            ["import kit\ne = kit.Engine(<a> size)", "e.start()", "print(e)"],
            1,
            [(3, "more than code"), (7, "name from")],
        ),
    ],
)
def test_a_block_that_is_partly_checked_is_not_counted(kit, blocks, checked, skips):
    verdict = verdict_of(kit, *blocks, api=["kit"])
    assert (verdict.checked, [skip.location.line for skip in verdict.skipped]) == (checked, [at for at, _ in skips])
    assert all(words in skip.reason for skip, (_, words) in zip(verdict.skipped, skips, strict=True))


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ("type Size = int", (3, 12)),
        ("def first[T](items: list[T]) -> T:\n    return items[0]", (3, 12)),
        ('print(f"{sizes["a"]}")', (3, 12)),
        ('query = t"select {size}"', (3, 14)),
        ("try:\n    pass\nexcept KeyError, OSError:\n    pass", (3, 14)),
    ],
)
def test_newer_syntax_is_skipped_as_such_and_the_rest_is_checked(kit, code, version):
    verdict = verdict_of(kit, f"{code}\nkit.Engine(sise=1)", api=["kit"])
    assert [problem.code for problem in verdict.problems] == ["api"]
    reasons = [f"Python {version[0]}.{version[1]}" in skip.reason for skip in verdict.skipped]
    assert reasons == [True] * (sys.version_info < version)


def test_ignoring_syntax_does_not_make_a_block_checked(kit):
    [verdict] = verdicts_of(kit, {"p.md": "<!-- accelerate-diff: ignore syntax -->\n" + page("x = 1\nf(1 2)")})
    assert (verdict.problems, verdict.checked, [skip.location.line for skip in verdict.skipped]) == ((), 0, [4])


def test_a_fault_beside_newer_syntax_is_still_one(kit):
    assert found(kit, 'print(f"{size}" 2)') == ["syntax:2"]


GOOD = "+ import kit\n+ kit.Engine()"


@pytest.mark.parametrize(
    ("files", "is_marked"),
    [
        ({"a.md": example(GOOD)}, True),
        ({"a.md": example(GOOD, "Run it:\n\n```bash\npython a.py\n```")}, True),
        ({"a.md": example(GOOD, "Then:\n\n```python\nkit.gone()\n```")}, False),
        ({"a.md": example(GOOD, "Then:\n\n```\n>>> kit.gone()\n```")}, False),
        (
            {
                "a.md": example("+ kit.Engine()", base="b"),
                "b.md": example("+ import kit\n+ kit.gone()", ignore=["api"]),
            },
            False,
        ),
    ],
)
def test_the_mark_claims_only_what_passed(kit, files, is_marked):
    project = project_of(kit.write({f"examples/{name}": text for name, text in files.items()}), ["kit"])
    assert problems_of(project) == []
    assert project.verdicts[project.catalog.examples["a"]].checked_against == ("kit 1.0",) * is_marked


@pytest.mark.parametrize(
    ("options", "flags", "says"),
    [
        ("", ["--api", "kti"], "Did you mean 'kit'?"),
        ('api = ["kti"]', [], "Did you mean 'kit'?"),
        ('api = ["kit"]\napi_path = ["lbi"]', [], "Did you mean 'lib'?"),
    ],
)
@pytest.mark.parametrize("subject", [["--blocks", "p.md"], ["examples"]])
def test_a_package_or_folder_that_is_not_there_is_a_problem(kit, subject, options, flags, says):
    files = {"p.md": page("import kit"), "examples/a.md": example(GOOD)}
    kit.write(files | {"pyproject.toml": f"[tool.accelerate-diff]\n{options}\n"})
    [problem] = kit.check(*subject, *flags)["problems"]
    assert says in problem["message"]


def test_an_examples_own_missing_package_is_a_skip_at_its_line(folder):
    report = folder.write({"a.md": example("+ x = 1\n+ import absent", api="absent")}).check("a.md")
    assert (report["problems"], [skip["line"] for skip in report["skipped"]]) == ([], [6])


def test_one_ty_serves_every_build_and_holds_no_old_code(kit):
    memo, checker, others = Memo(), TypeChecker(), set(psutil.Process().children())
    for size in range(5):
        kit.write(
            {"examples/a.md": example(f"+ import kit\n+ kit.Engine(sise={size})" if size % 2 else GOOD + f" # {size}")}
        )
        assert len(problems_of(project_of(kit, ["kit"], memo=memo, checker=checker))) == size % 2
    [ty] = set(psutil.Process().children()) - others
    assert len(list((kit.root / ty.cwd() / "programs").iterdir())) < 5
    checker.close()
    assert not ty.is_running()


@pytest.mark.parametrize(
    ("saved", "is_restarted"),
    [("notes.txt", False), ("other/__init__.py", True), ("other-1.0.dist-info/METADATA", True)],
)
def test_only_an_install_restarts_ty_when_the_project_is_on_the_path(kit, monkeypatch, saved, is_restarted):
    monkeypatch.syspath_prepend(kit.root)
    memo, checker, others = Memo(), TypeChecker(), set(psutil.Process().children())
    started = []
    for files in ({"examples/a.md": example(GOOD)}, {saved: ""}):
        assert not problems_of(project_of(kit.write(files), ["kit"], memo=memo, checker=checker))
        started += set(psutil.Process().children()) - others
    checker.close()
    assert len(set(started)) == 1 + is_restarted
