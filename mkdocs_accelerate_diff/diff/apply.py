"""Applying an excerpt of a diff to the whole code that it starts from."""

from collections.abc import Sequence

from ..fragments.masking import IN_STRING, depth_of, mask
from ..model import Diff, Kind, Line, indent_of
from .locate import Piece, locate

_CONTINUES_A_BLOCK = ("else", "elif", "except", "finally", "case ", "}")


def apply_excerpt(excerpt: Diff, base: Sequence[Line], base_name: str) -> list[Line]:
    """The diff of the whole `base`, whose lines are all unchanged."""
    pieces = locate(excerpt, base, base_name)
    merge = _Merge(base)
    for number, piece in enumerate(pieces):
        if piece.places:
            start = piece.places[0]
        elif number == 0 and len(pieces) > 1:
            start = 0
        else:
            limit = next((later.places[0] for later in pieces[number:] if later.places), len(base))
            start = merge.end_of_block(piece, limit)
        merge.add(piece, start)
    merge.copy_until(len(base), None)
    return merge.lines


def _is_amid_additions(lines: list[Line], index: int) -> bool:
    """Authors often leave the marker off a blank line or two between new ones."""
    sides = (reversed(lines[max(index - 3, 0) : index]), lines[index : index + 4])
    return all(next((line.kind for line in side if line.text.strip()), None) is Kind.ADDED for side in sides)


class _Merge:
    def __init__(self, base: Sequence[Line]) -> None:
        self.base = base
        self.lines: list[Line] = []
        self.next = 0
        masked = mask([line.text for line in base])
        self.in_strings = {line.origin for line, text in zip(base, masked, strict=True) if text.startswith(IN_STRING)}
        self.tabs = any(line.text.startswith("\t") for line in base)
        # How much deeper the base stands than the excerpt, which may be shown flush left.
        self.offset = 0
        # How far the excerpt has moved the block in hand, and that block's depth in the base.
        self.shift = self.floor = 0

    def end_of_block(self, piece: Piece, limit: int) -> int:
        """With nothing to match, new lines go as late as their order and their indentation allow."""
        depth = next((depth_of(line.text) + self.offset - self.shift for line in piece.lines if line.text.strip()), 0)
        end = self.next
        for index in range(self.next, limit) if self.next else ():
            line = self.base[index]
            if line.text.strip():
                if depth_of(line.text) < depth and line.origin not in self.in_strings:
                    return end
                end = index + 1
        return limit

    def add(self, piece: Piece, start: int) -> None:
        for line in piece.lines[: piece.lines.index(piece.anchors[0])] if piece.places else ():
            if line.kind is not Kind.ADDED and start > self.next and not self.base[start - 1].text.strip():
                start -= 1
        self.copy_until(start, piece.elision)
        if piece.places:
            self.align(piece)
        places = iter(piece.places)
        for index, line in enumerate(piece.lines):
            if line.kind is Kind.ADDED:
                self.lines.append(line._replace(text=self.indented(line.text, self.offset)))
            elif line.text.strip():
                self.take(next(places), line)
            elif self.next < len(self.base) and not self.base[self.next].text.strip():
                self.lines.append(self.base[self.next]._replace(kind=line.kind))
                self.next += 1
            elif line.kind is Kind.SAME and _is_amid_additions(piece.lines, index):
                self.lines.append(line._replace(kind=Kind.ADDED, text=""))

    def align(self, piece: Piece) -> None:
        anchor = piece.anchors[0]
        offset = depth_of(self.base[piece.places[0]].text) - depth_of(anchor.old_text)
        if self.shift and self.offset - offset == self.shift:
            return
        above = [line.text for line in piece.lines[: piece.lines.index(anchor)] if line.text.strip()]
        outer = min(above, key=depth_of, default=anchor.text)
        if anchor.kind is Kind.SAME and not outer.lstrip().startswith(_CONTINUES_A_BLOCK):
            # A new block around the anchor takes the anchor's old depth.
            offset += max(depth_of(anchor.text) - depth_of(outer), 0)
        self.offset, self.shift = offset, 0

    def take(self, place: int, shown: Line) -> None:
        self.lines += self.base[self.next : place]
        self.next = place + 1
        line = self.base[place]._replace(echo=shown.origin)
        if shown.kind is Kind.REMOVED:
            self.lines.append(line._replace(kind=Kind.REMOVED))
            return
        if line.origin in self.in_strings:
            self.lines.append(line)
            return
        depth = depth_of(line.text)
        shift = depth_of(shown.text) + self.offset - depth
        self.floor = min(self.floor, depth) if shift == self.shift else depth
        self.shift = shift
        self.lines.append(self.moved(line))

    def copy_until(self, end: int, elision: Line | None) -> None:
        """Lines that the excerpt omits move with the block that they belong to."""
        omitted = self.base[self.next : end]
        first = next((line for line in omitted if line.text.strip() and line.origin not in self.in_strings), None)
        last = next((line for line in reversed(self.lines) if line.text.strip()), None)
        if first and last:
            depth = depth_of(elision.text) + self.offset if elision else -1
            if last.kind is Kind.ADDED and depth > depth_of(last.text) == depth_of(first.text):
                self.floor = depth_of(first.text)
                self.shift = depth - self.floor
            elif depth < self.floor + self.shift:
                self.floor += 1
        for line in omitted:
            if line.origin in self.in_strings:
                self.lines.append(line)
                continue
            closes = line.text.lstrip().startswith((")", "]", *_CONTINUES_A_BLOCK))
            if line.text.strip() and depth_of(line.text) + closes < self.floor:
                self.shift = 0
            self.lines.append(self.moved(line))
        self.next = max(self.next, end)

    def moved(self, line: Line) -> Line:
        text = self.indented(line.text, self.shift)
        return line if text == line.text else line._replace(kind=Kind.REINDENTED, text=text, was=line.text)

    def indented(self, text: str, by: int) -> str:
        indent = indent_of(text)
        if not text.strip() or (not by and (not self.tabs or " " not in indent)):
            return text
        depth = max(depth_of(text) + by, 0)
        return ("\t" * (depth // 4) + " " * (depth % 4) if self.tabs else " " * depth) + text[len(indent) :]
