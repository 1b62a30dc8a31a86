"""The statement at a place in a package, and what a class inherits from."""

import ast
from bisect import bisect_left
from typing import NamedTuple

from .library import Library, Place, Position

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    place: Place
    node: ast.AST
    around: tuple[ast.ClassDef | Function, ...]
    """Outermost first."""


class Lineage(NamedTuple):
    classes: tuple[Definition, ...]
    """A class and then its bases."""
    is_complete: bool


def definition_at(library: Library, place: Place) -> Definition:
    """The module, if nothing closer holds the place."""
    node: ast.AST = library.tree_of(place.path)
    around: list[ast.ClassDef | Function] = []
    line = place.position[0] + 1 if place.position else 0
    while True:
        inner = library.once(_statements_in, node)
        at = bisect_left(inner, line, key=lambda child: child.end_lineno or 0)
        child = inner[at] if at < len(inner) and inner[at].lineno <= line else None
        if child is None or (isinstance(node, ast.ClassDef | Function) and node.lineno == line):
            return Definition(place, node, tuple(around))
        around += [node] if isinstance(node, ast.ClassDef | Function) else []
        node = child


def _statements_in(library: Library, node: ast.AST) -> list[ast.stmt | ast.ExceptHandler]:
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt | ast.ExceptHandler)]


def lineage_of(library: Library, place: Place) -> Lineage:
    places, classes, is_complete = [place], [], True
    for current in places:
        found = library.once(definition_at, current)
        if not isinstance(found.node, ast.ClassDef):
            is_complete &= found.place.is_unknown and found.place.path.name == "typing.pyi"
            continue
        classes.append(found)
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in found.node.bases]
        bases = [base for base in bases if last_name(base) not in ("object", "Generic", "Protocol", "ABC")]
        # ty counts lines from 0, and a program's first line is its header.
        for types in library.types(Place(current.path, (line - 1, column)) for line, column in map(end_of, bases)):
            is_complete &= len(types) == 1
            places += [base for base in types if base not in places]
    return Lineage(tuple(classes), is_complete)


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`, and for a call of it."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def start_of(node: ast.expr | ast.alias | ast.keyword) -> Position:
    return node.lineno, node.col_offset


def end_of(node: ast.expr | ast.alias) -> Position:
    """Inside its last name."""
    return node.end_lineno or node.lineno, (node.end_col_offset or 1) - 1


def member_names(library: Library, lineage: Lineage) -> set[str]:
    """What the classes define, and what their methods assign on anything."""
    names = set[str]().union(*(library.once(_members_of, found.node) for found in lineage.classes))
    return names - {"", *(getattr(found.node, "name", "") for found in lineage.classes)}


def _members_of(library: Library, definition: ast.AST) -> set[str]:
    names = set()
    nodes = [definition]
    for node in nodes:
        if node is definition or not isinstance(node, Function | ast.ClassDef):
            nodes += ast.iter_child_nodes(node)
        names.add(node.name if isinstance(node, Function | ast.ClassDef) else "")
        names.add(node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else "")
    stores = (node for node in ast.walk(definition) if isinstance(node, ast.Attribute))
    return names.union(node.attr for node in stores if isinstance(node.ctx, ast.Store))
