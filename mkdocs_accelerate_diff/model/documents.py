"""A page or a docstring, as its code blocks."""

from typing import NamedTuple

from .problems import Location, ProblemCode


class Block(NamedTuple):
    language: str
    """The language as written, in lower case. Empty if none is."""
    options: str
    """What follows the language on the opening line."""
    body: tuple[str, ...]
    location: Location
    """The place of the opening line. The body follows it."""
    margin: int = 0
    """The column at which it opens."""
    closed: bool = True
    ignore: tuple[ProblemCode, ...] = ()
    """The codes that a comment silences in it."""
    marks: str = ""
    """The backticks, tildes or colons that open it, if it is a fence."""
    directive: str = ""
    """The name of the reStructuredText or MyST directive that it is."""
    settings: tuple[str, ...] = ()
    """The lines of options that stand above its body. A MyST directive has them in its body."""

    @property
    def is_left_open(self) -> bool:
        return bool(self.marks) and not self.closed

    @property
    def height(self) -> int:
        return 1 + len(self.body) + self.closed


class Document(NamedTuple):
    location: Location
    """The place of its first line."""
    lines: tuple[str, ...]
    blocks: tuple[Block, ...]

    def span_of(self, block: Block) -> slice:
        """The block's place in `lines`."""
        start = block.location.line - self.location.line
        return slice(start, start + block.height)
