"""Finding a run of lines among others."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate


class Joined:
    """Lines joined into one string, so that a run of them is found by one search."""

    def __init__(self, lines: list[str]) -> None:
        self.text = _needle(lines)
        self.offsets = [0, *accumulate(len(line) + 1 for line in lines)]

    def find(self, lines: list[str], start: int, end: int = -1) -> Iterator[int]:
        needle, position = _needle(lines), self.offsets[start]
        while (position := self.text.find(needle, position, self.offsets[end] + 1) + 1) > 0:
            yield bisect_left(self.offsets, position - 1)

    def holds(self, line: str) -> bool:
        return _needle([line]) in self.text

    def last(self, lines: list[str], start: int, end: int) -> int | None:
        found = self.text.rfind(_needle(lines), self.offsets[start], self.offsets[end] + 1)
        return bisect_left(self.offsets, found) if found >= 0 else None

    def nearest(self, lines: list[str], wanted: int, start: int, end: int = -1) -> int | None:
        end %= len(self.offsets)
        wanted = min(max(wanted, start), end)
        places = next(self.find(lines, wanted, end), None), self.last(lines, start, min(wanted + len(lines), end))
        return min((place for place in places if place is not None), key=lambda at: abs(at - wanted), default=None)


def _needle(lines: list[str]) -> str:
    return "\n".join(["", *lines, ""])
