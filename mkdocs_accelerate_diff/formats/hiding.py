"""Marking the changes that are real but are not the lesson, so that pages fold them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from ..diff.words import counterparts
from ..model import Diff, Hiding, Kind, Line, Location, before_side
from ..syntax.openers import PROSE
from ..syntax.outline import Outline
from .comments import is_credit
from .imports import imports_only_for
from .tails import is_lone_mark, with_tails_apart


def hide(diff: Diff, hiding: Hiding) -> Diff:
    """Returns the diff with `hidden` set on the lines to fold. Only the author's own patterns can hide every change."""
    if not any(hiding):
        return diff
    is_tidied = hiding.blanks and diff.language not in PROSE
    diff = with_tails_apart(diff) if is_tidied and not diff.reading.typed else diff
    lines = diff.lines
    changed = {row for row, line in enumerate(lines) if line.kind is not Kind.SAME}
    sides = _SideRows(diff, Kind.ADDED), _SideRows(diff, Kind.REMOVED)
    hidden = _with_blanks_beside(_matching(diff, sides, hiding.patterns) & changed, lines)
    opening = _with_blanks_beside(set(_changed_passages(lines, hiding.opening)), lines)
    blanks = set(_lone_blanks(lines, sides)) if is_tidied else set()
    marks = {row for row in changed if is_lone_mark(lines[row].text)} if is_tidied else set()
    for more in (opening, blanks, marks):
        if changed - hidden - more:
            hidden |= more
    if not hidden:
        return diff
    marked = (line._replace(hidden=True) if row in hidden else line for row, line in enumerate(lines))
    return replace(diff, lines=tuple(marked))


class _SideRows:
    """One side of a diff. `at` counts the lines of that side, and `row` those of the diff."""

    def __init__(self, diff: Diff, other_kind: Kind) -> None:
        self.diff, self.other_kind = diff, other_kind

    @cached_property
    def rows(self) -> list[int]:
        return [row for row, line in enumerate(self.diff.lines) if line.kind is not self.other_kind]

    @cached_property
    def places(self) -> dict[int, int]:
        return {row: at for at, row in enumerate(self.rows)}

    @cached_property
    def outline(self) -> Outline:
        lines = before_side(self.diff.lines) if self.other_kind is Kind.ADDED else self.diff.after
        return Outline([line.text for line in lines], self.diff.language, self.diff.extent == "whole")

    def is_on_both_sides(self, at: int) -> bool:
        return self.diff.lines[self.rows[at]].kind in (Kind.SAME, Kind.REINDENTED)

    def rows_to_fold(self, row: int, is_marker: bool) -> list[int]:
        """The rows of the comment block or the statement that holds `row`."""
        at = self.places[row]
        if self.outline.is_comment(at):
            span: Sequence[int] = [at] if is_marker else self.outline.comment_block(at)
        else:
            span = self._statement(at)
        return [self.rows[own] for own in span]

    def _statement(self, at: int) -> Sequence[int]:
        """Returns all the lines of a statement that comes or goes.

        Of an edited statement it returns only the line at `at`, since the other changes may be the lesson.
        """
        outline = self.outline
        start = outline.start_of_statement(at)
        end = max(outline.end_of_statement_from(start), at + 1)
        # A bare bracket or `else:` may match a line of the other side by chance.
        kept = [own for own in range(start, end) if self.is_on_both_sides(own) and _says_much(outline.texts[own])]
        if not kept:
            return range(self._start_of_own_comment(start, end), end)
        own_end = outline.end_of_brackets(at)
        is_new_wrapper = all(self.diff.lines[self.rows[own]].kind is Kind.REINDENTED for own in kept) and kept[0] > at
        if is_new_wrapper:
            return [*range(start, kept[0] if own_end > kept[0] else own_end), *kept]
        return [at] if any(at < own < own_end for own in kept) else range(at, own_end)

    def _start_of_own_comment(self, start: int, end: int) -> int:
        """Where the comment directly above the statement starts, unless it also heads new code below the statement."""
        outline = self.outline
        if not (start and outline.is_comment(start - 1)):
            return start
        is_code_below = end < len(self.rows) and outline.code(end) and outline.depth(end) == outline.depth(start)
        return start if is_code_below and not self.is_on_both_sides(end) else outline.comment_block(start - 1).start


def _says_much(text: str) -> bool:
    return text.strip(" \t()[]{},;:") not in ("", "else", "try", "end", "fi", "done", "pass")


def _matching(diff: Diff, sides: tuple[_SideRows, _SideRows], patterns: Sequence[str]) -> set[int]:
    """The rows that the patterns fold: each match's statement, the line that it replaces, and its own imports."""
    matches = [
        (row, _is_marker(found))
        for row, line in enumerate(diff.lines if patterns else ())
        if line.kind is not Kind.SAME
        for pattern in patterns
        if (found := re.search(pattern, line.text))
    ]
    if not matches:
        return set()
    old, new = sides
    replaced = counterparts(diff.lines)
    rows: set[int] = set()
    for row, is_marker in matches:
        side, other = (old, new) if diff.lines[row].kind is Kind.REMOVED else (new, old)
        rows.update(side.rows_to_fold(row, is_marker))
        # Left alone, the old form of a hidden line would read as a deletion. New code is never hidden on a likeness.
        if side is new and row in replaced and not is_marker:
            rows.update(other.rows_to_fold(replaced[row], is_marker=True))
    if diff.language == "python":
        unseen = {at for at, row in enumerate(new.rows) if row in rows and not new.is_on_both_sides(at)}
        added = (span for span in imports_only_for(diff.after, unseen) if not any(map(new.is_on_both_sides, span)))
        rows.update(new.rows[at] for span in added if new.rows[span.start] not in replaced for at in span)
    return rows


def _is_marker(match: re.Match[str]) -> bool:
    """Whether the match has all the words of its line, as in `# New code #`. A comment below that is not part of it."""
    rest = match.string[: match.start()] + match.string[match.end() :]
    return not re.search(r"\w", rest) and not is_credit(match[0])


def _changed_passages(lines: Sequence[Line], opening: frozenset[Location]) -> Iterator[int]:
    """All rows of each description or licence that has a change, so that no bare quotes or rules are left in view."""
    for is_opening, group in groupby(range(len(lines)), lambda row: lines[row].origin in opening):
        run = list(group)
        if is_opening and any(lines[row].kind is not Kind.SAME for row in run):
            yield from run


def _with_blanks_beside(rows: set[int], lines: Sequence[Line]) -> set[int]:
    """`rows`, and the changed blank lines that touch them."""
    result = set(rows)
    for row in rows:
        for step in (-1, 1):
            other = row + step
            while 0 <= other < len(lines) and other not in rows and _is_changed_blank(lines[other]):
                result.add(other)
                other += step
    return result


def _is_changed_blank(line: Line) -> bool:
    return line.kind is not Kind.SAME and not line.text.strip()


def _lone_blanks(lines: Sequence[Line], sides: tuple[_SideRows, _SideRows]) -> Iterator[int]:
    """The rows of each run of changes that holds only blank lines. In a string, a blank line is content."""
    for is_same, group in groupby(range(len(lines)), lambda row: lines[row].kind is Kind.SAME):
        run = list(group)
        if not is_same and all(_is_changed_blank(lines[row]) for row in run):
            side = sides[lines[run[0]].kind is not Kind.REMOVED]
            yield from () if side.outline.in_string(side.places[run[0]]) else run
