"""A diff as its author typed it, and what is in doubt about its meaning."""

from typing import Literal, NamedTuple

from .lines import Line

Side = Literal["before", "after"]


class Typed(NamedTuple):
    lines: tuple[Line, ...]
    """The lines with their markers and `@@` lines still in the text."""
    gutter: str = ""
    """The value of the `gutter` option. Empty if it is not stated."""


class Doubt(NamedTuple):
    sides: frozenset[Side] = frozenset()
    """The sides that are not known, and so are never offered."""
    typed: tuple[Line, ...] = ()
    """What is shown in place of an unclear diff. A line has a kind only if every reading gives it that kind."""
    is_about_a_file: bool = False
    """Whether it leaves one of the step's files unknown, and with that the step's patch."""
