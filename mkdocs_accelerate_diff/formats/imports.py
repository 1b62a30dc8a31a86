"""A Python file's imports, and which of its lines need them."""

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..model import Line
from ..syntax import python


class ImportedName(NamedTuple):
    name: str
    """What the file calls it."""
    source: str
    """The module of a `from` import; otherwise empty."""
    original: str


class ImportStatement(NamedTuple):
    """A top-level import, or an `if` or `try` that holds imports."""

    span: slice
    names: frozenset[ImportedName]


def import_statements(parsed: python.Parsed) -> Iterator[ImportStatement]:
    for node in parsed.tree.body:
        if names := frozenset(_imported_by(node)):
            first, last = parsed.source_of(node.lineno), parsed.source_of(node.end_lineno or node.lineno)
            yield ImportStatement(slice(first, last + 1), names)


def _imported_by(node: ast.AST) -> Iterator[ImportedName]:
    if isinstance(node, ast.Import):
        yield from (ImportedName(alias.asname or alias.name.partition(".")[0], "", alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        source = "." * node.level + (node.module or "")
        yield from (ImportedName(alias.asname or alias.name, source, alias.name) for alias in node.names)
    elif isinstance(node, ast.If | ast.Try | ast.ExceptHandler) and not _is_main_guard(node):
        for child in ast.iter_child_nodes(node):
            yield from _imported_by(child)


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)


def names_read(parsed: python.Parsed, lines: Collection[int]) -> set[str]:
    """The names that the lines with these indexes use."""
    return {name.id for name in parsed.reads if parsed.source_of(name.lineno) in lines}


def imports_only_for(lines: Sequence[Line], part: Collection[int]) -> Iterator[range]:
    """The spans of the plain imports whose names are used by the lines in `part`, and by no others."""
    parsed = python.parse(lines)
    if not isinstance(parsed, python.Parsed):
        return
    others = set(range(len(lines))).difference(part)
    own = names_read(parsed, part) - names_read(parsed, others)
    for span, names in import_statements(parsed):
        if lines[span.start].text.startswith(("import ", "from ")) and all(each.name in own for each in names):
            yield range(span.start, span.stop)
