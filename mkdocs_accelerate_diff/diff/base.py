"""The code that a diff starts from, ready to be searched."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from ..fragments.masking import IN_STRING, depth_of, mask
from ..model import Line


class Joined:
    """Lines joined, so that a run of them is found by one string search."""

    def __init__(self, lines: list[str]) -> None:
        self.text = _needle(lines)
        self.offsets = [0, *accumulate(len(line) + 1 for line in lines)]

    def find(self, lines: list[str], start: int, end: int = -1) -> Iterator[int]:
        needle, position = _needle(lines), self.offsets[start]
        while (position := self.text.find(needle, position, self.offsets[end] + 1) + 1) > 0:
            yield bisect_left(self.offsets, position - 1)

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


class Base:
    """The code that an excerpt is fitted to, with what each reading of the excerpt asks of it."""

    def __init__(self, lines: Sequence[Line], name: str, language: str, unseen: Container[int] = ()) -> None:
        """An excerpt passes over the `unseen` lines, as it does over blank ones."""
        self.lines, self.name, self.language = lines, name, language
        self.filled = [index for index, line in enumerate(lines) if line.text.strip() and index not in unseen]
        self.joined = Joined([lines[index].text.strip() for index in self.filled])

    @cached_property
    def masked(self) -> list[str]:
        return mask([line.text for line in self.lines], self.language)

    def depth(self, index: int) -> int:
        return depth_of(self.lines[index].text)

    def is_code(self, index: int) -> bool:
        """Not blank, a comment, or the inside of a string."""
        return self.masked[index][:1] not in ("", IN_STRING)

    def in_string(self, index: int) -> bool:
        return self.masked[index].startswith(IN_STRING)

    def holds(self, text: str) -> bool:
        return _needle([text.strip()]) in self.joined.text
