import pytest
from support import example

KIT = {
    "lib/kit/__init__.py": """\
raise RuntimeError("imported")
from .core import Engine, Turbo, Options, Loose, Table, Bag, Mode, Foreign, Wrapped, start, flexible, rewritten
from .extras import *
from . import lazy
__version__ = "2.4.1"
first, second = 1, 2
""",
    "lib/kit/extras.py": "def extra(a): ...\n",
    "lib/kit/lazy.py": "def __getattr__(name): ...\n",
    "lib/kit/fast.cpython-311-x86_64-linux-gnu.so": "",
    "lib/kit/core.py": """\
import enum
from dataclasses import dataclass, field
from typing import overload
from elsewhere import Base, forward, magic

class Engine:
    def __init__(self, size, *, precision=None):
        self.size = size
    def save(self, path): self.saved = True
    @classmethod
    def load(cls, path): ...
    @staticmethod
    def probe(device): ...
    @property
    def hook(self): ...

class Turbo(Engine): ...

@dataclass
class _Common:
    name: str

@dataclass
class Options(_Common):
    steps: int = 1
    tags: list = field(default_factory=list)

class Loose:
    def __getattr__(self, name): ...

class Table:
    def __init__(self, handler):
        self.__dict__ = self._shared
        names = {int: "counter"}
        name = names[type(handler)]
        setattr(self, name, handler)
    def __getattr__(self, name):
        raise AttributeError(name)

class Bag:
    def __init__(self, **values):
        for key, value in values.items():
            setattr(self, key, value)

class Mode(str, enum.Enum):
    FAST = "fast"

class Foreign(Base): ...

@magic
class Wrapped: ...

def start(a, /, b=1): ...
def flexible(*args, **kwargs): ...
@magic
def rewritten(a): ...
def fields(cls): ...
save = Engine(1).save
@overload
def either(a: int): ...
@overload
def either(a: str, b: int = 0): ...
def either(a, b=0): ...

class Angle:
    def __new__(cls, degrees, unit=None): ...

def unannotated(): return Engine(1)

try:
    from elsewhere import Strategy
except ImportError:
    class Strategy: ...

class Proxy:
    __getattr__ = forward(getattr)
""",
}


def problems(folder, code):
    lines = "\n".join(f"+ {line}" for line in ("import kit", "from kit import *", *code.split("\n")))
    return folder.write({**KIT, "a.md": example(lines)}).check("a.md", "--api", "kit")["problems"]


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("from kit import Engin", "Did you mean 'Engine'?"),
        ("import kit.cor", "Did you mean 'core'?"),
        ("from kit.cor import Engine", "no 'cor'"),
        ("kit.core.Engine(1, precison=2)", "Did you mean 'precision'?"),
        ("Engine()", "needs 'size'"),
        ("Engine(1, 2)", "takes 1 positional"),
        ("Engine(1, size=2)", "both by position and by keyword"),
        ("t = Turbo(1)\nu = t\nu.saves('x')", "Did you mean 'save'?"),
        ("e = Engine(1)\ndef later():\n    e.save()", "needs 'path'"),
        ("for x in range(3):\n    e = Engine(x)\n    e.stop()", "no 'stop'"),
        ("Table(1).countr", "no 'countr'"),
        ("Mode.FATS", "Did you mean 'FAST'?"),
        ("if args.conversion:\n    Engine()", "needs 'size'"),
        ("Engine.load()", "needs 'path'"),
        ("Engine(1).probe()", "needs 'device'"),
        ("Options(steps=2)", "needs 'name'"),
        ("Options('a', step=2)", "Did you mean 'steps'?"),
        ("start(1, a=2)", "no keyword 'a'"),
        ("extra(b=1)", "no keyword 'b'"),
        ("flexible(precisoin=2)", "Did you mean 'precision'?"),
        ("kit.core.Angle()", "needs 'degrees'"),
        ("kit.core.unannotated().svae('x')", "Did you mean 'save'?"),
        ("kit.core.unannotated().tune(precisoin=1)", "Did you mean 'precision'?"),
        ("kit.core.either()", "needs 'a'"),
        ("kit.core.save()", "needs 'path'"),
        ("kit.core.fields()", "needs 'cls'"),
        ("Engine(\n    1,\n    bad=2)", "no keyword 'bad'"),
    ],
)
def test_a_disagreement_is_found_at_its_line(folder, code, says):
    [problem] = problems(folder, code)
    assert (problem["code"], problem["line"]) == ("api", 4 + code.count("\n"))
    assert says in problem["message"]


@pytest.mark.parametrize(
    "code",
    [
        "e = Turbo(1, precision=2)\ne.save(path='x')\nprint(e.size, e.saved, e.hook.anything, e.__class__)",
        "Engine.save(Engine.load('x'), 'y')\nEngine.probe(1)",
        "Table(1).counter\nBag(x=1).x\nMode('fast').value\nMode.FAST.upper()\nMode('fast').upper()",
        "Engine(\n    # ... as above\n    precision=1,\n)",
        "Options('a', tags=[]).steps",
        "Loose().anything()\nForeign(1, x=2).anything\nWrapped(1).anything",
        "kit.core.Proxy().anything\neither = kit.core.either(a=1)",
        "kit.core.Angle(1)\nkit.core.Strategy().filter()",
        "rows = kit.core.unannotated()\nrows['laod'] = 1\nprint(rows.laod, rows.saves)",
        "flexible(1, z=2)\nrewritten(z=2)",
        "kit.lazy.anything\nimport kit.fast\nkit.first",
        "Engine(*args)\nEngine(**options)\nEngine(...)\nEngine(precision=1, ...)",
        "Engine(\n    # ...\n    precision=1,\n    ...\n)",
        "e = Engine(1)\ne = wrap(e)\ne.other()",
        "e = Engine(1)\nif x:\n    e = other()\ne.other()",
        "e = Engine(1)\ndef f(e):\n    e.other()\n[e.other() for e in es]",
        "e = Engine(1)\ne.mine = 1\nprint(e.mine)",
        "try:\n    from kit import Newer\nexcept ImportError:\n    Newer = None",
        "if hasattr(kit, 'newer'):\n    kit.newer()",
    ],
)
def test_what_is_right_or_cannot_be_known_is_silent(folder, code):
    assert problems(folder, code) == []


def test_a_missing_package_is_a_skip_only_where_an_example_names_it(folder):
    folder.write({"a.md": example("+ import absent", api="absent"), "b.md": example("+ import absent")})
    [skipped] = folder.check("a.md")["skipped"]
    assert "absent is not installed" in skipped["reason"]
    assert folder.problems("b.md", "--api", "absent") == ["b.md:1:api"]


def test_an_edited_package_is_read_again(folder):
    assert problems(folder, "extra(1)") == []
    folder.write({"lib/kit/extras.py": "def extra(a, b): ...\n"})
    assert folder.problems("a.md", "--api", "kit") == ["a.md:4:api"]


@pytest.mark.parametrize(("checks", "marked"), [(True, ["good"]), (False, []), (["syntax"], [])])
def test_only_an_example_that_passed_says_so(folder, checks, marked):
    examples = {
        "good": example("+ import kit\n+ kit.start(1)"),
        "bad": example("+ import kit\n+ kit.stop(1)"),
        "broken": example("+ import kit\n+ kit.start(1 2)", ignore=["syntax"]),
        "ignored": example("+ import kit\n+ kit.start(1)", ignore=["api"]),
        "unrelated": example("+ print(1)"),
    }
    folder.write({**KIT, "docs/index.md": "", **{f"examples/{name}.md": text for name, text in examples.items()}})
    folder.configure({"api": ["kit"], "checks": checks}).build(ok=checks is not True)
    marks = folder.page("features/index.html").select(".adiff-checked")
    assert [(mark.parent["data-example"], mark.text) for mark in marks] == [
        (name, "checked against kit 2.4.1") for name in marked
    ]
