"""What an author says about code."""

from typing import NamedTuple

from .problems import Location


class Prose(NamedTuple):
    markdown: str
    location: Location


class Note(NamedTuple):
    line: Location
    """The origin of the line that it explains."""
    text: Prose
