"""A file of any kind that may hold code blocks, as documents."""

import ast
from pathlib import Path
from typing import NamedTuple

from ..files import source_of, split_lines
from ..model import Block, Document, Location, refusal
from ..syntax.python import tree_of
from .code_directives import CELL
from .docstrings import docstring_documents, linking_docstrings, may_hold_code
from .fences import page_document
from .notebooks import Cell, cells_of, is_notebook
from .pages import MAX_PAGE_BYTES, PYTHON_SUFFIXES, REST_SUFFIXES
from .rest import rest_document


class Page(NamedTuple):
    text: str
    parts: list[Document] | None
    """The page itself, a notebook's cells, or a Python file's docstrings. None if that file does not parse."""
    tree: ast.Module | None = None
    """The syntax tree, for a Python file that may hold code in its docstrings."""


def read_page(path: Path, data: bytes) -> Page:
    text, suffix = source_of(data, path).text, path.suffix.lower()
    if is_notebook(path):
        cells = cells_of(text, path)
        if sum(len(piece) for cell in cells for piece in cell.pieces) > MAX_PAGE_BYTES:
            message = f"Its cells hold over {MAX_PAGE_BYTES >> 20} MiB of text. Divide the notebook."
            raise refusal(Location(path), message, "limit")
        return Page(text, list(map(_cell_document, cells)))
    if suffix in REST_SUFFIXES:
        return Page(text, [rest_document(split_lines(text), Location(path))])
    if suffix not in PYTHON_SUFFIXES:
        return Page(text, [page_document(text, Location(path))])
    if not may_hold_code(text):
        return Page(text, list(linking_docstrings(text, path)))
    tree = tree_of(text)
    return Page(text, list(docstring_documents(tree, split_lines(text), path)) if tree else None, tree)


def _cell_document(cell: Cell) -> Document:
    if cell.kind == "markdown":
        return page_document("\n".join(cell.lines) + "\n", cell.location)
    if cell.kind == "rest":
        return rest_document(cell.lines, cell.location)
    settings = ("tags: [raises-exception]",) * cell.may_fail
    code = Block(
        cell.language, "", cell.lines, cell.location.below(-1), closed=False, directive=CELL, settings=settings
    )
    return Document(cell.location, (), (code,) * (cell.kind == "code"))
