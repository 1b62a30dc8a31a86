"""The one owner of ty's processes."""

from collections.abc import Iterable
from pathlib import Path

from .library import Library
from .packages import Package, importable_in, installed_folders, source_files, stamp_of, stamp_of_installs
from .target import Target


class TypeChecker:
    """A host keeps one from build to build, so that ty stays warm until the packages change."""

    def __init__(self) -> None:
        self._bare = Library()
        self._libraries: dict[tuple[Path, ...], tuple[int, Library]] = {}
        self._current: dict[tuple[Path, ...], dict[str, Package | None]] = {}
        """What this build has looked at, by search path."""

    def next_build(self) -> None:
        """The files are looked at again, and what the last build did not use is ended."""
        for first in self._libraries.keys() - self._current.keys():
            self._libraries.pop(first)[1].stop()
        self._current = {}

    def close(self) -> None:
        for library in (self._bare, *(library for _, library in self._libraries.values())):
            library.stop()

    def target(self, first: tuple[Path, ...], names: Iterable[str], with_cards: bool = False) -> Target:
        """Those of the named packages that are there. `first` are the folders to search before Python's own."""
        wanted = list(dict.fromkeys(name.partition(".")[0] for name in names))
        if not wanted:
            return Target(self._bare)
        if first not in self._current:
            self._refresh(first)
        library, known = self._libraries[first][1], self._current[first]
        with library.lock:
            known |= {name: library.package(name) for name in wanted if name not in known}
        return Target(library, tuple(package for name in wanted if (package := known[name])), with_cards)

    def _refresh(self, first: tuple[Path, ...]) -> None:
        installed = tuple(installed_folders())
        own_files = source_files(entry for folder in first for entry in importable_in(folder))
        stamp = hash((stamp_of(own_files), *map(stamp_of_installs, installed)))
        known, library = self._libraries.get(first, (None, None))
        if known != stamp:
            if library:
                library.stop()
            self._libraries[first] = stamp, Library(first, installed)
        self._current[first] = {}

    def roots(self, first: tuple[Path, ...]) -> list[Path]:
        """Of the packages that this build has asked for."""
        return [root for package in self._current.get(first, {}).values() if package for root in package.roots]
