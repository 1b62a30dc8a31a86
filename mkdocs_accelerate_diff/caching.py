"""The one cache, which keeps `serve` from redoing what has not changed. A host owns it and passes it down."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

Result = TypeVar("Result")


@dataclass(slots=True)
class _Entry:
    result: Any
    last_pass: int


class Memo:
    """Remembers what this pass and the one before it asked for, so that it never outgrows the site."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._pass = 0

    def next_pass(self) -> None:
        for key in [key for key, entry in self._entries.items() if entry.last_pass < self._pass]:
            del self._entries[key]
        self._pass += 1

    def knows(self, function: Callable[..., object], *args: Hashable) -> bool:
        return (function, args) in self._entries

    def __call__(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """`function` must depend on nothing but its arguments."""
        # Hashing a key is most of what a rebuild spends here, so it is looked up once.
        if entry := self._entries.get((function, args)):
            entry.last_pass = self._pass
        else:
            entry = self._entries[function, args] = _Entry(function(*args), self._pass)
        result: Result = entry.result
        return result
