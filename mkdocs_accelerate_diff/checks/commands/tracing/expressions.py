"""The values of expressions."""

from __future__ import annotations

import ast
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from .values import (
    ARGUMENT,
    ARGV,
    UNKNOWN,
    Arguments,
    Class,
    Constant,
    Function,
    Imported,
    Instance,
    Items,
    Model,
    Super,
    Table,
    TracedModule,
    TracedScope,
    Vague,
    escape,
    items_of,
    one_of,
    strings_of,
    truth_of,
)

if TYPE_CHECKING:
    from .tracer import Tracer

_LONGEST = 2000


class Expressions:
    def __init__(self, tracer: Tracer, scope: TracedScope) -> None:
        self.tracer, self.scope = tracer, scope

    def value(self, node: ast.AST | None) -> Any:
        self.tracer.spend()
        match node:
            case ast.Constant(value):
                return value if isinstance(value, Constant) else UNKNOWN
            case ast.Name(name):
                return self.tracer.lookup(name, self.scope)
            case ast.Attribute(owner, name):
                return self.tracer.attribute(self.value(owner), name)
            case ast.Call(ast.Name("super")) if self.scope.owner:
                return Super(self.scope.owner, self.scope.receiver)
            case ast.Call(callee):
                return self.tracer.call(self.value(callee), self.arguments(node), self.scope)
            case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts):
                return self._shared(self._items(parts), parts)
            case ast.Dict(keys, values):
                return self._shared(self._table(keys, values), values)
            case ast.Subscript(owner, index):
                return self._item(self.known(owner), index)
            case ast.JoinedStr(parts):
                texts = [self.known(part) for part in parts]
                return "".join(map(str, texts)) if all(isinstance(text, str | int) for text in texts) else UNKNOWN
            case ast.FormattedValue(inner, -1, None) | ast.Await(inner):
                return self.value(inner)
            case ast.BinOp(left, ast.Add(), right):
                return joined(self.known(left), self.known(right))
            case ast.UnaryOp(ast.Not(), operand):
                truth = truth_of(self.value(operand))
                return UNKNOWN if truth is None else not truth
            case ast.BoolOp(operator, operands):
                return self._first_deciding(operands, isinstance(operator, ast.Or))
            case ast.Compare(left, [operator], [right]):
                return self._compared(self.value(left), operator, self.value(right))
            case ast.IfExp(test, body, orelse):
                truth = truth_of(self.value(test))
                if truth is not None:
                    return self.value(body if truth else orelse)
                with self.tracer.in_doubt():
                    return one_of(self.value(body), self.value(orelse))
            case ast.NamedExpr(target, inner):
                self.assign(target, found := self.value(inner))
                return found
            case ast.Lambda():
                return Function(node, self.scope)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node)
        for child in ast.iter_child_nodes(node) if node else ():
            if isinstance(child, ast.expr):
                escape(self.value(child))
        return UNKNOWN

    def known(self, node: ast.AST | None) -> Any:
        """The node's value, with a name that is imported from the program's own modules resolved."""
        return self.tracer.own_value(self.value(node))

    def arguments(self, call: ast.Call) -> Arguments:
        values = self._items(call.args)
        table = self._table(
            [ast.Constant(one.arg) if one.arg else None for one in call.keywords], [one.value for one in call.keywords]
        )
        return Arguments(values.values, table.entries, values.is_whole, table.is_whole)

    def assign(self, target: ast.AST, value: Any) -> None:
        match target:
            case ast.Name(name):
                self.scope.names[name] = value
            case ast.Tuple(parts) | ast.List(parts):
                fits = isinstance(value, Items) and value.is_whole and len(value.values) == len(parts)
                if not fits:
                    escape(value)
                for at, part in enumerate(parts):
                    self.assign(part, value.values[at] if fits else UNKNOWN)
            case ast.Starred(inner):
                escape(value)
                self.assign(inner, UNKNOWN)
            case ast.Attribute(owner, name):
                self._set_attribute(self.value(owner), name, value)
            case ast.Subscript(owner, index):
                self._set_item(self.known(owner), self.value(index), value)

    def _set_attribute(self, owner: Any, name: str, value: Any) -> None:
        if isinstance(owner, Instance | TracedModule):
            self._store(owner.names, name, value)
        elif isinstance(owner, Class):
            self._store(self.tracer.members(owner), name, value)
        elif isinstance(owner, Function):
            owner.is_altered |= name not in ("__doc__", "__module__")
        elif owner == Imported("sys") and name == "argv":
            self.tracer.is_unsure = True
        elif not isinstance(owner, Model):
            escape(value)

    def _set_item(self, owner: Any, key: Any, value: Any) -> None:
        if isinstance(owner, Table) and isinstance(key, Constant):
            self._store(owner.entries, key, value)
        elif owner is ARGV:
            self.tracer.is_unsure |= key != 0
        else:
            escape(owner, value)

    def _store(self, names: dict[Any, Any], key: Any, value: Any) -> None:
        names[key] = one_of(names[key], value) if self.tracer.doubts and key in names else value

    def _shared(self, collection: Items | Table, parts: list[ast.expr]) -> Items | Table:
        """Marks an empty collection outside any function as not whole, since other modules are there to fill it."""
        collection.is_whole &= bool(parts) or self.scope.is_local
        return collection

    def _items(self, parts: list[ast.expr]) -> Items:
        items = Items([])
        for part in parts:
            more = items_of(self.known(part.value)) if isinstance(part, ast.Starred) else Items([self.value(part)])
            items.values += more.values[:_LONGEST]
            items.is_whole &= more.is_whole and len(more.values) <= _LONGEST
        return items

    def _table(self, keys: list[ast.expr | None], values: list[ast.expr]) -> Table:
        table = Table({})
        for key, node in zip(keys, values, strict=True):
            if key:
                self._set_item(table, self.value(key), self.value(node))
            else:
                more = self.known(node)
                table.entries |= more.entries if isinstance(more, Table) else {}
                table.is_whole &= isinstance(more, Table) and more.is_whole
        return table

    def _item(self, owner: Any, index: ast.expr) -> Any:
        if owner is ARGV and isinstance(index, ast.Slice):
            return ARGV if ast.unparse(index) in ("1:", ":") else ARGUMENT
        key = self.value(index)
        if owner is ARGV or owner is ARGUMENT:
            return ARGUMENT
        self.tracer.is_unsure |= key is ARGUMENT
        if isinstance(owner, Table) and isinstance(key, Constant) and key in owner.entries:
            return owner.entries[key]
        if isinstance(owner, Items) and owner.is_whole and isinstance(key, int) and key < len(owner.values):
            return owner.values[key]
        if isinstance(owner, Items | Table):
            escape(*(owner.values if isinstance(owner, Items) else owner.entries.values()))
        return owner if owner == Imported("typing", ("Generic",)) else UNKNOWN

    def _first_deciding(self, operands: list[ast.expr], decides: bool) -> Any:
        possible = []
        for operand in operands:
            value = self.value(operand)
            truth = truth_of(value)
            if truth in (None, decides) or operand is operands[-1]:
                possible.append(value)
            if truth is decides:
                break
        return reduce(one_of, possible)

    def _compared(self, left: Any, operator: ast.cmpop, right: Any) -> Any:
        if any(side is ARGUMENT or side is ARGV for side in (left, right)):
            self._note_a_look_at_argv(right if isinstance(left, Vague) else left)
        is_negated = isinstance(operator, ast.IsNot | ast.NotEq | ast.NotIn)
        if isinstance(operator, ast.Is | ast.IsNot | ast.Eq | ast.NotEq):
            if isinstance(left, Constant) and isinstance(right, Constant):
                return (left == right) != is_negated
            if right is None and not isinstance(left, Vague | Imported):
                return is_negated
        elif isinstance(operator, ast.In | ast.NotIn) and isinstance(left, str):
            if isinstance(right, str):
                return (left in right) != is_negated
            # What is among the items may have been put there by a branch that is not taken.
            if (texts := strings_of(right)) is not None and left not in texts:
                return is_negated
        return UNKNOWN

    def _note_a_look_at_argv(self, other: Any) -> None:
        words = (other,) if isinstance(other, str) else strings_of(other)
        self.tracer.own_words.update(words or ())
        self.tracer.is_unsure |= words is None and other is not None

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Any:
        inner = Expressions(self.tracer, replace(self.scope, names={}, outer=self.scope))
        loop, *nested = node.generators
        source = items_of(self.known(loop.iter))
        results, table = Items([], source.is_whole and not nested), Table({}, source.is_whole and not nested)
        for item in [*source.values, *[UNKNOWN] * (not source.is_whole)]:
            inner.assign(loop.target, item)
            for other in nested:
                inner.assign(other.target, UNKNOWN)
            if any(truth_of(inner.value(test)) is False for test in loop.ifs):
                continue
            if isinstance(node, ast.DictComp):
                self._set_item(table, inner.value(node.key), inner.value(node.value))
            else:
                results.values.append(inner.value(node.elt))
        return table if isinstance(node, ast.DictComp) else results


def joined(left: Any, right: Any) -> Any:
    if isinstance(left, str) and isinstance(right, str):
        return left + right if len(left) + len(right) < _LONGEST else UNKNOWN
    if isinstance(left, Items) or isinstance(right, Items):
        first, second = items_of(left), items_of(right)
        values = first.values + second.values
        return Items(values[:_LONGEST], first.is_whole and second.is_whole and len(values) <= _LONGEST)
    return UNKNOWN
