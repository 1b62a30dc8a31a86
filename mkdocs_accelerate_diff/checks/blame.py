"""Turning what a check finds in a result into a problem at the line that its author edits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model import Code, Diff, Example, Kind, Line, Location, Problem


class Finding(NamedTuple):
    line: Line
    message: str


def blame(
    example: Example, diff: Diff, code: Code, findings: Sequence[Finding], in_base: Callable[[], Sequence[Finding]]
) -> list[Problem]:
    """A fault that the base already has is the base's. One that the change causes there is this example's."""
    problems = []
    inherited = {finding for finding in findings if diff.based and finding.line.kind is not Kind.ADDED}
    faulty_in_base = {finding.line.origin for finding in in_base()} if inherited else set()
    excused = any(isinstance(base, Example) and code in base.ignore for base in example.ancestors())
    for finding in findings:
        line, message = finding
        if finding not in inherited:
            problems.append(Problem(line.origin, code, message))
        elif line.origin not in faulty_in_base:
            detail = "" if line.echo else f" This is at `{line.text.strip()}` in the base."
            problems.append(Problem(line.echo or _cause(diff, line), code, message + detail))
        elif not excused:
            problems.append(Problem(line.origin, code, message))
    return problems


def _cause(diff: Diff, victim: Line) -> Location:
    """The change that most likely broke a line of the base: the nearest above it."""
    at = diff.lines.index(victim)
    for line in (*reversed(diff.lines[:at]), *diff.lines[at:]):
        if line.kind is Kind.ADDED:
            return line.origin
        if line.kind is not Kind.SAME and line.echo:
            return line.echo
    return diff.location
