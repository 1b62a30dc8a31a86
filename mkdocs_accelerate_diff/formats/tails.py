"""Comparing real files without their lines' tails: trailing spaces, and annotation marks such as `# (1)!`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..diff.compute import compute
from ..model import Diff, Kind, Line, after_side, as_unchanged, before_side
from ..syntax.outline import Outline
from .notes import without_marks


def with_tails_apart(diff: Diff) -> Diff:
    """Returns the diff with `tails` set. A line that differs only in its tail is unchanged, and keeps both texts.

    If tails are all that changes, they are the lesson, and the diff is returned as it is.
    """
    if not any(line.kind is not Kind.SAME and _tail(line.text) for line in diff.lines):
        return diff
    lines: list[Line] = []
    for hunk in diff.hunks():
        gap = hunk[:1] if hunk and hunk[0].resume else ()
        lines += [*gap, *_compared(hunk[len(gap) :], diff)]
    has_lesson = any(line.kind is not Kind.SAME and line.text.strip() for line in lines)
    return replace(diff, lines=tuple(lines)) if has_lesson else diff


def is_lone_mark(text: str) -> bool:
    return text.endswith("!") and not without_marks(text).strip()


def _tail(text: str) -> str:
    code = text.rstrip(" \t")
    # Without its `!`, a mark may be code, as in `size % (2)`.
    if ")!" in code and text.startswith(unmarked := without_marks(code)):
        code = unmarked
    # A space after a backslash stops it from joining two lines.
    return text[len(code) :] if code and not code.endswith("\\") else ""


def _compared(hunk: Sequence[Line], diff: Diff) -> Iterator[Line]:
    (old, old_tails), (new, new_tails) = (_cut(side(hunk), diff) for side in (before_side, after_side))
    for line in compute(old, new):
        old_tail = "" if line.kind is Kind.ADDED else next(old_tails)
        new_tail = "" if line.kind is Kind.REMOVED else next(new_tails)
        if old_tail or new_tail:
            was = line.old_text + old_tail
            text = was if line.kind is Kind.REMOVED else line.text + new_tail
            is_edited = line.kind is not Kind.ADDED and was != text
            line = line._replace(text=text, was=was * is_edited, tails=(old_tail, new_tail))
        yield line


def _cut(side: Sequence[Line], diff: Diff) -> tuple[list[Line], Iterator[str]]:
    """Returns the lines without their tails, and the tails. What ends a line inside a string is content."""
    outline = Outline([line.text for line in side], diff.language, diff.extent == "whole")
    tails = [_tail(line.text) for line in side]
    tails = ["" if tail and at + 1 < len(side) and outline.in_string(at + 1) else tail for at, tail in enumerate(tails)]
    cut = [line.with_text(line.text.removesuffix(tail)) for line, tail in zip(as_unchanged(side), tails, strict=True)]
    return cut, iter(tails)
