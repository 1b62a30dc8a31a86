"""Whether a call fits a signature."""

import ast
from collections.abc import Iterator

from griffe import ParameterKind

from ...suggest import hint
from .installed import Signature

_BY_POSITION = (ParameterKind.positional_only, ParameterKind.positional_or_keyword)
_BY_KEYWORD = (ParameterKind.positional_or_keyword, ParameterKind.keyword_only)


def call_faults(call: ast.Call, signature: Signature, partial: bool) -> Iterator[tuple[int, str]]:
    """Line numbers with messages. A `partial` call has had arguments omitted."""
    name, parameters = signature
    kinds = {parameter.kind for parameter in parameters}
    positional = [parameter.name for parameter in parameters if parameter.kind in _BY_POSITION]
    keywords = [parameter.name for parameter in parameters if parameter.kind in _BY_KEYWORD]
    unknown = (
        [] if ParameterKind.var_keyword in kinds else [k for k in call.keywords if k.arg and k.arg not in keywords]
    )
    for keyword in unknown:
        advice = hint(str(keyword.arg), keywords, "Remove it." if len(keywords) not in range(1, 9) else "")
        yield keyword.lineno, f"{name}() has no keyword '{keyword.arg}'. {advice}"

    elided = any(isinstance(argument, ast.Constant) and argument.value is ... for argument in call.args)
    if partial or elided or any(isinstance(argument, ast.Starred) for argument in call.args):
        return
    if len(call.args) > len(positional) and ParameterKind.var_positional not in kinds:
        yield (
            call.lineno,
            f"{name}() takes {len(positional)} positional arguments, not {len(call.args)}. Remove the rest.",
        )
    filled = positional[: len(call.args)]
    for keyword in call.keywords:
        if keyword.arg in filled and keyword.arg in keywords:
            yield keyword.lineno, f"{name}() gets '{keyword.arg}' both by position and by keyword. Keep one."
    passed = {*filled, *(keyword.arg for keyword in call.keywords)}
    required = [p.name for p in parameters if p.default is None and p.kind in (*_BY_POSITION, *_BY_KEYWORD)]
    # A misspelt keyword is one fault, though it also leaves its argument missing.
    if None not in passed and not unknown and (missing := [name for name in required if name not in passed]):
        yield call.lineno, f"{name}() needs {', '.join(map(repr, missing))}. Pass it."
