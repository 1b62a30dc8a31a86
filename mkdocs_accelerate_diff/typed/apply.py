"""Applying an excerpt of a diff to the whole code that it starts from."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..model import Kind, Line, Location, Problem, indent_of
from ..syntax.masking import depth_of
from .base import Base
from .locate import Piece, locate
from .unanchored import end_of_block, end_of_section, top_of
from .wraps import CONTINUES_A_BLOCK, MAY_OPEN


class Applied(NamedTuple):
    lines: list[Line]
    """The diff of the whole base."""
    advice: list[Problem]
    offsets: list[int]
    """How much deeper the base stands than each piece."""
    misplaced: int
    """How many lines are shown at a depth that neither the base nor a new block explains."""
    spans: list[range]
    """Where the pieces are in `lines`."""


def apply_excerpt(lines: Sequence[Line], base: Base, strays: Collection[Location] = ()) -> Applied:
    """The indentation of `strays` is ignored. Raises InputError if the lines do not fit."""
    pieces, advice = locate(lines, base)
    merge = _Merge(base, strays, _wants_tabs(pieces, base))
    limits = [len(base.lines)]
    for piece in reversed(pieces):
        limits.append(piece.places[0] if piece.places else limits[-1])
    for number, piece in enumerate(pieces):
        limit = limits.pop()
        new = [] if piece.places else [line.text for line in piece.lines if line.text.strip()]
        if piece.places:
            start = piece.places[0]
        elif piece.elision and piece.elision.resume:
            start = min(max(piece.elision.resume[0] - 1, merge.next), limit)
        elif number == 0 and len(pieces) > 1:
            start = top_of(base, new, limit)
        else:
            start = limit
            if new:
                depth = depth_of(new[0]) + merge.offset - merge.shift
                start = end_of_block(base, merge.next, depth, end_of_section(base, merge.next, new, limit))
            if number < len(pieces) - 1 and start > merge.next and piece.lines:
                merge.doubt(piece.lines[0], _UNPLACED)
        merge.add(piece, start)
    merge.copy_until(len(base.lines), None)
    return Applied(merge.lines, advice + merge.advice, merge.offsets, merge.misplaced, merge.spans)


_NEARBY = 200
_HEADS_A_BLOCK = re.compile(r"\s*(?:(?:if|unless|else|for|while|do|def|class|module|function)\b|[!?=]{3} |\{%|- )")
_UNPLACED = "These lines have `...` on both sides, and were put as late as they fit. Show an unchanged line by them."
_MOVED = (
    "This unchanged line is not at its depth in the base, and no new block explains that. It was {}. "
    "Line it up with the base, or show the move with - and +."
)
_GOES_ON = (
    "The diff stops inside a new block, and `{}` comes next in the base. It was left outside. "
    "Show that line, or end with `...` at the depth that you mean."
)


def _wants_tabs(pieces: list[Piece], base: Base) -> bool:
    """Whether the author's spaces stand for the base's tabs."""
    if any(line.text.startswith("\t") for piece in pieces for line in piece.lines):
        return False
    if not any(line.text.startswith("\t") for line in base.lines):
        return False
    shown = [place for piece in pieces for place in piece.places if base.depth(place)]
    indents = [base.lines[index].text[0] for index in shown or base.filled if base.is_code(index)]
    return indents.count("\t") > indents.count(" ")


def _is_amid_additions(lines: list[Line], index: int) -> bool:
    """Authors often leave the marker off a blank line or two between new ones."""
    sides = (reversed(lines[max(index - 3, 0) : index]), lines[index : index + 4])
    return all(next((line.kind for line in side if line.text.strip()), None) is Kind.ADDED for side in sides)


def _opens_a_new_block(line: Line) -> bool:
    return line.kind is Kind.ADDED and bool(MAY_OPEN.search(line.text) or _HEADS_A_BLOCK.match(line.text))


def _closes(text: str) -> bool:
    return text.lstrip().startswith((")", "]")) or bool(CONTINUES_A_BLOCK.match(text))


class _Merge:
    def __init__(self, base: Base, strays: Collection[Location], tabs: bool) -> None:
        self.base, self.strays, self.tabs = base, strays, tabs
        self.lines: list[Line] = []
        self.next = 0
        self.last_typed = ""
        # How much deeper the base stands than the excerpt, which may be shown flush left.
        self.offset = 0
        # How far the excerpt has moved the block in hand, and that block's depth in the base.
        self.shift = self.floor = 0
        self.shifts = {0}
        # The last line that was shown as unchanged, if that moved it, and the changed lines since.
        self.last_moved: Line | None = None
        self.changes: list[Line] = []
        self.advice: list[Problem] = []
        self.offsets: list[int] = []
        self.misplaced = 0
        self.spans: list[range] = []

    def doubt(self, line: Line, message: str) -> None:
        self.advice.append(Problem(line.origin, "unclear", message))

    def add(self, piece: Piece, start: int) -> None:
        base = self.base.lines
        for line in piece.lines[: piece.lines.index(piece.anchors[0])] if piece.places else ():
            if line.kind is not Kind.ADDED and start > self.next and not base[start - 1].text.strip():
                start -= 1
        if piece.elision:
            self.copy_until(start, piece.elision, self.is_still_moved(piece))
        else:
            self.lines, self.next = list(base[:start]), start
        if piece.places:
            self.align(piece)
        first, places = len(self.lines), iter(piece.places)
        for index, line in enumerate(piece.lines):
            if line.kind is Kind.ADDED:
                self.insert(line)
            elif line.text.strip():
                self.take(next(places), line)
            elif self.next < len(base) and not base[self.next].text.strip():
                self.lines.append(base[self.next]._replace(kind=line.kind))
                self.next += 1
            elif line.kind is Kind.SAME and _is_amid_additions(piece.lines, index):
                self.lines.append(line._replace(kind=Kind.ADDED, text=""))
        self.spans += [range(first, len(self.lines))] if piece.lines else []

    def is_still_moved(self, piece: Piece) -> bool:
        if not (self.shift and piece.places):
            return False
        return depth_of(piece.anchors[0].text) + self.offset - self.base.depth(piece.places[0]) == self.shift

    def align(self, piece: Piece) -> None:
        if self.is_still_moved(piece):
            return
        shown = list(zip(piece.anchors, piece.places, strict=True))
        anchor, place = next(((x, at) for x, at in shown if x.origin not in self.strays), shown[0])
        offset = self.base.depth(place) - depth_of(anchor.old_text)
        above = [line.text for line in piece.lines[: piece.lines.index(piece.anchors[0])] if line.text.strip()]
        outer = min(above, key=depth_of, default=anchor.text)
        if anchor.kind is Kind.SAME and not CONTINUES_A_BLOCK.match(outer):
            # A new block around the anchor takes the anchor's old depth.
            offset += max(depth_of(anchor.text) - depth_of(outer), 0)
        self.offset, self.shift = offset, 0
        self.offsets.append(offset)

    def insert(self, line: Line) -> None:
        self.lines.append(line._replace(text=self.indented(line.text, self.offset, self.tabs)))
        if line.text.strip():
            self.changes.append(self.lines[-1])
            self.misplaced += depth_of(line.text) + self.offset < 0
            if self.shift > 0 and depth_of(self.lines[-1].text) < self.floor + self.shift:
                self.shift = 0

    def take(self, place: int, shown: Line) -> None:
        self.lines += self.base.lines[self.next : place]
        self.next, self.last_typed = place + 1, indent_of(shown.text) or self.last_typed
        line, depth = self.base.lines[place]._replace(echo=shown.origin), self.base.depth(place)
        shift = self.shift if shown.origin in self.strays else depth_of(shown.text) + self.offset - depth
        if shown.kind is not Kind.SAME:
            self.misplaced += depth_of(shown.old_text) + self.offset - depth not in (0, self.shift)
            self.changes.append(line._replace(kind=shown.kind))
        if shown.kind is Kind.REMOVED:
            self.lines.append(self.changes[-1])
            return
        if self.base.in_string(place):
            # Its text is the author's data, which moves only where that is plainly meant.
            is_meant = bool(shown.was) or shift == self.shift
            if shift and not is_meant:
                self.doubt(shown, _MOVED.format("left there, as it is part of a string"))
            self.lines.append(self.as_shown(line, shown, shift * is_meant))
            return
        if shown.kind is Kind.SAME:
            if shift not in self.shifts and not self.explains(shift, depth):
                self.misplaced += 1
                self.doubt(shown, _MOVED.format("moved"))
            self.changes = []
        self.floor = min(self.floor, depth) if shift == self.shift else depth
        self.shift, self.last_moved = shift, shown if shown.kind is Kind.SAME else None
        self.shifts = {0, shift, *(other for other in self.shifts if abs(other) < abs(shift))}
        self.lines.append(self.as_shown(line, shown, shift))

    def as_shown(self, line: Line, shown: Line, shift: int) -> Line:
        """A change may swap tabs and spaces, and keep the depth."""
        if not shown.was or self.tabs:
            return self.moved(line, shift)
        text = self.indented(indent_of(shown.text) + line.text.lstrip(" \t"), self.offset, False)
        is_respelt = text != line.text and (not self.offset or ("\t" in shown.was) != ("\t" in shown.text))
        return line._replace(kind=shown.kind, text=text, was=line.text) if is_respelt else self.moved(line, shift)

    def explains(self, shift: int, depth: int) -> bool:
        """Whether the changes just above open a block for a line to enter, or remove one that it leaves."""
        if shift > self.shift:
            return any(x.kind is not Kind.REMOVED and depth_of(x.text) < depth + shift for x in self.changes)
        return any(x.kind is not Kind.ADDED and depth_of(x.text) < depth for x in self.changes)

    def copy_until(self, end: int, elision: Line | None, is_still_moved: bool = False) -> None:
        """Lines that the excerpt omits move with the block that they belong to."""
        base, omitted = self.base, range(self.next, end)
        is_told = elision and elision.origin not in self.strays and not elision.resume
        depth = depth_of(elision.text) + self.offset if elision and is_told else -1
        first = next((at for at in omitted if base.lines[at].text.strip() and not base.in_string(at)), None)
        last = next((line for line in reversed(self.lines) if line.text.strip()), None)
        stops = False
        if first is not None and last:
            if (_opens_a_new_block(last) and depth > depth_of(last.text) == base.depth(first)) or (
                last.kind is Kind.REMOVED
                and depth == depth_of(last.text) < base.depth(first)
                and self.is_unwrapped(first)
            ):
                self.floor = base.depth(first)
                self.shift = depth - self.floor
                self.shifts.add(self.shift)
            else:
                # What is left of an unwrapped block has nowhere else to be.
                stops = self.shift > 0 and depth < self.floor + self.shift and not is_still_moved
        for index in omitted if self.shift else ():
            line = base.lines[index]
            is_placed = base.is_code(index) or (line.text.strip() and base.depth(index) and not base.in_string(index))
            if is_placed and base.depth(index) + _closes(line.text) < self.floor + stops:
                if stops and not is_told and self.last_moved and base.depth(index) == self.floor:
                    self.doubt(self.last_moved, _GOES_ON.format(line.text.strip()))
                self.shift = 0
                break
            is_kept = base.in_string(index) or (not base.is_code(index) and base.depth(index) < self.floor)
            self.lines.append(line if is_kept else self.moved(line, self.shift))
            self.next += 1
        self.lines += base.lines[self.next : end]
        self.next = max(self.next, end)

    def is_unwrapped(self, first: int) -> bool:
        """Whether the last change removes the line that opens the block of `first`, and nothing replaces it."""
        return self.base.masked[self.next - 1].endswith((":", "{")) and all(
            x.kind is Kind.REMOVED for x in self.changes
        )

    def moved(self, line: Line, by: int) -> Line:
        text = self.indented(line.text, by, self.tabs) if by else line.text
        return line if text == line.text else line._replace(kind=Kind.REINDENTED, text=text, was=line.text)

    def is_amid_tabs(self) -> bool:
        """By the nearest indented line of code: above, or else below, or else in the excerpt."""
        base = self.base
        around = chain(reversed(range(self.next)), range(self.next, len(base.lines)))
        # A string's text has a margin of its own.
        is_peer = base.in_string if self.next < len(base.lines) and base.in_string(self.next) else base.is_code
        indents = (indent_of(base.lines[at].text) for at in islice(around, _NEARBY) if is_peer(at))
        return next(filter(None, indents), self.last_typed).startswith("\t")

    def indented(self, text: str, by: int, tabs: bool) -> str:
        indent = indent_of(text)
        if not text.strip() or not (by or tabs):
            return text
        depth = max(depth_of(text) + by, 0)
        # One space only lines up the stars of a comment.
        tabs = tabs or "\t" in indent or (len(indent) < 2 and self.is_amid_tabs())
        return ("\t" * (depth // 4) + " " * (depth % 4) if tabs else " " * depth) + text[len(indent) :]
