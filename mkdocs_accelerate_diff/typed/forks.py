"""The points at which one way of reading the markers can still give two results."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import Line, Location


class ResolvedDiff(NamedTuple):
    """The lines that a reading gives once a way is chosen at each fork."""

    lines: Sequence[Line]
    has_before: bool = True
    """False if the starting code cannot be worked out."""


class Fork(NamedTuple):
    location: Location
    question: str
    remedy: str
    ways: int
    """How many ways there are. One means that the only way that fits is not to be trusted."""


class Forks:
    """Picks a way at each fork in one pass over a reading, and records the forks in `met`.

    It picks the likeliest way, except at the fork named by `detour`.
    """

    def __init__(self, detour: tuple[Fork, int] | None = None) -> None:
        self.detour = detour
        self.met: list[Fork] = []

    def way(self, line: Line, question: str, remedy: str, ways: int = 2) -> int:
        """Records a fork at the line, and returns the number of the way to take. Zero is the likeliest."""
        fork = Fork(line.origin, question, remedy, ways)
        self.met.append(fork)
        return self.detour[1] if self.detour and self.detour[0] == fork else 0
