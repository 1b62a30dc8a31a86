"""Applying an excerpt of a diff to the whole code that it starts from."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..model import Line, Location
from ..syntax.masking import depth_of
from ..syntax.outline import Outline
from .base import Base
from .forks import Forks
from .locate import Piece, locate
from .merge import Merge

_UNPLACED = "These lines have `...` on both sides.", "Show an unchanged line by them."


class Applied(NamedTuple):
    lines: list[Line]
    """The diff of the whole base."""
    offsets: list[int]
    """For each piece that was aligned, how many columns deeper the base is indented."""
    misplaced: int
    """How many lines are shown at a depth that neither the base nor a new block explains."""
    spans: list[range]
    """Where the pieces are in `lines`."""


def apply_excerpt(lines: Sequence[Line], base: Base, strays: Collection[Location], forks: Forks) -> Applied:
    """Places each piece of the excerpt in the base, and merges them into a diff of the whole base.

    The indentation of `strays` is ignored. Raises InputError if the lines do not fit.
    """
    pieces = locate(lines, base, forks)
    merge = Merge(base, strays, _wants_tabs(pieces, base), forks)
    limits = [len(base.lines)]
    for piece in reversed(pieces):
        limits.append(piece.places[0] if piece.places else limits[-1])
    for number, piece in enumerate(pieces):
        limit = limits.pop()
        if piece.places:
            start = piece.places[0]
        elif piece.elision and piece.elision.resume:
            start = min(max(piece.elision.resume[0] - 1, merge.next), limit)
        elif number == 0 and len(pieces) > 1:
            start = base.top_for(Outline(_texts_of(piece), base.language, is_whole=True), limit)
        else:
            start = _latest_place(_texts_of(piece), merge, limit)
            is_between_gaps = number < len(pieces) - 1 and start > merge.next and piece.lines
            start = merge.next if is_between_gaps and forks.way(piece.lines[0], *_UNPLACED) else start
        merge.add(piece, start)
    merge.copy_until(len(base.lines), None)
    return Applied(merge.lines, merge.offsets, merge.misplaced, merge.spans)


def _texts_of(piece: Piece) -> list[str]:
    return [line.text for line in piece.lines if line.text.strip()]


def _latest_place(new: list[str], merge: Merge, limit: int) -> int:
    """Where to insert a piece that has no anchor: at the end of the section and block that it is indented for."""
    base, start = merge.base, merge.next
    if not (new and start):
        return limit
    if not base.starts_a_section(next((text for text in new if text[0] not in "#;"), "")):
        limit = base.end_of_section(start, limit)
    depth = depth_of(new[0]) + merge.offset - merge.shift
    end = base.end_of_block(start, depth + (base.language == "yaml" and new[0].lstrip().startswith("- ")), limit)
    return end if any(text.strip() for text in base.texts[end:limit]) else limit


def _wants_tabs(pieces: list[Piece], base: Base) -> bool:
    """Whether the author's spaces stand for the base's tabs."""
    if any(line.text.startswith("\t") for piece in pieces for line in piece.lines):
        return False
    if not any(line.text.startswith("\t") for line in base.lines):
        return False
    shown = [place for piece in pieces for place in piece.places if base.depth(place)]
    indents = [base.lines[index].text[0] for index in shown or base.filled if base.code(index)]
    return indents.count("\t") > indents.count(" ")
