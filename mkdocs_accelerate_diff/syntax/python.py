"""Parsing Python, whole or as the fragments that docs show."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from ..model import Diff, Kind, Line
from .blocks import CompletedLine
from .completion import completions

_NEEDS_ITS_SURROUNDINGS = re.compile(
    r"outside (of )?(an )?(async(hronous)? )?(function|loop)|not properly in loop|nonlocal|__future__"
)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OTHER_BINDERS = (ast.alias, ast.arg, ast.ExceptHandler, ast.MatchAs, ast.MatchStar, *_DEFINITIONS)
_BINDERS = (ast.Name, *_OTHER_BINDERS)
_INERT = (ast.Constant, ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)
_FIELDS_WITH_NODES = {
    kind: [field for field in kind._fields if field not in ("id", "attr", "ctx", "op", "ops", "type_comment")]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST) and not issubclass(kind, _INERT)
}
Node = TypeVar("Node", bound=ast.AST)
_NOT_ENTERED = (ast.Name, ast.Constant, ast.Lambda, ast.comprehension, *_DEFINITIONS)


@dataclass(eq=False)
class Parsed:
    rows: list[CompletedLine]
    """The lines that were parsed, which may include some that complete a fragment."""

    @cached_property
    def tree(self) -> ast.Module:
        """The syntax tree. It is made on demand, since it costs more than finding that the code parses."""
        return tree_of(_source(self.rows)) or ast.Module([], [])

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """The tree's nodes, outermost first, less those that can neither hold nor use a name."""
        nodes: list[ast.AST] = [self.tree]
        for node in nodes:
            # Faster than `ast.iter_child_nodes`, which looks at every field.
            for field in _FIELDS_WITH_NODES[type(node)]:
                value = getattr(node, field)
                if type(value) is list:
                    nodes += [child for child in value if type(child) in _FIELDS_WITH_NODES]
                elif type(value) in _FIELDS_WITH_NODES:
                    nodes.append(value)
        return nodes

    @cached_property
    def _by_type(self) -> dict[type, list[Any]]:
        nodes = defaultdict(list)
        for node in self.nodes:
            nodes[type(node)].append(node)
        return nodes

    def every(self, kind: type[Node]) -> list[Node]:
        return self._by_type.get(kind, [])

    @cached_property
    def imports(self) -> list["Import"]:
        statements: list[ast.Import | ast.ImportFrom] = [*self.every(ast.Import), *self.every(ast.ImportFrom)]
        statements.sort(key=lambda statement: statement.lineno)
        return [Import(statement, alias) for statement in statements for alias in statement.names]

    @cached_property
    def reads(self) -> list[ast.Name]:
        """The uses of names, in the order in which they are written."""
        names = [name for name in self.every(ast.Name) if type(name.ctx) is ast.Load]
        return sorted(names, key=attrgetter("lineno", "col_offset"))

    @cached_property
    def bindings(self) -> dict[str, list[ast.AST]]:
        """For each name, the nodes that bind it in any scope. A star import binds `*`."""
        found: dict[str, list[ast.AST]] = {}
        for stored in [name for name in self.every(ast.Name) if type(name.ctx) is not ast.Load]:
            found.setdefault(stored.id, []).append(stored)
        for kind in _OTHER_BINDERS:
            for node in self._by_type.get(kind, ()):
                if name := name_bound_by(node):
                    found.setdefault(name, []).append(node)
        return found

    def source_of(self, lineno: int) -> int:
        """The place, among the lines given, of a line number in the tree."""
        return self.rows[lineno - 1].source


class Import(NamedTuple):
    statement: ast.Import | ast.ImportFrom
    alias: ast.alias

    @property
    def module(self) -> str:
        """The module's name, with any leading dots."""
        if isinstance(self.statement, ast.Import):
            return self.alias.name
        return "." * self.statement.level + (self.statement.module or "")

    @property
    def package(self) -> str:
        """The top-level package. Empty for a relative import."""
        return self.module.partition(".")[0]

    @property
    def dotted(self) -> str:
        """The full name of what is imported."""
        return self.module if isinstance(self.statement, ast.Import) else f"{self.module}.{self.alias.name}"

    @property
    def name(self) -> str:
        """The name that it binds."""
        return self.alias.asname or self.alias.name.partition(".")[0]

    @property
    def meaning(self) -> str:
        """The full name of what `name` then stands for: `a` after `import a.b`."""
        return self.name if isinstance(self.statement, ast.Import) and not self.alias.asname else self.dotted


class Unparsable(NamedTuple):
    at: int
    message: str


class Misparse(Unparsable):
    rest = ""
    """The line from the token at which Python stopped."""


def parse(
    lines: Sequence[Line], *, fragment: bool = True, any_indent: bool = False, needs_tree: bool = False
) -> Parsed | Unparsable:
    """Parses the lines, and if that fails, each completion of them.

    `any_indent` also accepts a body whose opening line is missing, as on the before side of a new block. `needs_tree`
    changes no result. It spares a second parse where the caller is sure to ask for the tree.
    """
    rows = [CompletedLine(line.text, index, line.kind is Kind.ADDED) for index, line in enumerate(lines)]
    result = (needs_tree and _compile_tree(rows, fragment)) or _compile(rows, fragment)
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


def _compile_tree(rows: list[CompletedLine], fragment: bool) -> Parsed | None:
    """Compiles the rows by way of their tree, and keeps it. None at any fault, which `_compile` can place better."""
    if not (tree := tree_of(_source(rows))):
        return None
    try:
        _run_compiler(tree, fragment)
    except (SyntaxError, RecursionError, MemoryError, ValueError):
        return None
    parsed = Parsed(rows)
    parsed.tree = tree
    return parsed


def _run_compiler(code: str | ast.Module, fragment: bool) -> None:
    """Compiles the code, which finds faults that parsing alone does not, such as a repeated keyword."""
    with warnings.catch_warnings(action="ignore"):
        compile(code, "<example>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if fragment else 0, dont_inherit=True)


def _compile(rows: list[CompletedLine], fragment: bool) -> Parsed | Unparsable:
    source = _source(rows)
    try:
        _run_compiler(source, fragment)
    except SyntaxError as error:
        if not (fragment and _NEEDS_ITS_SURROUNDINGS.search(error.msg) and tree_of(source)):
            lineno = error.lineno or 1
            message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
            row = rows[min(lineno, len(rows)) - 1]
            fault = Misparse(row.source, message)
            fault.rest = row.text[max(error.offset or 1, 1) - 1 :]
            return fault
    except (RecursionError, MemoryError, ValueError):
        return Unparsable(0, "it is nested too deeply")
    return Parsed(rows)


def _source(rows: list[CompletedLine]) -> str:
    return "".join([row.text + "\n" for row in rows])


def tree_of(source: str) -> ast.Module | None:
    """The source's syntax tree, or None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parse_result(diff: Diff, needs_tree: bool = False) -> Parsed | Unparsable:
    """Parses a diff's result. A whole file must be complete Python, unless its starting code was not."""
    if diff.extent != "whole":
        return parse(diff.after, needs_tree=needs_tree)
    result = parse(diff.after, fragment=False, needs_tree=needs_tree)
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


def dotted_parts(node: ast.AST) -> list[str]:
    """The names in `a.b.c`. Empty for any other kind of expression."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return [node.id, *reversed(parts)] if isinstance(node, ast.Name) else []
