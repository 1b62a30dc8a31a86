"""The code that a diff starts from, ready to be searched."""

from collections.abc import Container, Sequence

from ..diff.joined import Joined
from ..model import Line
from ..syntax.outline import Outline


class Base(Outline):
    """The code that an excerpt is fitted to."""

    def __init__(self, lines: Sequence[Line], name: str, language: str, unseen: Container[int] = ()) -> None:
        """`unseen` are the indexes of lines that matching skips, as it does blank ones."""
        super().__init__([line.text for line in lines], language, is_whole=True)
        self.lines, self.name = lines, name
        self.filled = [index for index, text in enumerate(self.texts) if text.strip() and index not in unseen]
        self.joined = Joined([self.texts[index].strip() for index in self.filled])

    def holds(self, text: str) -> bool:
        return self.joined.holds(text.strip())
