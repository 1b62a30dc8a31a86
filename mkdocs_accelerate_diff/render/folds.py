"""Which of a diff's lines are folded away."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..model import Kind, Line

_CONTEXT = 3
_SHORTEST_FOLD = 4


class Run(NamedTuple):
    start: int
    end: int
    is_hidden: bool

    @property
    def size(self) -> int:
        return self.end - self.start


class Section(NamedTuple):
    """A fold may hold hidden changes, so that a quiet stretch of a file is one row however many it has."""

    runs: list[Run]
    is_folded: bool

    def size(self, *, hidden: bool) -> int:
        return sum(run.size for run in self.runs if run.is_hidden == hidden)

    @property
    def rows(self) -> int:
        return 1 if self.is_folded else sum(1 if run.is_hidden else run.size for run in self.runs)


def sections(lines: Sequence[Line], context: int | None, noted: Collection[int]) -> Iterator[Section]:
    """The lines whose indexes are in `noted` are never folded."""
    keep, shortest = (_CONTEXT, _SHORTEST_FOLD) if context is None else (context, 2)
    hidden = [line.hidden and at not in noted for at, line in enumerate(lines)]
    quiet = [hidden[at] or (line.kind is Kind.SAME and at not in noted) for at, line in enumerate(lines)]
    shown_from = 0
    for start, end, is_quiet in _runs(quiet, 0, len(lines)):
        first, last = start + keep * (start > 0), end - keep * (end < len(lines))
        if not is_quiet or first >= last:
            continue
        # A hidden run is never cut in two.
        while first > start and hidden[first - 1] and hidden[first]:
            first -= 1
        while last < end and hidden[last - 1] and hidden[last]:
            last += 1
        if shortest <= hidden[first:last].count(False) < len(lines):
            if first > shown_from:
                yield Section(_runs(hidden, shown_from, first), False)
            yield Section(_runs(hidden, first, last), True)
            shown_from = last
    if shown_from < len(lines):
        yield Section(_runs(hidden, shown_from, len(lines)), False)


def _runs(flags: list[bool], start: int, end: int) -> list[Run]:
    runs = []
    for flag, group in groupby(flags[start:end]):
        runs.append(Run(start, start := start + len(list(group)), flag))
    return runs
