"""An example's code as the checks see it: one program for each diff, with what runs before it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..diff.net import histories
from ..model import Diff, Example, File, Line, Problem
from ..syntax import python
from .modules import is_module


@dataclass(frozen=True, eq=False)
class Program:
    example: Example
    shown: Diff
    given: tuple[Sequence[Line], ...]
    """The setup, and for a fragment the site's prelude."""
    pieces: tuple[Sequence[Line], ...]
    """The earlier pieces of its script."""
    others: tuple[File, ...]
    """The step's other Python files, which it can only import."""

    @property
    def earlier(self) -> tuple[Sequence[Line], ...]:
        """What runs before it in the same namespace."""
        return (*self.given, *self.pieces)

    @property
    def diff(self) -> Diff:
        """A selection is judged within its whole file, which holds its imports."""
        return self.shown.selected_from or self.shown

    @cached_property
    def lines(self) -> list[Line]:
        """The resulting code. Each line's origin says where to edit it."""
        return self.diff.after

    @cached_property
    def parsed(self) -> python.Parsed | python.Unparsable:
        return python.parse_result(self.diff)

    def in_view(self, problems: Iterable[Problem]) -> list[Problem]:
        """Without those that lie outside the selection."""
        shown = {line.origin for line in self.shown.after} if self.shown.selected_from else None
        return [problem for problem in problems if shown is None or problem.location in shown]


def programs_of(example: Example, prelude: Sequence[Line] = ()) -> list[Program]:
    changes = [change for change in example.step.changes if change.after and change.diff.lines]
    history_of = {change.diff: history for history in histories(changes) for change in history}
    programs = []
    for at, (diff, _, _) in enumerate(changes):
        pieces = [
            (other.selected_from or other).after
            for other, _, _ in changes[:at]
            if other.language == "python" and history_of[other] is not history_of[diff] and _share_a_script(diff, other)
        ]
        others = [file for file in example.step.after if is_module(file) and not _share_a_script(diff, file.made_by)]
        given = filter(None, (prelude if (diff.selected_from or diff).extent != "whole" else (), example.setup))
        programs.append(Program(example, diff, tuple(given), tuple(pieces), tuple(others)))
    return programs


def _share_a_script(diff: Diff, other: Diff) -> bool:
    """A diff that names no module continues the code above it."""
    return diff.name == other.name or not (is_module(diff) and is_module(other))
