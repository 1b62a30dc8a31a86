"""What a file holds at a place that a problem names."""

from contextlib import suppress
from pathlib import Path

from ..files import source_of, split_lines
from ..model import InputError, Location
from .documents import read_page
from .notebooks import cells_of, is_notebook
from .pages import page_bytes


class SavedLines:
    """Looks up lines in files, reading each once. One that cannot be read, as in a git revision, has no lines."""

    def __init__(self) -> None:
        self._cells: dict[Path, dict[int, list[str]]] = {}

    def line_at(self, location: Location) -> str:
        return "".join(self._lines(location)[location.line - 1 : location.line])

    def block_at(self, location: Location) -> list[str]:
        """The code block around the line, or else all the file's lines."""
        with suppress(InputError):
            for part in read_page(location.path, page_bytes(location.path)).parts or ():
                for block in part.blocks:
                    start = block.location
                    if start.cell == location.cell and 0 < location.line - start.line <= len(block.body):
                        return list(block.body)
        return self._lines(location)

    def _lines(self, location: Location) -> list[str]:
        path = location.path
        if path not in self._cells:
            cells = self._cells[path] = {}
            with suppress(InputError):
                text = source_of(page_bytes(path), path).text
                cells[0] = split_lines(text)
                cells |= {c.location.cell: list(c.lines) for c in cells_of(text, path)} if is_notebook(path) else {}
        return self._cells[path].get(location.cell, [])
