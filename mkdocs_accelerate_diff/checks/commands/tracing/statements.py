"""The effects of statements. Where a test cannot be decided, every branch is taken."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

from .expressions import Expressions, joined
from .values import UNKNOWN, Class, Function, Imported, Items, TracedScope, escape, items_of, one_of, truth_of

if TYPE_CHECKING:
    from .tracer import Tracer


class Statements(Expressions):
    def __init__(self, tracer: Tracer, scope: TracedScope) -> None:
        super().__init__(tracer, scope)
        self._returned: list[Any] = []
        self._shared_names: list[str] = []

    def result_of(self, body: Sequence[ast.stmt]) -> Any:
        """What a function with this body returns."""
        self.run(body)
        for name in set(self._shared_names) & self.scope.names.keys():
            self.scope.module.names[name] = self.scope.names[name]
        return reduce(one_of, self._returned) if self._returned else None

    def run(self, body: Sequence[ast.stmt]) -> bool:
        """Traces the statements, and returns whether their end can be reached."""
        return all(self._step(node) for node in body)

    def _step(self, node: ast.stmt) -> bool:
        match node:
            case ast.Expr(ast.Yield(value) | ast.YieldFrom(value)):
                escape(self.value(value))
                self._returned.append(UNKNOWN)
            case ast.Expr(value):
                self.value(value)
            case ast.Assign(targets, value):
                found = self.value(value)
                for target in targets:
                    self.assign(target, found)
            case ast.AnnAssign(target, _, value) if value:
                self.assign(target, self.value(value))
            case ast.AugAssign(target, operator, value):
                self.assign(target, _augmented(self.known(target), operator, self.known(value)))
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.scope.names[node.name] = self._decorated(node)
            case ast.ClassDef(name, bases):
                self.scope.names[name] = Class(node, self.scope, [self.value(base) for base in bases])
            case ast.If(test, body, orelse):
                truth = truth_of(self.value(test))
                return self._branches(body, orelse) if truth is None else self.run(body if truth else orelse)
            case ast.For() | ast.AsyncFor():
                self._loop(node)
            case ast.While(test, body):
                self.value(test)
                self._branches(body, [])
            case ast.With(items, body) | ast.AsyncWith(items, body):
                for item in items:
                    self.assign(item.optional_vars or ast.Pass(), self.value(item.context_expr))
                return self.run(body)
            case ast.Try() | ast.TryStar():
                goes_on = self.run([*node.body, *node.orelse])
                handled = self._branches(*[[]] * goes_on, *(handler.body for handler in node.handlers))
                return self.run(node.finalbody) and handled
            case ast.Match(subject, cases):
                self.tracer.is_unsure |= "argv" in ast.unparse(subject)
                return self._branches(*(case.body for case in cases), [])
            case ast.Global(names):
                self._shared_names += names
            case ast.Delete(targets):
                self.tracer.is_unsure |= any("argv" in ast.unparse(target) for target in targets)
            case ast.Return(value):
                self._returned.append(self.value(value) if value else None)
                return False
            case ast.Raise(ast.Call(ast.Name("SystemExit")) as value):
                self.value(value)
                return False
            case ast.Raise() | ast.Continue() | ast.Break():
                return False
        return True

    def _branches(self, *bodies: Sequence[ast.stmt]) -> bool:
        names, before, ends = self.scope.names, dict(self.scope.names), []
        for body in bodies:
            with self.tracer.in_doubt():
                if self.run(body):
                    ends.append(dict(names))
            names.clear()
            names.update(before)
        for name in {name for end in ends for name, value in end.items() if before.get(name, end) is not value}:
            names[name] = reduce(one_of, (end[name] for end in ends if name in end))
        return bool(ends)

    def _loop(self, node: ast.For | ast.AsyncFor) -> None:
        items = items_of(self.known(node.iter))
        for item in list(items.values):
            self.assign(node.target, item)
            self.run(node.body)
        if not items.is_whole:
            self.assign(node.target, UNKNOWN)
            self._branches(node.body, [])
        self._branches(node.orelse, [])

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        names, module = self.scope.names, self.scope.module
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                names[alias.asname or top] = Imported(alias.name if alias.asname else top)
            return
        parts = module.package.split(".")
        above = parts[: len(parts) - node.level + 1] if node.level else []
        origin = ".".join(filter(None, [*above, node.module]))
        for alias in node.names:
            if alias.name == "*":
                module.starred.append(origin)
            else:
                names[alias.asname or alias.name] = self.tracer.attribute(Imported(origin), alias.name)

    def _decorated(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> Any:
        value: Any = Function(node, self.scope)
        for decorator in reversed(node.decorator_list):
            value = self.tracer.decorate(self.value(decorator), value, self.scope)
        return value


def _augmented(old: Any, operator: ast.operator, more: Any) -> Any:
    """The result of `+=` and its like. A collection changes in place, so its other names see the change."""
    if not isinstance(operator, ast.Add):
        escape(old)
        return UNKNOWN
    new = joined(old, more)
    if not isinstance(old, Items):
        return new
    old.values, old.is_whole = new.values, new.is_whole
    return old
