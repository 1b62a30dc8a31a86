"""The one cache, which keeps `serve` from redoing what has not changed. A host owns it and passes it down."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


@dataclass(slots=True)
class _Entry:
    result: Any
    last_pass: int


class Same:
    """Stands in a key for one very object, which may be slow to hash or have no hash."""

    __slots__ = ("subject",)

    def __init__(self, subject: object) -> None:
        self.subject = subject

    def __hash__(self) -> int:
        return id(self.subject)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.subject is self.subject


class Memo:
    """Pure results. It keeps what this pass and the one before it asked for, so that it never outgrows the site."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._pass = 0

    def next_pass(self) -> None:
        for key in [key for key, entry in self._entries.items() if entry.last_pass < self._pass]:
            del self._entries[key]
        self._pass += 1

    def each(self, keys: Sequence[Key], compute: Callable[[list[Key]], Iterable[Result]]) -> list[Result]:
        """The result for each key. `compute` is given all the new ones at once, and must depend on nothing else."""
        entries = [self._entries.get(key) for key in keys]
        if new := list(dict.fromkeys(key for key, entry in zip(keys, entries, strict=True) if not entry)):
            for key, result in zip(new, compute(new), strict=True):
                self._entries[key] = _Entry(result, self._pass)
        known = [entry or self._entries[key] for key, entry in zip(keys, entries, strict=True)]
        for entry in known:
            entry.last_pass = self._pass
        return [entry.result for entry in known]

    def __call__(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """`function` must depend on nothing but its arguments."""
        # Hashing a key is most of what a rebuild spends here, so it is looked up once.
        if entry := self._entries.get((function, args)):
            entry.last_pass = self._pass
        else:
            entry = self._entries[function, args] = _Entry(function(*args), self._pass)
        result: Result = entry.result
        return result
