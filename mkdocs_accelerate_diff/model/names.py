"""The names in some code that belong to the packages in `api`."""

from typing import NamedTuple

from .problems import Location


class Card(NamedTuple):
    """What a package says of one of its names. All of it is plain text."""

    names: tuple[str, ...]
    """Its dotted names: the shortest public one first, and last the one where it is defined."""
    signature: str
    summary: str
    """The first paragraph of its docstring."""


class ApiName(NamedTuple):
    line: Location
    """The origin of the line of the result that holds it."""
    start: int
    end: int
    """Offsets in that line's text."""
    card: Card
    indent: int = 0
    """The width of that line's indentation. A selection may show it with less."""
