"""A file's bytes, and the same bytes with some edits made and nothing else changed."""

import json
import json.scanner
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..markup.notebooks import cells_of, is_notebook
from ..model import Location

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")
_JSON_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)
_BOM = "\ufeff"


class Edit(NamedTuple):
    location: Location
    start: int
    end: int
    """Offsets in the line."""
    text: str
    """A line feed in it stands for the file's own line end."""

    def overlaps(self, other: "Edit") -> bool:
        return self.location == other.location and self.start <= other.end and other.start <= self.end


class _Piece(str):
    """A string of a JSON text, which knows where its content stands in that text."""

    span: slice


class SavedFile:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        self.data = data
        text = data.decode()
        self._bom, self.text = _BOM * text.startswith(_BOM), text.removeprefix(_BOM)
        self._lines: dict[int, list[re.Match[str]]] = {}

    def line_at(self, location: Location) -> str:
        lines = self._lines_of(location.cell)
        return lines[location.line - 1][1] if 0 < location.line <= len(lines) else ""

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes with the edits made. They must not overlap."""
        text = self.text
        for start, end, new in sorted(map(self._in_text, edits), reverse=True):
            text = text[:start] + new + text[end:]
        return (self._bom + text).encode()

    def _lines_of(self, cell: int) -> list[re.Match[str]]:
        if cell not in self._lines:
            self._lines[cell] = list(_LINE.finditer("".join(self._cells.get(cell, ())) if cell else self.text))
        return self._lines[cell]

    def _in_text(self, edit: Edit) -> tuple[int, int, str]:
        lines = self._lines_of(edit.location.cell)
        line = lines[edit.location.line - 1]
        start, end = line.start() + edit.start, line.start() + edit.end
        new = edit.text.replace("\n", line[2] or lines[0][2] or "\n")
        return self._in_json(edit.location.cell, start, end, new) if edit.location.cell else (start, end, new)

    def _in_json(self, cell: int, start: int, end: int, new: str) -> tuple[int, int, str]:
        pieces = self._cells[cell]
        spans = [found.span() for piece in pieces for found in self._characters(piece)]
        first = spans[start][0] if start < len(spans) else spans[-1][1]
        parts = [json.dumps(part, ensure_ascii=self.text.isascii())[1:-1] for part in re.split(r"(?<=\n)", new)]
        return first, spans[end - 1][1] if end > start else first, self._between_lines(pieces).join(parts)

    def _characters(self, piece: _Piece) -> Iterable[re.Match[str]]:
        return _JSON_CHARACTER.finditer(self.text, piece.span.start, piece.span.stop)

    def _between_lines(self, pieces: tuple[_Piece, ...]) -> str:
        """The JSON to put between two lines of a cell. Each has its own string, unless the whole source is one."""
        if len(pieces) > 1:
            return self.text[pieces[0].span.stop : pieces[1].span.start]
        opening = re.search(r'\[(\s*)"\Z', self.text[max(pieces[0].span.start - 100, 0) : pieces[0].span.start])
        return f'",{opening[1] or " "}"' if opening else ""

    @cached_property
    def _cells(self) -> dict[int, tuple[Any, ...]]:
        cells = cells_of(self.text, self.path, _decoded_with_places) if is_notebook(self.path) else []
        return {cell.location.cell: cell.pieces for cell in cells}


def _decoded_with_places(text: str) -> Any:
    decoder: Any = json.JSONDecoder()
    scan = decoder.parse_string

    def scan_piece(text: str, start: int, strict: bool) -> tuple[_Piece, int]:
        value, end = scan(text, start, strict)
        piece = _Piece(value)
        piece.span = slice(start, end - 1)
        return piece, end

    # Only the scanner that is written in Python asks the decoder how to read a string.
    decoder.parse_string = scan_piece
    decoder.scan_once = vars(json.scanner)["py_make_scanner"](decoder)
    return decoder.decode(text)
