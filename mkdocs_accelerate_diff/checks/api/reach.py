"""Which values in a script may have to do with the packages, so that ty is not asked about the others.

It ignores scopes and the order of statements, and errs towards yes.
"""

import ast
import builtins
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from ...syntax import python
from .definitions import FunctionNode

_Flow = tuple[Sequence[ast.expr | None], ast.expr]
"""Some targets, and a value from which they may take their type."""
_WITH_FIXED_RESULT = {"bool", "float", "hasattr", "int", "isinstance", "len", "open", "print", "range", "repr", "str"}


class Reach:
    def __init__(self, parsed: python.Parsed, known: Collection[str]) -> None:
        """`known` are the names from outside the script that may hold something of a package."""
        self._parsed = parsed
        self._names: set[str] = set()
        flows, conditions = list(_flows(parsed)), _conditions(parsed)
        new = {"super", *known, *_declared(parsed)}
        while new:
            self._names |= new
            lines = {name.lineno for name in parsed.reads if name.id in new}
            new = set()
            for targets, value in flows:
                if _touches(value, lines) and self.includes(value):
                    new |= self._sources(*targets)
            for condition in (condition for condition in conditions if _touches(condition, lines)):
                names = {node.id for node in ast.walk(condition) if isinstance(node, ast.Name)}
                new.update(names & parsed.bindings.keys() if names & self._names else ())
            new -= self._names

    def includes(self, value: ast.expr) -> bool:
        return not self._names.isdisjoint(self._sources(value))

    def _sources(self, *values: ast.expr | None) -> set[str]:
        """The names on which the type of these values may depend."""
        names = set()
        nodes: list[ast.AST] = [value for value in values if value]
        for node in nodes:
            if isinstance(node, ast.Name):
                names.add(node.id)
            elif isinstance(node, ast.Attribute):
                nodes.append(node.value)
            elif isinstance(node, ast.Call) and not self._may_return_argument(node.func):
                nodes.append(node.func)
            else:
                nodes += ast.iter_child_nodes(node)
        return names

    def _may_return_argument(self, function: ast.expr) -> bool:
        """For a function that is itself out of reach, which is then a builtin or unknown to ty."""
        if isinstance(function, ast.Name):
            is_generic = function.id in vars(builtins) and function.id not in _WITH_FIXED_RESULT
            return is_generic or function.id in self._parsed.bindings
        return not isinstance(function, ast.Attribute) or function.attr in builtin_members()


def _declared(parsed: python.Parsed) -> Iterator[str]:
    """The names that take a type from something other than a value, such as an import or an annotation."""
    members = {member for owner in parsed.every(ast.ClassDef) for member in ast.walk(owner)}
    untyped: set[ast.AST] = set()
    functions: list[FunctionNode] = [*parsed.every(ast.FunctionDef), *parsed.every(ast.AsyncFunctionDef)]
    for function in functions:
        positional = [*function.args.posonlyargs, *function.args.args]
        without_defaults = positional[: len(positional) - len(function.args.defaults)]
        is_method = function in members
        untyped.update(parameter for parameter in without_defaults[is_method:] if not parameter.annotation)
    yield from (name for node in parsed.every(ast.AnnAssign) for name in python.dotted_parts(node.target)[:1])
    for name, binders in parsed.bindings.items():
        if not all(isinstance(binder, ast.Name) or binder in untyped for binder in binders):
            yield name


def _flows(parsed: python.Parsed) -> Iterator[_Flow]:
    every = parsed.every
    yield from ((node.targets, node.value) for node in every(ast.Assign))
    yield from (([node.target], node.value) for node in every(ast.AugAssign))
    yield from (([node.target], node.value) for node in every(ast.NamedExpr))
    yield from (([node.target], value) for node in every(ast.AnnAssign) for value in [node.value] if value)
    yield from (([node.target], node.iter) for node in every(ast.For))
    yield from (([node.target], node.iter) for node in every(ast.AsyncFor))
    yield from (([node.target], node.iter) for node in every(ast.comprehension))
    yield from (([node.optional_vars], node.context_expr) for node in every(ast.withitem))
    for call in every(ast.Call):
        # As in `items.append(engine)`.
        if isinstance(call.func, ast.Attribute) and call.func.attr in builtin_members():
            yield [call.func], call


def _conditions(parsed: python.Parsed) -> list[ast.expr | ast.stmt]:
    """What ty narrows types by, as in `isinstance(value, Engine)`."""
    every = parsed.every
    tested: list[ast.If | ast.IfExp | ast.While | ast.Assert]
    tested = [*every(ast.If), *every(ast.IfExp), *every(ast.While), *every(ast.Assert)]
    filters = (test for loop in every(ast.comprehension) for test in loop.ifs)
    return [*(node.test for node in tested), *filters, *every(ast.BoolOp), *every(ast.Match)]


def _touches(node: ast.expr | ast.stmt, lines: set[int]) -> bool:
    return not lines.isdisjoint(range(node.lineno, (node.end_lineno or node.lineno) + 1))


@cache
def builtin_members() -> frozenset[str]:
    return frozenset(name for value in vars(builtins).values() for name in dir(value))
