"""Finding the statement that defines a name, from its place in a package's source."""

import ast
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from .library import Library, Place, Position

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    place: Place
    node: ast.AST
    around: tuple[ast.ClassDef | FunctionNode, ...]
    """The classes and functions that enclose it, outermost first."""


def definition_at(library: Library, place: Place) -> Definition:
    """The innermost statement on the line of `place`, or the module if there is none."""
    node: ast.AST = library.tree_of(place.path)
    around: list[ast.ClassDef | FunctionNode] = []
    line = place.position[0] + 1 if place.position else 0
    while True:
        inner = node.body if isinstance(node, ast.Module | ast.ClassDef | FunctionNode) else _statements_in(node)
        at = bisect_left(inner, line, key=lambda child: child.end_lineno or 0)
        child = inner[at] if at < len(inner) and inner[at].lineno <= line else None
        if child is None or (isinstance(node, ast.ClassDef | FunctionNode) and node.lineno == line):
            return Definition(place, node, tuple(around))
        around += [node] if isinstance(node, ast.ClassDef | FunctionNode) else []
        node = child


def _statements_in(node: ast.AST) -> Sequence[ast.stmt | ast.ExceptHandler]:
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt | ast.ExceptHandler)]


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`, and for a call of it."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def start_of(node: ast.expr | ast.stmt | ast.alias | ast.keyword) -> Position:
    return node.lineno, node.col_offset


def end_of(node: ast.expr | ast.alias) -> Position:
    """The position of the node's last character, which for `a.b` is in `b`. Lines count from 1."""
    return node.end_lineno or node.lineno, (node.end_col_offset or 1) - 1
