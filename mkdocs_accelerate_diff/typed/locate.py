"""Finding where the pieces of an excerpt stand in its base."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from ..model import InputError, Kind, Line, is_elision, refusal
from ..suggest import closest
from ..syntax.masking import depth_of
from .base import Base
from .forks import Forks

# Such as `// ... other settings`. It is a gap only where the base has no such comment.
_WORDY_GAP = re.compile(r"(?:#|//|--|\{?/\*|<!--) ?(?:\.\.\.|…)")
_MAX_COMPARED = 50_000


class Piece(NamedTuple):
    """A run of an excerpt between elisions."""

    lines: list[Line]
    elision: Line | None
    """The `...` above it."""
    anchors: list[Line]
    """The lines that must occur in the base."""
    places: list[int]
    """The index in the base of each anchor."""

    @property
    def needle(self) -> list[str]:
        return [line.text.strip() for line in self.anchors]


def locate(lines: Sequence[Line], base: Base, forks: Forks) -> list[Piece]:
    """The pieces, each with its place. Raises InputError if one fits nowhere."""
    pieces = _split_at_elisions(lines, base.holds)
    if _first_misfit(pieces, base):
        pieces = _split_at_elisions(lines, lambda _: False)
        if error := _first_misfit(pieces, base):
            raise error
    anchored = [piece for piece in pieces if piece.anchors]
    # How far down each piece may end and still leave room for those after it.
    ends = [len(base.filled)]
    for piece in reversed(anchored[1:]):
        ends.append(base.joined.last(piece.needle, 0, ends[-1]) or 0)
    limit = max(_MAX_COMPARED // (sum(len(piece.anchors) for piece in anchored) or 1), 2)
    start, above = 0, None
    for piece in anchored:
        end = ends.pop()
        if piece.elision and piece.elision.resume:
            wanted = bisect_left(base.filled, piece.elision.resume[0] - 1)
            best = [base.joined.nearest(piece.needle, wanted, start, end) or 0]
        else:
            best = _likeliest_places(
                list(islice(base.joined.find(piece.needle, start, end), limit)), piece, above, base
            )
        matters = len(best) > 1 and (
            any(x.kind is not Kind.SAME for x in piece.lines) or _places_the_next_piece(piece, pieces)
        )
        place = best[_choose_a_place(piece, best, base, forks) if matters else 0]
        start = place + len(piece.anchors)
        piece.places.extend(base.filled[place:start])
        if above:
            _doubt_a_place_outside_its_block(piece, above, base, forks)
        above = piece
    return pieces


def _split_at_elisions(lines: Sequence[Line], is_in_base: Callable[[str], bool]) -> list[Piece]:
    """Splits the excerpt at its elisions. A `...` that the base has too, as in a stub, may be code and not split it."""
    pieces = [Piece([], None, [], [])]
    for line in lines:
        is_gap = line.kind is Kind.SAME and (is_elision(line.text) or _WORDY_GAP.match(line.text.lstrip()))
        is_bare = line.text.strip("#.… \t") == ""
        if line.resume or (is_gap and not ((pieces[-1].anchors or not is_bare) and is_in_base(line.text))):
            pieces.append(Piece([], line, [], []))
            continue
        pieces[-1].lines.append(line)
        if line.kind is not Kind.ADDED and line.text.strip():
            pieces[-1].anchors.append(line)
    return pieces


def _places_the_next_piece(piece: Piece, pieces: list[Piece]) -> bool:
    """Whether the next piece has no anchors, so that its place depends on this one's."""
    after = next((later for at, later in enumerate(pieces[1:]) if pieces[at] is piece), None)
    return bool(after and after.lines and not after.anchors)


def _likeliest_places(places: list[int], piece: Piece, above: Piece | None, base: Base) -> list[int]:
    """The places that suit the piece best: by indentation, then the block that `above` opens, then blank lines."""
    if len(places) == 1:
        return places
    typed = [depth_of(line.old_text) for line in piece.anchors]
    offset = base.depth(above.places[-1]) - depth_of(above.anchors[-1].old_text) if above else 0
    block_end = len(base.lines)
    if above and (opener := _opener(above, max(typed[0], _depth_of_gap(piece)))) is not None:
        block_end = base.end_of_body(opener, above.places[-1] + 1, base.filled[places[-1]])
    blanks = _blanks_around(piece)

    def misfit(place: int) -> tuple[int, ...]:
        indexes = base.filled[place : place + len(typed)]
        offsets = [base.depth(index) - depth for index, depth in zip(indexes, typed, strict=True)]
        beside = [index + by for index in indexes for by in (-1, 1)]
        lacks_a_blank = any(
            is_blank and not (0 <= index < len(base.lines) and not base.lines[index].text.strip())
            for index, is_blank in zip(beside, blanks, strict=True)
        )
        return len(set(offsets)), offsets[0] != offset, indexes[0] > block_end, lacks_a_blank

    misfits = list(map(misfit, places))
    least = min(misfits)
    # Lines that start in the first column may have been moved there, from any depth.
    rival = (least[0], True, *least[2:]) if not above and not min(typed) else least
    return [place for own, place in sorted(zip(misfits, places, strict=True)) if own in (least, rival)]


def _blanks_around(piece: Piece) -> list[bool]:
    """For each anchor, whether a blank line is shown above it, and below it."""
    old = [bool(line.text.strip()) for line in piece.lines if line.kind is not Kind.ADDED]
    padded = [True, *old, True]
    return [not padded[at + by] for at, is_filled in enumerate(old, 1) if is_filled for by in (-1, 1)]


def _depth_of_gap(piece: Piece) -> int:
    """The depth of the block that holds both the piece's `...` and its first line.

    A closing bracket counts as inside the block that it ends.
    """
    first = next(line for line in piece.lines if line.text.strip())
    gap = depth_of(piece.elision.text) if piece.elision and not piece.elision.resume else 0
    return min(gap, depth_of(first.old_text) + first.text.lstrip().startswith((")", "]", "}", "</")))


def _opener(above: Piece, depth: int) -> int | None:
    """The index in the base of the anchor of `above` that opens the block of a line at `depth`."""
    shown = zip(reversed(above.anchors), reversed(above.places), strict=True)
    return next((place for line, place in shown if depth_of(line.old_text) < depth), None)


def _doubt_a_place_outside_its_block(piece: Piece, above: Piece, base: Base, forks: Forks) -> None:
    """Records a fork if the piece is shown inside a block, but matches the base only after that block.

    Dots that are indented for a block cannot stand for its end, so the base has drifted or they are misplaced.
    """
    depth, place = _depth_of_gap(piece), piece.places[0]
    opener = _opener(above, depth)
    if opener is None or all(line.kind is Kind.SAME for line in piece.lines):
        return
    outer = [line for line in above.lines if line.text.strip() and depth_of(line.old_text) < depth]
    is_new_block = outer[-1].kind is Kind.ADDED and not any(line.kind is Kind.REMOVED for line in outer[-2:])
    body = min(base.next_code(opener + 1) or place, place)
    if is_new_block or base.depth(body) <= base.depth(opener):
        return
    if base.end_of_body(opener, above.places[-1] + 1, place) < place:
        shown = f"These lines are shown under `{base.texts[opener].strip()}`"
        found = f"the base '{base.name}' has them only after that block, at line {place + 1}"
        forks.way(piece.anchors[0], f"{shown}, but {found}.", "Show the block that they are in.", ways=1)


def _choose_a_place(piece: Piece, places: list[int], base: Base, forks: Forks) -> int:
    listed = ", ".join(str(base.filled[place] + 1) for place in sorted(places)[:4]) + ", …" * (len(places) > 4)
    question = f"These lines fit the base '{base.name}' in several places (lines {listed})."
    return forks.way(piece.anchors[0], question, "Show an unchanged line that only one place has.", len(places))


def _first_misfit(pieces: list[Piece], base: Base) -> InputError | None:
    """The error for the first piece that cannot be found in the base in order, or None if all can."""
    start = 0
    for piece in pieces:
        found = next(base.joined.find(piece.needle, start), None) if piece.anchors else start
        if found is None:
            return _misfit_error(piece, base, start)
        start = found + len(piece.anchors)
    return None


def _misfit_error(piece: Piece, base: Base, start: int) -> InputError:
    """An error that names the piece's first line that the base lacks, or has elsewhere."""
    joined, needle = base.joined, piece.needle
    fitting, failing = 0, len(needle)
    while failing - fitting > 1:
        middle = (fitting + failing) // 2
        fits = next(joined.find(needle[:middle], start), None) is not None
        fitting, failing = (middle, failing) if fits else (fitting, middle)
    origin, text = piece.anchors[fitting].origin, needle[fitting]
    if not base.holds(text):
        match = closest(text, joined.text.split("\n"))
        advice = f"The closest there is `{match}`." if match else "Copy the line from the base, or mark it with +."
        return refusal(origin, f"`{text}` is not in the base '{base.name}'. {advice}", "base")
    advice = "Keep the base's order."
    end = next(joined.find(needle[:fitting], start)) + fitting
    if fitting and next(joined.find([text], end), None) is not None:
        between = base.lines[base.filled[end]].text.strip()
        advice = f"The base has `{between}` there: add it, or a line of `...` for what you leave out."
    return refusal(origin, f"`{text}` does not come next in the base '{base.name}'. {advice}", "base")
