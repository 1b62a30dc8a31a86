"""Finding where the pieces of an excerpt stand in its base."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import InputError, Kind, Line, is_elision, refusal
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


def locate(excerpt: Sequence[Line], base: Sequence[Line], base_name: str) -> list[Piece]:
    pieces = [Piece([], None, [])]
    for line in excerpt:
        if line.kind is Kind.SAME and is_elision(line.text):
            pieces.append(Piece([], line, []))
        else:
            pieces[-1].lines.append(line)

    filled = [index for index, line in enumerate(base) if line.text.strip()]
    texts = [base[index].text.strip() for index in filled]
    haystack = "\n" + "\n".join(texts) + "\n"
    anchored = [piece for piece in pieces if piece.anchors]
    position = 0
    for piece in anchored:
        anchors = piece.anchors
        found = haystack.find(_needle(anchors), position)
        if found < 0:
            raise _misfit(anchors, haystack, position, base_name)
        position = found + len(_needle(anchors)) - 1
        start = haystack.count("\n", 0, found)
        if piece is anchored[-1]:
            # Of several places that fit, the author's indentation tells which is meant.
            exact = "\n" + "\n".join(base[index].text.rstrip() for index in filled[start:]) + "\n"
            found = exact.find("\n" + "\n".join(line.old_text.rstrip() for line in anchors) + "\n")
            start += exact.count("\n", 0, max(found, 0))
        piece.places.extend(filled[start : start + len(anchors)])
    return pieces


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
