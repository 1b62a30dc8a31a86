"""What a call gives to a function's parameters."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from .statements import Statements
from .values import (
    UNKNOWN,
    Arguments,
    Function,
    Items,
    Table,
)

if TYPE_CHECKING:
    from .tracer import Tracer


def bound_parameters(tracer: Tracer, function: Function, given: Arguments) -> dict[str, Any]:
    signature, keywords = function.node.args, dict(given.keywords)
    ordered = [one.arg for one in (*signature.posonlyargs, *signature.args)]
    names = dict(zip(ordered, given.values, strict=False))
    is_whole = given.has_all_values and given.has_all_keywords
    for parameter, default in parameters_of(signature):
        if parameter.arg in keywords:
            names[parameter.arg] = keywords.pop(parameter.arg)
        elif parameter.arg not in names:
            names[parameter.arg] = Statements(tracer, function.scope).value(default) if is_whole else UNKNOWN
    if signature.vararg:
        names[signature.vararg.arg] = Items(given.values[len(ordered) :], given.has_all_values)
    if signature.kwarg:
        names[signature.kwarg.arg] = Table(keywords, given.has_all_keywords)
    return names


def parameters_of(signature: ast.arguments) -> list[tuple[ast.arg, ast.expr | None]]:
    """Each named parameter with its default, or with None."""
    ordered = [*signature.posonlyargs, *signature.args]
    defaults = [*[None] * (len(ordered) - len(signature.defaults)), *signature.defaults, *signature.kw_defaults]
    return list(zip([*ordered, *signature.kwonlyargs], defaults, strict=True))
