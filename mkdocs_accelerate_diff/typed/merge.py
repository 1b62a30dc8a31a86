"""Joining the placed pieces of an excerpt with the lines of its base, each at the depth that it comes to."""

from collections.abc import Collection
from itertools import chain, islice

from ..model import Kind, Line, Location, indent_of
from ..syntax import openers
from ..syntax.masking import depth_of
from ..syntax.outline import Outline
from .base import Base
from .forks import Forks
from .locate import Piece

_NEARBY = 200
_MOVED = (
    "This unchanged line is not at its depth in the base, and no new block explains that.",
    "Line it up with the base, or show the move with - and +.",
)
_MOVED_IN_A_STRING = "This unchanged line is part of a string, and is not at its depth in the base.", _MOVED[1]
_GOES_ON = (
    "The diff stops inside a new block, which may or may not hold the base's next line.",
    "Show that line, or end with `...` at the depth that you mean.",
)
_MAY_HIDE_A_SPACE = "This marker may stand in place of a space, as the one above does.", "Retype it with `gutter=2`."
_MAY_BE_A_HEADER = "This line may or may not open a block for the `...` below it.", "Show the first omitted line."
_HOLDS_ONE_STATEMENT = (
    "This line has no braces, so it holds one statement, but the `...` below it stands for several.",
    "Add braces, or show the statement that it holds.",
)


def _is_amid_additions(lines: list[Line], index: int) -> bool:
    """Whether a blank line lies between added lines. Authors often leave the marker off such a line."""
    sides = (reversed(lines[max(index - 3, 0) : index]), lines[index : index + 4])
    return all(next((line.kind for line in side if line.text.strip()), None) is Kind.ADDED for side in sides)


class Merge:
    """Builds the diff of the whole base, from the top down."""

    def __init__(self, base: Base, strays: Collection[Location], tabs: bool, forks: Forks) -> None:
        self.base, self.strays, self.tabs, self.forks = base, strays, tabs, forks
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
        # Whether a marker among the removed lines in hand stood in place of the line's only space.
        self.hid_a_space = False
        self.offsets: list[int] = []
        self.misplaced = 0
        self.spans: list[range] = []

    def add(self, piece: Piece, start: int) -> None:
        base = self.base.lines
        for line in piece.lines[: piece.lines.index(piece.anchors[0])] if piece.places else ():
            if line.kind is not Kind.ADDED and start > self.next and not base[start - 1].text.strip():
                start -= 1
        if piece.elision:
            self.copy_until(start, piece)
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
        """Sets `offset` from the piece's first anchor, unless the piece continues a moved block."""
        if self.is_still_moved(piece):
            return
        shown = list(zip(piece.anchors, piece.places, strict=True))
        anchor, place = next(((x, at) for x, at in shown if x.origin not in self.strays), shown[0])
        offset = self.base.depth(place) - depth_of(anchor.old_text)
        above = [line.text for line in piece.lines[: piece.lines.index(piece.anchors[0])] if line.text.strip()]
        outer = min(above, key=depth_of, default=anchor.text)
        if anchor.kind is Kind.SAME and not openers.rejoins(outer.lstrip().lstrip(")]")):
            # A new block around the anchor takes the anchor's old depth.
            offset += max(depth_of(anchor.text) - depth_of(outer), 0)
        self.offset, self.shift = offset, 0
        self.offsets.append(offset)

    def insert(self, line: Line) -> None:
        may_hide_a_space = self.hid_a_space and line.text[:1].strip()
        if may_hide_a_space and self.forks.way(line, *_MAY_HIDE_A_SPACE):
            line = line.with_text(" " + line.text)
        self.lines.append(line._replace(text=self.indented(line.text, self.offset, self.tabs)))
        if line.text.strip():
            self.changes.append(self.lines[-1])
            self.misplaced += depth_of(line.text) + self.offset < 0
            if self.shift > 0 and depth_of(self.lines[-1].text) < self.floor + self.shift:
                self.shift = 0

    def take(self, place: int, shown: Line) -> None:
        """Copies the base up to line `place`, and gives that line the kind and depth of its anchor `shown`."""
        self.lines += self.base.lines[self.next : place]
        self.next, self.last_typed = place + 1, indent_of(shown.text) or self.last_typed
        line, depth = self.base.lines[place]._replace(echo=shown.origin), self.base.depth(place)
        shift = self.shift if shown.origin in self.strays else depth_of(shown.text) + self.offset - depth
        if shown.kind is not Kind.SAME:
            self.misplaced += depth_of(shown.old_text) + self.offset - depth not in (0, self.shift)
            self.changes.append(line._replace(kind=shown.kind))
        is_short_by_one = depth - self.offset == 1 and not depth_of(shown.text)
        self.hid_a_space = shown.kind is Kind.REMOVED and (self.hid_a_space or is_short_by_one)
        if shown.kind is Kind.REMOVED:
            self.lines.append(self.changes[-1])
            return
        if self.base.in_string(place):
            # Its text is the author's data, which moves only where that is plainly meant.
            is_meant = bool(shown.was) or shift == self.shift
            is_meant = is_meant or bool(shift and self.forks.way(shown, *_MOVED_IN_A_STRING))
            self.lines.append(self.as_shown(line, shown, shift * is_meant))
            return
        if shown.kind is Kind.SAME:
            if shift not in self.shifts and not self.explains(shift, depth):
                self.misplaced += 1
                shift = self.shift if self.forks.way(shown, *_MOVED) else shift
            self.changes = []
        self.floor = min(self.floor, depth) if shift == self.shift else depth
        self.shift, self.last_moved = shift, shown if shown.kind is Kind.SAME else None
        self.shifts = {0, shift, *(other for other in self.shifts if abs(other) < abs(shift))}
        self.lines.append(self.as_shown(line, shown, shift))

    def as_shown(self, line: Line, shown: Line, shift: int) -> Line:
        """The base's line, moved by `shift`. It takes the excerpt's tabs or spaces where the change swaps them."""
        is_exact = not self.offset and shown.origin not in self.strays
        has_tabs_to_respell = shift and is_exact and "\t" in indent_of(line.text)
        if not (shown.was or has_tabs_to_respell) or self.tabs:
            return self.moved(line, shift)
        text = self.indented(indent_of(shown.text) + line.text.lstrip(" \t"), self.offset, False)
        is_respelt = text != line.text and (not self.offset or ("\t" in shown.was) != ("\t" in shown.text))
        return line._replace(kind=Kind.REINDENTED, text=text, was=line.text) if is_respelt else self.moved(line, shift)

    def explains(self, shift: int, depth: int) -> bool:
        """Whether the changes just above open a block for a line to enter, or remove one that it leaves."""
        if shift > self.shift:
            return any(x.kind is not Kind.REMOVED and depth_of(x.text) < depth + shift for x in self.changes)
        return any(x.kind is not Kind.ADDED and depth_of(x.text) < depth for x in self.changes)

    def copy_until(self, end: int, below: Piece | None) -> None:
        """Copies the lines that are omitted above the piece `below`. They move with the block that they are in."""
        base, dots = self.base, below.elision if below else None
        is_told = dots and dots.origin not in self.strays and not dots.resume
        depth = depth_of(dots.text) + self.offset if dots and is_told else None
        moved_end = self.start_a_move(depth, end, below)
        if moved_end is None:
            moved_end = self.end_of_move(depth, end, below) if self.shift else self.next
        for index in range(self.next, moved_end):
            is_kept = base.in_string(index) or (not base.code(index) and base.depth(index) < self.floor)
            self.lines.append(base.lines[index] if is_kept else self.moved(base.lines[index], self.shift))
        if self.shift and any(map(base.code, range(moved_end, end))):
            self.shift = 0
        self.lines += base.lines[moved_end:end]
        self.next = max(self.next, end)

    def start_a_move(self, depth: int | None, end: int, below: Piece | None) -> int | None:
        """Starts to shift the omitted lines, if dots at `depth` put them into a new block or out of a removed one.

        Returns where those lines end, or None if nothing moves.
        """
        base = self.base
        last = next((line for line in reversed(self.lines) if line.text.strip()), None)
        if depth is None or not last or last.kind not in (Kind.ADDED, Kind.REMOVED):
            return None
        first = next((at for at in range(self.next, end) if base.texts[at].strip() and not base.in_string(at)), None)
        if first is None:
            return None
        floor, header = base.depth(first), Outline([last.text], base.language, is_whole=True)
        if last.kind is Kind.ADDED:
            is_moved = depth > header.depth(0) == floor and self.is_wrapped_by(last, header, below)
        else:
            is_only_removed = all(line.kind is Kind.REMOVED for line in self.changes)
            is_moved = depth == header.depth(0) < floor and is_only_removed and base.opens(self.next - 1)
        if not is_moved:
            return None
        self.floor, self.shift = floor, depth - floor
        self.shifts.add(self.shift)
        block_end = base.end_of_block(self.next, floor, end)
        if last.kind is Kind.ADDED and header.holds_one_statement(0):
            statement_end = base.end_of_statement((base.next_code(first) or first) + 1, floor, end)
            if statement_end < block_end and self.forks.way(last, *_HOLDS_ONE_STATEMENT):
                return statement_end
        return block_end

    def is_wrapped_by(self, new: Line, header: Outline, below: Piece | None) -> bool:
        """Whether the new line opens a block for the deeper dots below it."""
        if header.opens(0) or header.is_item(0):
            return True
        # The dots may only lead on to the next piece, in a block that the base already has.
        leads_on = below and below.places and self.base.depth(below.places[0]) > header.depth(0)
        return header.may_open(0) and not leads_on and not self.forks.way(new, *_MAY_BE_A_HEADER)

    def end_of_move(self, depth: int | None, end: int, below: Piece | None) -> int:
        """The index among the omitted lines at which the moved block ends."""
        base = self.base
        block_end = base.end_of_block(self.next, self.floor, end)
        # What is left of an unwrapped block has nowhere else to be.
        is_shown_to_go_on = depth is not None and depth >= self.floor + self.shift
        if self.shift < 0 or is_shown_to_go_on or (below and self.is_still_moved(below)):
            return block_end
        statement_end = base.end_of_statement(self.next, self.floor, end)
        may_go_on = depth is None and statement_end < block_end and not self.holds_one_statement()
        goes_on = may_go_on and self.last_moved and self.forks.way(self.last_moved, *_GOES_ON)
        return block_end if goes_on else statement_end

    def holds_one_statement(self) -> bool:
        """Whether the current new block has no braces, and so holds only one statement."""
        outer = (x for x in reversed(self.lines) if x.text.strip() and depth_of(x.text) < self.floor + self.shift)
        header = Outline([line.text for line in islice(outer, 1)] or [""], self.base.language, is_whole=True)
        return header.holds_one_statement(0)

    def moved(self, line: Line, by: int) -> Line:
        text = self.indented(line.text, by, self.tabs) if by else line.text
        return line if text == line.text else line._replace(kind=Kind.REINDENTED, text=text, was=line.text)

    def is_amid_tabs(self) -> bool:
        """Whether tabs indent the nearest indented line of code: above, or else below, or else in the excerpt."""
        base = self.base
        around = chain(reversed(range(self.next)), range(self.next, len(base.lines)))
        # A string's text has a margin of its own.
        is_peer = base.in_string if self.next < len(base.lines) and base.in_string(self.next) else base.code
        indents = (indent_of(base.lines[at].text) for at in islice(around, _NEARBY) if is_peer(at))
        return next(filter(None, indents), self.last_typed).startswith("\t")

    def indented(self, text: str, by: int, tabs: bool) -> str:
        indent = indent_of(text)
        if not text.strip() or not (by or tabs):
            return text
        depth = max(depth_of(text) + by, 0)
        # One space only lines up the stars of a comment.
        is_flush = len(indent) < 2
        tabs = tabs or "\t" in indent or (is_flush and depth >= 4 and self.is_amid_tabs())
        return ("\t" * (depth // 4) + " " * (depth % 4) if tabs else " " * depth) + text[len(indent) :]
