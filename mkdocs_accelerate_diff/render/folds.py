"""Which of a diff's lines are folded away."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..diff.words import counterparts
from ..model import Kind, Line

_CONTEXT = 3
_SHORTEST_FOLD = 4
_SHORTEST_FOLD_OF_CHANGES = 6


class Stretch(NamedTuple):
    """Consecutive lines that are all hidden, or all not."""

    start: int
    end: int
    is_hidden: bool
    uncounted: int = 0
    """How many of its lines no label counts."""

    @property
    def size(self) -> int:
        return self.end - self.start - self.uncounted

    @property
    def rows(self) -> int:
        return min(self.size, 1) if self.is_hidden else self.size


class Section(NamedTuple):
    """A fold may hold hidden changes, so that a quiet stretch of a file is one row however many it has."""

    stretches: list[Stretch]
    is_folded: bool
    kind: Kind = Kind.SAME
    """That of a fold's lines, apart from the hidden ones."""

    def size(self, *, hidden: bool) -> int:
        return sum(stretch.size for stretch in self.stretches if stretch.is_hidden == hidden)

    @property
    def rows(self) -> int:
        return 1 if self.is_folded else sum(stretch.rows for stretch in self.stretches)


def sections(
    lines: Sequence[Line], context: int | None, noted: Collection[int], shortens: bool = False
) -> Iterator[Section]:
    """The lines, cut into folded and open sections. Those whose indexes are in `noted` are never folded.

    `shortens` also folds the middle of each long run of removed or re-indented lines.
    """
    keep, shortest = (_CONTEXT, _SHORTEST_FOLD) if context is None else (context, 2)
    hidden = [line.hidden and at not in noted for at, line in enumerate(lines)]
    for at in _gaps_below_hidden_parts(lines, hidden):
        hidden[at] = True

    def stretches(start: int, end: int) -> list[Stretch]:
        return [Stretch(a, b, flag, _uncounted(lines[a:b]) if flag else 0) for a, b, flag in _spans(hidden, start, end)]

    quiet = [hidden[at] or (line.kind is Kind.SAME and at not in noted) for at, line in enumerate(lines)]
    long_runs = _long_runs(lines, max(keep, _CONTEXT), noted) if shortens else ()
    folds = [Section([Stretch(start, end, False)], True, lines[start].kind) for start, end in long_runs]
    for start, end, is_quiet in _spans(quiet, 0, len(lines)):
        first, last = start + keep * (start > 0), end - keep * (end < len(lines))
        if not is_quiet or first >= last:
            continue
        # A hidden stretch is never cut in two.
        while first > start and hidden[first - 1] and hidden[first]:
            first -= 1
        while last < end and hidden[last - 1] and hidden[last]:
            last += 1
        fold = Section(stretches(first, last), True)
        if sum(stretch.rows for stretch in fold.stretches) >= shortest and fold.size(hidden=False) < len(lines):
            folds.append(fold)
    shown_from = 0
    for fold in sorted(folds):
        if fold.stretches[0].start > shown_from:
            yield Section(stretches(shown_from, fold.stretches[0].start), False)
        yield fold
        shown_from = fold.stretches[-1].end
    if shown_from < len(lines):
        yield Section(stretches(shown_from, len(lines)), False)


def _long_runs(lines: Sequence[Line], keep: int, noted: Collection[int]) -> Iterator[tuple[int, int]]:
    """Where the middle of each long run starts and ends. A line that an added one is an edit of stays in view."""
    shortest = 2 * keep + _SHORTEST_FOLD_OF_CHANGES
    kinds = [line.kind for line in lines]
    for kind in (Kind.REMOVED, Kind.REINDENTED):
        if kinds.count(kind) < shortest:
            continue
        # A blank line has no indentation to change, and does not end a re-indented block.
        in_run = [
            (line.kind is kind or (kind is Kind.REINDENTED and line.kind is Kind.SAME and not line.text))
            and not (line.hidden or at in noted)
            for at, line in enumerate(lines)
        ]
        for run in _long_spans(in_run, 0, len(lines), shortest):
            for at in _edited(lines, *run) if kind is Kind.REMOVED else ():
                in_run[at] = False
            yield from ((start + keep, end - keep) for start, end in _long_spans(in_run, *run, shortest))


def _edited(lines: Sequence[Line], start: int, end: int) -> list[int]:
    """The removed lines that have a counterpart, in the block of changes around this span. Pairing a file is slow."""
    while start and lines[start - 1].kind in (Kind.ADDED, Kind.REMOVED):
        start -= 1
    while end < len(lines) and lines[end].kind in (Kind.ADDED, Kind.REMOVED):
        end += 1
    return [start + at for at in counterparts(lines[start:end]).values()]


def _long_spans(flags: list[bool], start: int, end: int, shortest: int) -> list[tuple[int, int]]:
    return [(first, last) for first, last, flag in _spans(flags, start, end) if flag and last - first >= shortest]


def _uncounted(hidden: Sequence[Line]) -> int:
    """How many of these hidden lines are unchanged. If all are blank, none counts: a label would stand out more."""
    if any(line.text.strip() for line in hidden):
        return sum(line.kind is Kind.SAME for line in hidden)
    return len(hidden)


def _gaps_below_hidden_parts(lines: Sequence[Line], hidden: list[bool]) -> list[int]:
    """The index of each `...` that ends a part of which nothing is shown."""
    gaps = [at for at, line in enumerate(lines) if line.resume]
    return [
        gap for above, gap in zip([-1, *gaps], gaps, strict=False) if gap > above + 1 and all(hidden[above + 1 : gap])
    ]


def _spans(flags: list[bool], start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    for flag, group in groupby(flags[start:end]):
        yield start, (start := start + len(list(group))), flag
