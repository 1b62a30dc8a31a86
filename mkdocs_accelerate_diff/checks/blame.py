"""Moving a fault in an example's result to the line that its author edits."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..model import Diff, Example, Kind, Line, Location, Problem, ProblemCode


class LineFault(NamedTuple):
    line: Line
    message: str


def blame(
    example: Example,
    diff: Diff,
    code: ProblemCode,
    faults: Sequence[LineFault],
    in_base: Callable[[], Sequence[LineFault]],
) -> list[Problem]:
    """For faults that have no span."""
    problems = [Problem(line.origin, code, message) for line, message in faults]
    return blamed(example, diff, problems, lambda: {(line.origin, code) for line, _ in in_base()})


def blamed(
    example: Example,
    diff: Diff,
    problems: Sequence[Problem],
    in_base: Callable[[], Collection[tuple[Location, ProblemCode]]],
) -> list[Problem]:
    """A fault that the base already has is the base's. One that the change causes there is this example's."""
    lines = (
        {line.origin: line for line in diff.after if line.kind is not Kind.ADDED}
        if problems and diff.reading.based
        else {}
    )
    old = in_base() if any(problem.location in lines for problem in problems) else ()
    excused = {code for base in example.ancestors() if isinstance(base, Example) for code in base.ignore} if old else ()
    result = []
    for problem in problems:
        line = lines.get(problem.location)
        if line and (line.origin, problem.code) not in old:
            detail = "" if line.echo else f" This is at `{line.text.strip()}` in the base."
            span = problem.span if line.echo else None
            result.append(Problem(line.echo or _cause(diff, line), problem.code, problem.message + detail, span))
        elif not line or problem.code not in excused:
            result.append(problem)
    return result


def _cause(diff: Diff, victim: Line) -> Location:
    """The change that most likely broke a line of the base: the nearest above it."""
    at = diff.lines.index(victim)
    for line in (*reversed(diff.lines[:at]), *diff.lines[at:]):
        if line.kind is Kind.ADDED:
            return line.origin
        if line.kind is not Kind.SAME and line.echo:
            return line.echo
    return diff.location
