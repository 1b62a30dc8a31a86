"""The cells of a Jupyter notebook."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..model import Location, refusal

_RESAVE = "Open it in Jupyter and save it again."


class Cell(NamedTuple):
    kind: str
    """`code`, `markdown`, `rest` or `raw`."""
    pieces: tuple[str, ...]
    """The strings that the file holds its text in."""
    location: Location
    language: str = ""
    may_fail: bool = False
    """Whether it is marked to fail."""

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(re.split(r"\r\n|\r|\n", "".join(self.pieces)))


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def cells_of(text: str, path: Path, decode: Callable[[str], Any] = json.loads) -> list[Cell]:
    try:
        notebook = decode(text)
    except json.JSONDecodeError as error:
        message = f"This notebook is not JSON: {error.msg.lower()}. Mend the line, or restore the file."
        raise refusal(Location(path, error.lineno), message) from None
    except (RecursionError, ValueError):
        raise refusal(Location(path), f"This notebook's JSON cannot be read. {_RESAVE}") from None
    cells = _at(notebook, "cells")
    if not isinstance(cells, list):
        cause = "is in a format older than version 4" if _at(notebook, "worksheets") else "has no list of `cells`"
        raise refusal(Location(path), f"This notebook {cause}. {_RESAVE}")
    metadata = _at(notebook, "metadata")
    language = kernel_language(metadata)
    allows_errors = _at(metadata, "nbsphinx", "allow_errors") or _at(metadata, "execution", "allow_errors")
    return [_cell(cell, Location(path, 1, at), language, bool(allows_errors)) for at, cell in enumerate(cells, 1)]


def kernel_language(metadata: Any) -> str:
    """The language named in a notebook's metadata or a MyST page's front matter. Python by default."""
    stated = _at(metadata, "kernelspec", "language") or _at(metadata, "language_info", "name")
    return str(stated or "python").lower()


def _cell(cell: Any, location: Location, language: str, allows_errors: bool) -> Cell:
    kind, source, metadata = (_at(cell, key) for key in ("cell_type", "source", "metadata"))
    pieces = source if isinstance(source, list) else [source]
    if not isinstance(kind, str) or not all(isinstance(piece, str) for piece in pieces):
        raise refusal(location, f"This cell needs a `cell_type`, and text as its `source`. {_RESAVE}")
    if kind == "raw" and "restructuredtext" in str(_at(metadata, "raw_mimetype") or _at(metadata, "format")):
        kind = "rest"
    outputs = _at(cell, "outputs")
    shows_error = isinstance(outputs, list) and any(_at(output, "output_type") == "error" for output in outputs)
    is_marked = "raises-exception" in str(_at(metadata, "tags"))
    own_language = str(_at(metadata, "vscode", "languageId") or language)
    # Where errors are allowed and the cell has been run, its output tells whether it is one of them.
    is_allowed = allows_errors and (shows_error or not _at(cell, "execution_count"))
    return Cell(kind, tuple(pieces), location, own_language, is_marked or is_allowed)


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
