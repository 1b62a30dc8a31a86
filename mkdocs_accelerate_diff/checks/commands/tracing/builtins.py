"""Python's own functions and methods, as far as parsers are built with them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from .values import (
    ARGV,
    UNKNOWN,
    Arguments,
    Constant,
    Function,
    Items,
    Native,
    Partial,
    Table,
    escape,
    items_of,
    one_of,
)

_TEXT_METHODS = {"replace", "lower", "upper", "strip", "lstrip", "rstrip", "format", "startswith", "endswith"}
_TEXT_METHODS |= {"removeprefix", "removesuffix", "split"}
_COPIES = ("list", "tuple", "set", "frozenset", "sorted", "reversed")
_ONLY_LOOK = ("print", "len", "isinstance", "hasattr", "repr", "str", "callable", "type", "any", "all", "bool", "id")


def standard_function(dotted: str) -> Native | None:
    module, _, name = dotted.rpartition(".")
    if module == "builtins" and name in _COPIES:
        return Native(_copy)
    if (module == "builtins" and name in _ONLY_LOOK) or module in ("argcomplete", "logging"):
        return Native(lambda _: UNKNOWN)
    if module == "builtins" and name in ("staticmethod", "classmethod", "property"):
        return Native(partial(_as_kind, name))
    functions: dict[str, Callable[[Arguments], Any]] = {
        "builtins.dict": _dict,
        "collections.OrderedDict": _dict,
        "functools.cached_property": partial(_as_kind, "property"),
        "functools.partial": _partial,
        "functools.update_wrapper": lambda given: _wrap(given.get("wrapped", 1), given),
        "functools.wraps": lambda given: Native(partial(_wrap, given.get("wrapped", 0))),
        "typing.cast": lambda given: given.get("val", 1),
    }
    return Native(functions[dotted]) if dotted in functions else None


def _copy(given: Arguments) -> Any:
    source = given.values[0] if given.values else Items([])
    return ARGV if source is ARGV else Items(list(items_of(source).values), items_of(source).is_whole)


def _dict(given: Arguments) -> Table:
    table = Table({})
    _update(table, given)
    return table


def _update(table: Table, given: Arguments) -> None:
    for other in given.values:
        table.entries |= other.entries if isinstance(other, Table) else {}
        table.is_whole &= isinstance(other, Table) and other.is_whole
    table.entries |= given.keywords
    table.is_whole &= given.has_all_keywords and given.has_all_values


def _as_kind(kind: str, given: Arguments) -> Any:
    if isinstance(function := given.get("", 0), Function):
        function.kind = kind
    return function


def _partial(given: Arguments) -> Any:
    rest = Arguments(given.values[1:], given.keywords, given.has_all_values, given.has_all_keywords)
    return Partial(given.get("", 0), rest)


def _wrap(wrapped: Any, given: Arguments) -> Any:
    wrapper = given.get("wrapper", 0)
    if isinstance(wrapper, Function) and isinstance(wrapped, Function) and wrapper is not wrapped.original:
        wrapper.wrapped, wrapper.is_altered = wrapped, wrapped.is_altered
        wrapper.additions += wrapped.additions
    elif isinstance(wrapper, Function):
        wrapper.is_altered = True
    return wrapper


def method_of(value: str | Items | Table, name: str) -> Native:
    if isinstance(value, str):
        return Native(partial(_on_text, value, name))
    return Native(partial(_on_items, value, name) if isinstance(value, Items) else partial(_on_table, value, name))


def _on_text(text: str, name: str, given: Arguments) -> Any:
    is_known = given.has_all_values and all(isinstance(value, Constant) for value in given.every)
    if name in _TEXT_METHODS and is_known and not (name == "format" and ":" in text):
        with suppress(TypeError, ValueError, LookupError, AttributeError):
            result = getattr(text, name)(*given.values, **given.keywords)
            return Items(result) if isinstance(result, list) else result
    return UNKNOWN


def _on_items(items: Items, name: str, given: Arguments) -> Any:
    if name in ("append", "add", "insert"):
        items.values += given.values[-1:]
    elif name in ("extend", "update"):
        more = items_of(given.get("", 0))
        items.values += more.values
        items.is_whole &= more.is_whole
    elif name == "copy":
        return Items(list(items.values), items.is_whole)
    elif name not in ("sort", "reverse", "index", "count"):
        escape(items)
    return UNKNOWN


def _on_table(table: Table, name: str, given: Arguments) -> Any:
    key, default = given.get("", 0), given.get("default", 1)
    match name:
        case "keys":
            return items_of(table)
        case "values":
            return Items(list(table.entries.values()), table.is_whole)
        case "items":
            return Items([Items(list(pair)) for pair in table.entries.items()], table.is_whole)
        case "copy":
            return Table(dict(table.entries), table.is_whole)
        case "update":
            _update(table, given)
            return None
        case "get" | "pop" | "setdefault" if isinstance(key, Constant):
            found = table.entries.get(key, default if table.is_whole else one_of(default, UNKNOWN))
            if name == "setdefault":
                table.entries[key] = found
            elif name == "pop":
                table.entries.pop(key, None)
            return found
        case "get":
            escape(*table.entries.values())
        case _:
            escape(table)
    return UNKNOWN
