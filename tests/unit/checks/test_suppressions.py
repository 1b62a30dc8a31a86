"""Each suppression has right code that is reported without it, and each lookup a fault that is missed without it."""

import pytest
from checking import verdict_of

from mkdocs_accelerate_diff.checks.api import check

KIT = {
    "lib/kit/__init__.py": """\
from dataclasses import dataclass
from typing import overload
from elsewhere import register

class Job:
    def wait(self, seconds): ...

class Retry(Job):
    def again(self): ...

class Engine:
    def __init__(self, size=0): ...
    def start(self) -> Job: ...

class Bag:
    def __init__(self, **values):
        self.__dict__.update(values)

class Guarded:
    def __getattr__(self, name):
        raise AttributeError(name)

@register
class Plugin:
    def __init__(self): ...

@dataclass
class Base:
    depth: int = 1

@dataclass
class Derived(Base):
    depth: int

try:
    from json import loads as parse
except ImportError:
    def parse(): ...

@overload
def load(task: str, path: str = ""): ...
@overload
def load(task: int, path: str = ""): ...
def load(task=None, path=""): ...

def train(config): ...
def tune(precision=0, **options): ...
""",
    "lib/kit/lazy.py": """\
_HOMES = {"Engine": "kit"}
def __getattr__(name):
    if name in _HOMES:
        return getattr(__import__(_HOMES[name]), name)
    raise AttributeError(name)
""",
    "lib/kit/maths.py": "def mean(a, axis=0): ...\n",
    "lib/kit/maths.pyi": "def mean(a: int) -> int: ...\n",
}
RIGHT = [
    ("guarded", "import kit\ntry:\n    kit.newer()\nexcept AttributeError:\n    pass"),
    ("guarded", "try:\n    from kit import Newer\nexcept* ImportError:\n    pass"),
    ("abridged", "import kit\nkit.train(\n    # ...\n)"),
    ("set_by_the_docs", "import kit\ne = kit.Engine()\ndef tag():\n    e.mine = 1\ndef show():\n    print(e.mine)"),
    ("in_the_source", "from kit.maths import mean\nmean(1, axis=0)"),
    ("in_a_table_of_names", "from kit.lazy import Engine"),
    ("narrow_overloads", "import kit\nkit.load(path='a')"),
    ("inherited_default", "import kit\nkit.Derived()"),
    ("called_on_its_class", "import kit\nkit.Job.wait(seconds=1)"),
    ("printed", "from kit import Engine\nprint(Engine())\nEngine(size=0, state='idle')"),
    ("namesake", "Job.CREATED"),
    ("passed_on", "import kit\nkit.tune(colour=1)"),
    ("readers_own_function", "train(model, data, epochs=3)"),
    ("made_at_run_time", "import kit\nkit.Bag(colour=1).colour"),
    ("wrapped", "import kit\nkit.Plugin(name='a')"),
    ("several_definitions", "import kit\nkit.parse('1')"),
    ("maybe_a_subclass", "import kit\nkit.Engine().start().again()"),
]
HIDDEN = [
    ("lazy_imports", "from kit.lazy import Motor"),
    ("hidden_attributes", "import kit\ng = kit.Guarded()\ng.colour"),
    ("passed_on_keywords", "import kit\nkit.tune(precisoin=1)"),
]


def count(folder, code):
    return len(verdict_of(folder.write(KIT), code, api=["kit"]).problems)


def leave_out(monkeypatch, name):
    for table in ("SUPPRESSIONS", "DOUBTS", "SOURCES"):
        monkeypatch.setattr(check, table, [rule for rule in getattr(check, table) if rule.__name__ != name])


@pytest.mark.parametrize(("name", "code"), RIGHT)
def test_right_code_is_reported_without_its_suppression(folder, monkeypatch, name, code):
    assert count(folder, code) == 0
    leave_out(monkeypatch, name)
    assert count(folder, code) > 0


@pytest.mark.parametrize(("name", "code"), HIDDEN)
def test_a_fault_is_missed_without_its_lookup(folder, monkeypatch, name, code):
    assert count(folder, code) > 0
    leave_out(monkeypatch, name)
    assert count(folder, code) == 0


def test_each_has_a_case():
    rules = (*check.SUPPRESSIONS, *check.DOUBTS, *check.SOURCES[1:])
    assert {rule.__name__ for rule in rules} == {name for name, _ in RIGHT + HIDDEN}
