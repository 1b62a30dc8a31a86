"""Finding where the pieces of an excerpt stand in its base."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..model import Diff, InputError, Kind, Line, is_elision, refusal
from ..suggest import closest


class Piece(NamedTuple):
    """A run of an excerpt between elisions."""

    lines: list[Line]
    elision: Line | None
    """The `...` above it."""
    places: list[int]
    """The index in the base of each of its anchors."""

    @property
    def anchors(self) -> list[Line]:
        """The lines that must occur in the base."""
        return [line for line in self.lines if line.kind is not Kind.ADDED and line.text.strip()]


def locate(excerpt: Diff, base: Sequence[Line], base_name: str) -> list[Piece]:
    pieces = [Piece([], None, [])]
    for line in excerpt.lines:
        if line.resume or (not excerpt.start and line.kind is Kind.SAME and is_elision(line.text)):
            pieces.append(Piece([], line, []))
        else:
            pieces[-1].lines.append(line)

    filled = [index for index, line in enumerate(base) if line.text.strip()]
    loose = _Text([base[index].text.strip() for index in filled])
    exact = _Text([base[index].text.rstrip() for index in filled])
    anchored = [(piece, piece.anchors) for piece in pieces if piece.anchors]
    start = 0
    for _, anchors in anchored:
        found = loose.find(_needle(anchors), start)
        if found is None:
            raise _misfit(anchors, loose.text, loose.offsets[start], base_name)
        start = found + len(anchors)
    # How far down each piece may end and still leave room for those after it.
    ends = [len(filled)]
    for _, anchors in reversed(anchored[1:]):
        ends.append(bisect_left(loose.offsets, loose.text.rfind(_needle(anchors), 0, loose.offsets[ends[-1]] + 1)))

    start = 0
    for piece, anchors in anchored:
        # Of several places that fit, a patch's numbers tell which is meant, or else the author's indentation.
        numbers, end = piece.elision.resume if piece.elision else excerpt.start, ends.pop()
        numbered = max(bisect_left(filled, numbers[0] - 1), start) if numbers else start
        as_typed = "\n" + "".join(line.old_text.rstrip() + "\n" for line in anchors)
        places = (
            exact.find(as_typed, numbered, end),
            exact.find(as_typed, start, end),
            loose.find(_needle(anchors), start),
        )
        first = next(place for place in places if place is not None)
        start = first + len(anchors)
        piece.places.extend(filled[first:start])
    return pieces


class _Text:
    """Lines joined, so that a run of them is found by one string search."""

    def __init__(self, lines: list[str]) -> None:
        self.text = "\n" + "".join(line + "\n" for line in lines)
        self.offsets = [0, *accumulate(len(line) + 1 for line in lines)]

    def find(self, needle: str, start: int, end: int = -1) -> int | None:
        found = self.text.find(needle, self.offsets[start], self.offsets[end] + 1)
        return bisect_left(self.offsets, found) if found >= 0 else None


def _needle(anchors: Sequence[Line]) -> str:
    return "\n" + "".join(line.text.strip() + "\n" for line in anchors)


def _misfit(anchors: list[Line], haystack: str, position: int, base_name: str) -> InputError:
    fitting, failing = 0, len(anchors)
    while failing - fitting > 1:
        middle = (fitting + failing) // 2
        fits = haystack.find(_needle(anchors[:middle]), position) >= 0
        fitting, failing = (middle, failing) if fits else (fitting, middle)
    line = anchors[fitting]
    text = line.text.strip()
    if f"\n{text}\n" not in haystack:
        match = closest(text, haystack.split("\n"))
        advice = f"The closest there is `{match}`." if match else "Copy the line from the base, or mark it with +."
        return refusal(line.origin, f"`{text}` is not in the base '{base_name}'. {advice}", "base")
    advice = "Keep the base's order."
    if fitting:
        above = _needle(anchors[:fitting])
        end = haystack.find(above, position) + len(above)
        if f"\n{text}\n" in haystack[end - 1 :]:
            between = haystack[end:].partition("\n")[0]
            advice = f"The base has `{between}` there: add it, or a line of `...` for what you leave out."
    return refusal(line.origin, f"`{text}` does not come next in the base '{base_name}'. {advice}", "base")
