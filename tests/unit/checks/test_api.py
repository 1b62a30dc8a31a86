import pytest
from api_kit import KIT
from support import example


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
