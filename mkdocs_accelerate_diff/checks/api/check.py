"""`api` and `deprecated`: ty's diagnostics about the packages, less the suppressions."""

import ast
from collections.abc import Iterator

from ...model import Problem, Skipped
from ..context import Context
from ..units import Spot, Unit
from .advice import advice_on, mend_of
from .library import Place
from .lookups import hidden_attributes, lazy_imports, passed_on_keywords
from .scripts import TyScript
from .suppressions import DOUBTS, SUPPRESSIONS, is_guarded
from .suspects import Suspect, from_diagnostics

SOURCES = (from_diagnostics, lazy_imports, hidden_attributes, passed_on_keywords)


def check(unit: Unit, context: Context) -> Iterator[Problem | Skipped]:
    script = context.scripts[unit]
    for use in [name for name in script.parsed.reads if name.id in script.forgotten and _is_looked_into(name, script)][
        :1
    ]:
        yield Skipped(unit.line_at(use.lineno).origin, "api: a block uses a name from a statement that does not parse")
    if not script.path.name:
        return
    suspects: dict[Spot, Suspect] = {}
    for suspect in (suspect for source in SOURCES for suspect in source(script)):
        suspects.setdefault(suspect.spot, suspect)
    for spot, suspect in sorted(suspects.items()):
        is_doubted = any(doubt(suspect) for doubt in DOUBTS)
        if (is_doubted and not suspect.is_slip) or any(suppression(suspect) for suppression in SUPPRESSIONS):
            continue
        yield unit.problem(
            spot, "api", f"{suspect.claim}. {advice_on(suspect)}", None if is_doubted else mend_of(suspect)
        )
    yield from _deprecations(script)


def _is_looked_into(name: ast.Name, script: TyScript) -> bool:
    """A value that is only handed on has nothing to check."""
    parsed = script.parsed
    return any(use.value is name for use in parsed.every(ast.Attribute)) or any(
        c.func is name for c in parsed.every(ast.Call)
    )


def _deprecations(script: TyScript) -> Iterator[Problem]:
    """Once for each name, where the code first has it."""
    seen = set()
    for _, (line, start), (last, end), message in sorted(
        said for said in script.diagnostics if said.rule == "deprecated"
    ):
        word = (
            script.parsed.rows[last - 1].text.encode()[start if line == last else 0 : end].decode().rpartition(".")[2]
        )
        [places] = script.library.definitions([Place(script.path, (last, end - 1))])
        if word not in seen and any(map(script.target.package_at, places)) and not is_guarded(script, last):
            seen.add(word)
            reason = " ".join(message.partition(" is deprecated")[2].lstrip(":").split())
            spot = Spot(last, end - len(word.encode()), end)
            yield script.unit.problem(spot, "deprecated", f"'{word}' is deprecated. {reason}".strip())
