"""Giving a Python fragment the enclosing blocks and the bodies that it leaves out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model import is_elision
from .masking import IN_STRING, bracket_balance, depth_of, mask

_OPENS_WITH = {"else": "if _:", "elif": "if _:", "except": "try:", "finally": "try:"}


class CompletedLine(NamedTuple):
    """A line that is given to the parser: the author's, or one that completes the fragment."""

    text: str
    source: int
    """The index of the author's line that this is, or that it completes."""
    added: bool = False
    """Whether the diff adds this line."""
    partial: bool = False
    """Whether something was omitted on this line."""


def _statements(rows: list[CompletedLine]) -> Iterator[tuple[list[CompletedLine], str, str]]:
    """Each logical line, with its first and last lines masked. Comments and blanks come as one-row statements."""
    masked = mask([row.text for row in rows])
    start = open_brackets = 0
    for index, line in enumerate(masked):
        open_brackets += bracket_balance(line)
        if (open_brackets <= 0 and not line.endswith(("\\", IN_STRING))) or index == len(rows) - 1:
            yield rows[start : index + 1], masked[start], line
            start, open_brackets = index + 1, 0


class _Blocks:
    """Rewrites statements so that each has the enclosing blocks, and each block the body, that Python demands."""

    def __init__(self) -> None:
        self.rows: list[CompletedLine] = []
        # For each open level: the author's depth, and the keyword of the last statement there.
        self.levels: list[tuple[int, str]] = []
        self.body_due = False

    def write(self, text: str, source: int, deeper: int = 0) -> None:
        self.rows.append(CompletedLine(" " * (len(self.levels) - 1 + deeper) + text, source))

    def fill_body(self, source: int) -> None:
        if self.body_due:
            self.write("case _: pass" if self.levels[-1][1] == "match" else "pass", source, 1)
        self.body_due = False

    def finish_statement(self, source: int) -> None:
        if ending := {"try": "finally: pass", "@": "def _(): pass"}.get(self.levels[-1][1]):
            self.write(ending, source)

    def close_to(self, depth: int, source: int) -> None:
        while len(self.levels) > 1 and self.levels[-2][0] >= depth:
            self.finish_statement(source)
            self.levels.pop()


def with_blocks(rows: list[CompletedLine], any_indent: bool) -> list[CompletedLine]:
    blocks = _Blocks()
    statements = list(_statements(rows))
    after_gap, after_comment = True, False
    # The depths at and above which the fragment has not shown how its blocks begin.
    unseen = 1 << 30
    for statement, first, last in statements:
        row = statement[0]
        if is_elision(row.text) or not first:
            after_gap |= is_elision(row.text)
            after_comment |= bool(row.text.strip())
            continue
        depth = depth_of(first)
        word = re.match(r"@|\w*", first.lstrip())
        keyword = word[0] if word else ""
        blocks.levels = blocks.levels or [(depth, "")]
        loose = after_gap or any_indent
        if depth > blocks.levels[-1][0]:
            if loose and not blocks.body_due:
                blocks.finish_statement(row.source)
                blocks.write("if _:", row.source)
                blocks.levels[-1] = (blocks.levels[-1][0], "if")
            unseen = depth if loose else unseen
            blocks.levels.append((depth, ""))
        else:
            if loose or after_comment:
                blocks.fill_body(row.source)
            blocks.close_to(depth, row.source)
            if depth < blocks.levels[-1][0]:
                if not loose and depth > unseen:
                    return [
                        *blocks.rows,
                        CompletedLine("if _:", row.source),
                        CompletedLine("  _", row.source),
                        CompletedLine(" _", row.source),
                    ]
                blocks.finish_statement(row.source)
                blocks.levels[-1] = (depth, "")
        previous = blocks.levels[-1][1]
        if keyword in _OPENS_WITH and (not previous or after_gap):
            if previous != "try" or keyword in ("else", "elif"):
                blocks.finish_statement(row.source)
                blocks.write(_OPENS_WITH[keyword] + " pass", row.source)
        elif keyword == "case" and last.endswith(":") and previous != "case" and (len(blocks.levels) < 2 or loose):
            if len(blocks.levels) < 2 or blocks.levels[-2][1] != "match":
                blocks.write("match _:", row.source)
                blocks.levels[-1:] = [(depth - 1, "match"), (depth, "")]
        elif after_gap and keyword not in _OPENS_WITH:
            blocks.finish_statement(row.source)
        blocks.write(row.text.lstrip(), row.source)
        blocks.rows[-1] = blocks.rows[-1]._replace(partial=row.partial)
        blocks.rows += statement[1:]
        blocks.levels[-1] = (blocks.levels[-1][0], keyword or "_")
        blocks.body_due = last.endswith(":")
        unseen = min(unseen, depth)
        after_gap = after_comment = False
    if blocks.levels:
        end = blocks.rows[-1].source
        blocks.fill_body(end)
        blocks.close_to(-1 << 30, end)
        blocks.finish_statement(end)
    return blocks.rows
