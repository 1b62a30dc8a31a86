"""Which values ty is asked about."""

from pathlib import Path

import pytest

from mkdocs_accelerate_diff.checks.api.reach import Reach
from mkdocs_accelerate_diff.files import code_lines
from mkdocs_accelerate_diff.model import Location
from mkdocs_accelerate_diff.syntax import python


def reaches_x(code):
    parsed = python.parse(code_lines(f"from kit import Engine\n{code}\nx\n", Location(Path("a.py"))))
    return Reach(parsed, {"earlier"}).includes(parsed.tree.body[-1].value)


@pytest.mark.parametrize(
    "code",
    [
        "x = Engine().part[0]",
        "x = earlier.part",
        "x = b\nb = a\na = Engine()",
        "a, (x, c) = (\n    1,\n    Engine().pair(),\n)",
        "x = next(iter([Engine()]))",
        "x = {}.get('a', Engine())",
        "x = []\nx.append(Engine())",
        "x = {}\nx['a'] = Engine()",
        "x = []\nx += [Engine()]",
        "x: Engine = made()",
        "print(x := Engine())",
        "for x in Engine(): pass",
        "[1 for x in Engine()]",
        "with Engine() as x: pass",
        "try: pass\nexcept Engine as x: pass",
        "def f(x: Engine): pass",
        "def f(a, x=Engine()): pass",
        "def f(x):\n    assert isinstance(x, Engine)",
        "def f(x):\n    isinstance(x, Engine) and x.go()",
        "def f(x):\n    match x:\n        case Engine(): pass",
        "class Mine(Engine):\n    def f(x): pass",
        "def make(): return Engine()\nx = make()",
        "import copy\nx = copy.copy(Engine())",
        "same = lambda a: a\nx = same(Engine())",
    ],
)
def test_a_value_that_may_come_from_a_package(code):
    assert reaches_x(code)


@pytest.mark.parametrize(
    "code",
    [
        "def f(x): pass",
        "x = [1, 2]",
        "x = len(Engine())",
        "x = readers_own(Engine())",
        "def f(model):\n    x = model.forward(Engine())",
        "def f(batches):\n    for x in batches:\n        Engine().take(x)",
    ],
)
def test_a_value_that_cannot(code):
    assert not reaches_x(code)
