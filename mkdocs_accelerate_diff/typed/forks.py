"""The points at which one way of reading the markers can still give two results."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import Line, Location


class ResolvedDiff(NamedTuple):
    """What a reading comes to."""

    lines: Sequence[Line]
    has_before: bool = True
    """False if the starting code cannot be worked out."""


class Fork(NamedTuple):
    location: Location
    question: str
    remedy: str
    ways: int
    """One if the only way that fits is not to be trusted."""


class Forks:
    """Chooses for one pass over a reading: the likeliest way at each fork, but for the one `detour`."""

    def __init__(self, detour: tuple[Fork, int] | None = None) -> None:
        self.detour = detour
        self.met: list[Fork] = []

    def way(self, line: Line, question: str, remedy: str, ways: int = 2) -> int:
        """The number of the way to take. Zero is the likeliest."""
        fork = Fork(line.origin, question, remedy, ways)
        self.met.append(fork)
        return self.detour[1] if self.detour and self.detour[0] == fork else 0
