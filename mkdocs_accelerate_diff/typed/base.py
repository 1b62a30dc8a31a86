"""The code that a diff starts from, ready to be searched."""

from collections.abc import Container, Sequence
from functools import cached_property

from ..diff.joined import Joined
from ..model import Line
from ..syntax.masking import IN_STRING, depth_of, mask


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
        return self.joined.holds(text.strip())
