"""In-memory caches, which keep `serve` from redoing what has not changed."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Rest = ParamSpec("Rest")


class Memo:
    """Remembers what this pass and the one before it asked for, so that it never outgrows the site."""

    def __init__(self) -> None:
        self._last: dict[Hashable, Any] = {}
        self._current: dict[Hashable, Any] = {}

    def next_pass(self) -> None:
        self._last, self._current = self._current, {}

    def __call__(self, function: Callable[..., Result], *args: Hashable) -> Result:
        key = (function, args)
        result: Result | None = self._current.get(key)
        if result is None:
            result = self._current[key] = self._last.get(key) or function(*args)
        return result


def while_alive(function: Callable[Concatenate[Owner, Rest], Result]) -> Callable[Concatenate[Owner, Rest], Result]:
    """Cache a result for as long as the first argument lives. The result must not refer to that argument."""
    results: WeakKeyDictionary[Owner, dict[Hashable, Result]] = WeakKeyDictionary()

    @wraps(function)
    def cached(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        known = results.setdefault(owner, {})
        key = (args, tuple(kwargs.items()))
        if key not in known:
            known[key] = function(owner, *args, **kwargs)
        return known[key]

    return cached
