"""The one cache, which keeps `serve` from redoing what has not changed. A host owns it and passes it down."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """Remembers what this pass and the one before it asked for, so that it never outgrows the site."""

    def __init__(self) -> None:
        self._last: dict[Hashable, Any] = {}
        self._current: dict[Hashable, Any] = {}

    def next_pass(self) -> None:
        self._last, self._current = self._current, {}

    def knows(self, function: Callable[..., object], *args: Hashable) -> bool:
        return (function, args) in self._current or (function, args) in self._last

    def __call__(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """`function` must depend on nothing but its arguments."""
        key = (function, args)
        try:
            result: Result = self._current[key]
        except KeyError:
            pass
        else:
            return result
        result = self._current[key] = self._last[key] if key in self._last else function(*args)
        return result
