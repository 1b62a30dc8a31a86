"""Parsing Python, whole or as the fragments that docs show."""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..model import Diff, Kind, Line
from .blocks import Row
from .completion import completions

_NEEDS_ITS_SURROUNDINGS = re.compile(
    r"outside (of )?(an )?(async(hronous)? )?(function|loop)|not properly in loop|nonlocal|__future__"
)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BINDERS = (ast.Name, ast.alias, ast.arg, ast.ExceptHandler, ast.MatchAs, *_DEFINITIONS)
_INERT = (ast.Constant, ast.expr_context, ast.operator, ast.cmpop)
_NOT_ENTERED = (ast.Name, ast.Constant, ast.Lambda, ast.comprehension, *_DEFINITIONS)


@dataclass(eq=False)
class Parsed:
    rows: list[Row]
    """The lines that were parsed, which may include some that complete a fragment."""

    @cached_property
    def tree(self) -> ast.Module:
        """Made on demand, since it costs more than finding that the code parses."""
        return tree_of(_source(self.rows)) or ast.Module([], [])

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Outermost first, and without those that can neither hold nor use a name."""
        nodes: list[ast.AST] = [self.tree]
        for node in nodes:
            if not isinstance(node, ast.Name):
                nodes += [child for child in ast.iter_child_nodes(node) if not isinstance(child, _INERT)]
        return nodes

    def source_of(self, lineno: int) -> int:
        """The place, among the lines given, of a line number in the tree."""
        return self.rows[lineno - 1].source


class Unparsable(NamedTuple):
    at: int
    message: str


def parse(lines: Sequence[Line], *, fragment: bool = True, any_indent: bool = False) -> Parsed | Unparsable:
    """`any_indent` also accepts a body whose opening line is missing, as on the before side of a new block."""
    rows = [Row(line.text, index, line.kind is Kind.ADDED) for index, line in enumerate(lines)]
    result = _compile(rows, fragment)
    if isinstance(result, Parsed):
        return result
    failures: list[Unparsable] = []
    for completed in completions(rows, fragment, any_indent):
        result = _compile(completed, fragment)
        if isinstance(result, Parsed):
            return result
        # A later reading may have added brackets, and its complaints about them would only confuse.
        if not failures or not re.search(r"does not match|never closed|unmatched", result.message):
            failures.append(result)
    # The reading that gets furthest is the one that the author meant.
    return max(failures, key=lambda failure: failure.at)


def _compile(rows: list[Row], fragment: bool) -> Parsed | Unparsable:
    source = _source(rows)
    try:
        with warnings.catch_warnings(action="ignore"):
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if fragment else 0
            compile(source, "<example>", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        if not (fragment and _NEEDS_ITS_SURROUNDINGS.search(error.msg) and tree_of(source)):
            lineno = error.lineno or 1
            message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
            return Unparsable(rows[min(lineno, len(rows)) - 1].source, message)
    except (RecursionError, MemoryError, ValueError):
        return Unparsable(0, "it is nested too deeply")
    return Parsed(rows)


def _source(rows: list[Row]) -> str:
    return "".join([row.text + "\n" for row in rows])


def tree_of(source: str) -> ast.Module | None:
    """None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parse_result(diff: Diff) -> Parsed | Unparsable:
    """A whole file is held to Python's rules, unless the code that it starts from is itself a fragment."""
    if diff.extent != "whole":
        return parse(diff.after)
    result = parse(diff.after, fragment=False)
    if isinstance(result, Unparsable) and isinstance(parse(diff.before, fragment=False), Unparsable):
        return parse(diff.after)
    return result


def name_bound_by(node: ast.AST) -> str | None:
    if not isinstance(node, _BINDERS):
        return None
    match node:
        case ast.Name():
            return None if isinstance(node.ctx, ast.Load) else node.id
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.arg():
            return node.arg
    return node.name


def global_names(tree: ast.Module) -> set[str]:
    """What the code binds outside its functions and classes. A star import binds `*`."""
    return {name for node in outer_nodes(tree) if (name := name_bound_by(node))}


def outer_nodes(tree: ast.Module) -> list[ast.AST]:
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        if not isinstance(node, _NOT_ENTERED):
            nodes += ast.iter_child_nodes(node)
    return nodes
