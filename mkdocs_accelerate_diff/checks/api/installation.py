"""The packages that one build is checked against."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol, TypeVar

from ...caching import Memo
from .ahead import read_ahead
from .comparison import Target
from .library import Library
from .packages import Package, importable_in, installed_folders, source_files, stamp_of
from .reading import Reading
from .server import TyError

Result = TypeVar("Result")


class Prepared(Protocol):
    @property
    def readings(self) -> Iterable[Reading | None]: ...


class Installation:
    """Looks at the packages' files once, so make one for each build."""

    def __init__(self, first: tuple[Path, ...], memo: Memo) -> None:
        """`first` are the folders to search before Python's own."""
        installed = tuple(installed_folders())
        own = source_files(entry for folder in first for entry in importable_in(folder))
        self.library = memo(Library, first, installed, stamp_of([*own, *installed]))
        self.memo = memo
        self._packages: dict[str, Package | None] = {}
        self._failure: TyError | None = None

    def target(self, names: Iterable[str], with_cards: bool = False) -> tuple[Target, tuple[str, ...]]:
        """With the names of those that are not there."""
        wanted = list(dict.fromkeys(name.partition(".")[0] for name in names))
        with self.library.lock:
            self._packages |= {name: self.library.package(name) for name in wanted if name not in self._packages}
        found = tuple(package for name in wanted if (package := self._packages[name]))
        return Target(self.library, found, with_cards), tuple(name for name in wanted if not self._packages[name])

    def roots(self) -> list[Path]:
        """Of the packages that have been asked for."""
        return [root for package in self._packages.values() if package for root in package.roots]

    def prepare(self, calls: Iterable[tuple[Callable[..., Prepared], tuple[Hashable, ...]]]) -> None:
        """Make the readings that `ask` will need, all at once. A failure is left for that to report."""
        if not self._failure:
            with suppress(TyError), self._asking():
                prepared = [self.library.prepare(function, *args) for function, args in calls]
                if readings := [reading for entry in prepared for reading in entry.readings if reading]:
                    read_ahead(self.library, readings)

    def ask(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """As the memo does. Once ty has failed, it is not tried again until the next build."""
        if self._failure:
            raise self._failure
        with self._asking():
            return self.memo(function, *args)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        with self.library.lock:
            try:
                yield
            except TyError as error:
                self._failure = error
                self.library.stop()
                raise
