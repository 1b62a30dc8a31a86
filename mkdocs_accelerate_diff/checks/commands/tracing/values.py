"""What the source shows of a value. Strings, numbers and None stand for themselves."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple


class Vague(Enum):
    UNKNOWN = auto()
    ARGV = auto()
    """The command line, as it was typed."""
    ARGUMENT = auto()
    """One or more words of the command line."""


UNKNOWN, ARGV, ARGUMENT = Vague
Constant = str | int | float | None


class Imported(NamedTuple):
    """A name in a module, which is not read until it must be."""

    module: str
    names: tuple[str, ...] = ()

    @property
    def dotted(self) -> str:
        return ".".join((self.module, *self.names))

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]


@dataclass(eq=False)
class Items:
    """A list, a tuple or a set. It holds what any branch may have put in."""

    values: list[Any]
    is_whole: bool = True


@dataclass(eq=False)
class Table:
    entries: dict[Any, Any]
    is_whole: bool = True


@dataclass(eq=False)
class TracedModule:
    name: str
    path: Path
    text: str
    package: str
    mentions_parsers: bool
    names: dict[str, Any] = field(default_factory=dict)
    starred: list[str] = field(default_factory=list)


@dataclass(eq=False)
class TracedScope:
    module: TracedModule
    names: dict[str, Any]
    outer: TracedScope | None = None
    owner: Class | None = None
    """The class whose body or method it is."""
    receiver: Any = None
    """A method's `self`."""
    is_local: bool = False


@dataclass(eq=False)
class Function:
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    scope: TracedScope
    additions: list[Any] = field(default_factory=list)
    """The parameters that decorators of a parser library have put on it."""
    wrapped: Function | None = None
    is_altered: bool = False
    """Whether code that was not read may have changed what it takes."""
    kind: str = ""
    """`staticmethod`, `classmethod` or `property`."""

    @property
    def original(self) -> Function:
        return self.wrapped.original if self.wrapped else self

    @property
    def name(self) -> str:
        return getattr(self.original.node, "name", "")


@dataclass(eq=False)
class Class:
    node: ast.ClassDef
    scope: TracedScope
    bases: list[Any]
    members: dict[str, Any] | None = None
    """Its attributes by name. None until its body is read."""


class Model:
    """The stand-in for an object of a parser library."""

    def member(self, name: str) -> Any:
        self.escape()
        return UNKNOWN

    def escape(self) -> None:
        """Notes that code which is not traced has got hold of the object, and may add to it."""

    def extend(self, subclass: Class) -> None:
        """Notes that the object is an instance of the program's own subclass."""

    def start(self, arguments: Arguments) -> Any:
        """Traces a call of the object itself."""
        return UNKNOWN


@dataclass(eq=False)
class Instance:
    of: Class
    names: dict[str, Any] = field(default_factory=dict)
    model: Model | None = None
    """The stand-in that a base class from a parser library has made for it."""


class Super(NamedTuple):
    above: Class
    receiver: Any


@dataclass
class Arguments:
    values: list[Any] = field(default_factory=list)
    keywords: dict[str, Any] = field(default_factory=dict)
    has_all_values: bool = True
    has_all_keywords: bool = True

    def get(self, name: str, position: int | None = None, default: Any = None) -> Any:
        if position is not None and position < len(self.values):
            return self.values[position]
        return self.keywords.get(name, default if self.has_all_keywords else UNKNOWN)

    @property
    def every(self) -> list[Any]:
        return [*self.values, *self.keywords.values()]


class Partial(NamedTuple):
    """A bound method, or what `functools.partial` gives."""

    callee: Any
    given: Arguments


class Native(NamedTuple):
    """A function whose effect is known without its source."""

    apply: Callable[[Arguments], Any]


def model_of(value: Any) -> Any:
    return value.model if isinstance(value, Instance) else value


def within(value: Any, depth: int = 3) -> Iterator[Any]:
    """The value and what it holds."""
    yield value
    match value:
        case Items(held):
            pass
        case Table(entries):
            held = list(entries.values())
        case Instance(_, names, model):
            held = [model, *names.values()]
        case _:
            return
    for inner in held if depth else ():
        yield from within(inner, depth - 1)


def holds_a_parser(values: list[Any]) -> bool:
    return any(isinstance(inner, Model) for value in values for inner in within(value))


def escape(*values: Any) -> None:
    """Marks the values, and the parsers in them, as incomplete, since code that is not traced has got hold of them."""
    for value in values:
        if isinstance(value, Items | Table):
            value.is_whole = False
        for inner in within(value):
            if isinstance(inner, Model):
                inner.escape()


def one_of(first: Any, second: Any) -> Any:
    """The value of a name that two branches assign."""
    if first is second or (isinstance(first, Constant | Imported) and type(first) is type(second) and first == second):
        return first
    for kept, other in ((first, second), (second, first)):
        is_default = other is None or (isinstance(other, Items) and not other.values)
        if (kept is ARGV and is_default) or (other is None and isinstance(kept, Model | Instance | Function)):
            return kept
    if isinstance(first, Imported) and (second is None or isinstance(second, Imported)):
        # An import with a fallback.
        return first if second is None or first.names[-1:] == second.names[-1:] else UNKNOWN
    if isinstance(first, Function) and isinstance(second, Function) and first.original is second.original:
        return max(first, second, key=lambda function: len(function.additions))
    if isinstance(first, Items) and isinstance(second, Items):
        added = [value for value in second.values if value not in first.values]
        return Items(first.values + added, first.is_whole and second.is_whole)
    escape(first, second)
    return first if isinstance(model_of(first), Model) else UNKNOWN


def truth_of(value: Any) -> bool | None:
    if isinstance(value, Constant):
        return bool(value)
    if (
        isinstance(value, Items | Table)
        and value.is_whole
        and not (value.values if isinstance(value, Items) else value.entries)
    ):
        return False
    return True if isinstance(value, Model | Function | Class) else None


def items_of(value: Any) -> Items:
    """The items that a loop over the value would meet."""
    if isinstance(value, Table):
        return Items(list(value.entries), value.is_whole)
    if value is ARGV or value is ARGUMENT:
        return Items([ARGUMENT], False)
    return value if isinstance(value, Items) else Items([], False)


def strings_of(value: Any) -> tuple[str, ...] | None:
    """The value's items as strings. None unless all of them are known."""
    items = items_of(value)
    is_known = items.is_whole and all(isinstance(item, str | int) for item in items.values)
    return tuple(map(str, items.values)) if is_known else None


class StringsIn:
    """A view of `strings_of` a collection, which follows later changes to it. Empty unless all are known."""

    def __init__(self, collection: Any) -> None:
        self._collection = collection

    def __iter__(self) -> Iterator[str]:
        return iter(strings_of(self._collection) or ())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StringsIn) and list(self) == list(other)
