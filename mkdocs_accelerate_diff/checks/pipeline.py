"""The one way from programs to problems, for examples and for pages.

What only pages or packages need is imported late, since many builds check neither.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ..caching import Memo
from ..model import ApiName, Location, Problem, ProblemCode, Skipped
from . import syntax
from .api.target import Target
from .blame import blamed
from .context import Context
from .naming import diffs
from .programs import starting_program
from .units import Program, Unit

Check = Callable[[Unit, Context], Iterable[Problem | Skipped]]


def _check_api(unit: Unit, context: Context) -> Iterable[Problem | Skipped]:
    if unit not in context.scripts:
        return ()
    from .api.check import check

    return check(unit, context)


def _check_blocks(unit: Unit, context: Context) -> Iterable[Problem | Skipped]:
    if not context.program.is_page:
        return ()
    from .naming.blocks import check

    return check(unit, context)


# Each with the codes that it can give. A later one sees the problems of those before it.
CHECKS: tuple[tuple[Check, set[ProblemCode]], ...] = (
    (syntax.check, {"syntax"}),
    (_check_api, {"api", "deprecated"}),
    (diffs.check, {"name"}),
    (_check_blocks, {"name", "undefined"}),
)


class Outcome(NamedTuple):
    problems: tuple[Problem, ...] = ()
    """With the advice."""
    skipped: tuple[Skipped, ...] = ()
    partly_checked: int = 0
    """How many units hold a skip."""
    is_sound: bool = True
    """Whether all the Python parses and no line of it is at fault, even one whose fault is excused."""
    used: tuple[str, ...] = ()
    """The packages, with their versions, of which an example was seen to use a name."""
    names: tuple[ApiName, ...] = ()


def contexts_of(subjects: Iterable[Sequence[Program]], targets: Iterable[Target], memo: Memo) -> list[list[Context]]:
    """For many examples or pages at once, since each new script has ty go over its work again."""
    pairs = list(zip(subjects, targets, strict=True))
    if not any(target.packages for _, target in pairs):
        return [[Context(one, target, memo, {}) for one in own] for own, target in pairs]
    from .api.scripts import diagnose, scripts_of

    contexts = [[Context(one, target, memo, scripts_of(one, target, memo)) for one in own] for own, target in pairs]
    every = (context for own in contexts for context in own)
    diagnose(script for one in every for unit in one.program.units if (script := one.scripts.get(unit)))
    return contexts


def judge(contexts: Sequence[Context]) -> Outcome:
    """For the programs of one example or page."""
    problems: list[Problem] = []
    skipped: dict[Unit, list[Skipped]] = {}
    names: list[ApiName] = []
    used: set[str] = set()
    is_sound = True
    for context in contexts:
        program, target = context.program, context.target
        for unit, found in _run(context).items():
            faults = [entry for entry in found if isinstance(entry, Problem) and _is_in_view(entry.location, unit)]
            problems += _placed(faults, unit, context)
            if skips := [entry for entry in found if isinstance(entry, Skipped)] or _unread(unit, found):
                skipped[unit] = skips
            if not program.is_page and target.packages:
                is_sound &= not unit.gaps and all(fault.code == "deprecated" for fault in faults)
            if not program.is_page and (script := context.scripts.get(unit)):
                from .api.mentions import mentions_in, names_in, packages_in

                mentions = mentions_in(script)
                names += names_in(script, mentions)
                used |= packages_in(script, mentions)
    versions = (
        tuple(contexts[0].target.version_of(name) for name in contexts[0].target.names if name in used) if used else ()
    )
    every_skip = tuple(skip for skips in skipped.values() for skip in skips)
    return Outcome(tuple(problems), every_skip, len(skipped), is_sound, versions, tuple(names))


def _run(context: Context) -> dict[Unit, list[Problem | Skipped]]:
    found: dict[Unit, list[Problem | Skipped]] = {unit: [] for unit in context.program.units}
    for check, codes in CHECKS:
        for unit, own in found.items():
            for entry in check(unit, context) if codes & unit.codes else ():
                if isinstance(entry, Skipped):
                    own.append(entry)
                elif entry.code in unit.codes and entry.location not in unit.failing:
                    own.append(entry)
                    context.problems.append(entry)
    return found


def _unread(unit: Unit, found: Sequence[Problem | Skipped]) -> list[Skipped]:
    """Where `syntax` has said nothing of a gap, as when a comment silences it, the other checks still missed that."""
    is_explained = any(isinstance(entry, Problem) and entry.code == "syntax" for entry in found)
    # A page's diff fence is told of where it is checked as an example.
    is_told_elsewhere = unit.is_code and not unit.diff
    if is_explained or is_told_elsewhere or not unit.codes - {"syntax"} or not unit.gaps:
        return []
    where = unit.lines[unit.gaps[0].fault.at].origin
    return [] if where in unit.failing else [Skipped(where, "a statement that does not parse was not checked")]


def _is_in_view(location: Location, unit: Unit) -> bool:
    return unit.shown is None or location in unit.shown


def _placed(problems: Sequence[Problem], unit: Unit, context: Context) -> Sequence[Problem]:
    if not (problems and unit.diff and context.program.example):
        return problems
    return blamed(context.program.example, unit.diff, problems, partial(_faults_in_base, unit, context))


def _faults_in_base(unit: Unit, context: Context) -> set[tuple[Location, ProblemCode]]:
    # What the starting code leaves undefined is taken as given, so it has no faults of that kind.
    program = starting_program(context.program, unit.codes - {"name", "undefined"})
    [[start]] = contexts_of([[program]], [context.target], context.memo)
    _run(start)
    return {(problem.location, problem.code) for problem in start.problems}
