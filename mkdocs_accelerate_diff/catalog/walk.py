"""The files of an examples folder that could be examples, each with the defaults above it."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..caching import Memo
from ..files import OUTSIDE, is_inside, read_bytes, source_of
from ..formats.draft import format_of, suffix_of
from ..formats.settings import META_FILES, NO_SETTINGS, Settings, read_settings
from ..model import InputError, Location, Problem, refusal
from .lookup import Catalog

_MAX_FOLDER_DEPTH = 50


class Candidate(NamedTuple):
    name: str
    path: Path
    text: str | InputError
    defaults: Settings | InputError
    metas: frozenset[Path]
    """The files that the defaults come from."""


def _named(folder: Path, file_name: str, prefix: str) -> tuple[Path, str]:
    """With the example's name, if the file could be one. A path that is kept need not be hashed again."""
    path = folder / file_name
    name = prefix + file_name.removesuffix(suffix_of(path)) if format_of(path) else ""
    return path, unicodedata.normalize("NFC", name)


class Walk:
    def __init__(self, catalog: Catalog, roots: tuple[Path, ...], memo: Memo) -> None:
        self.catalog = catalog
        self.roots = roots
        self.memo = memo

    def candidates(self) -> list[Candidate]:
        """A folder's own files come before those of its subfolders."""
        return list(self._below(self.catalog.folder, "", NO_SETTINGS, frozenset(), ()))

    def _below(
        self,
        folder: Path,
        prefix: str,
        defaults: Settings | InputError,
        metas: frozenset[Path],
        above: tuple[Path, ...],
    ) -> Iterator[Candidate]:
        entries = sorted(self._entries(folder), key=lambda entry: entry.name)
        for entry in entries:
            if entry.name.lower() in META_FILES and isinstance(defaults, Settings):
                path = folder / entry.name
                metas |= {path}
                try:
                    defaults = self.memo(read_settings, self._text(entry, path), Location(path), defaults)
                except InputError as error:
                    self.catalog.strays += error.problems
                    defaults = error
        subfolders = []
        for entry in entries:
            if entry.name.startswith(".") or entry.name in ("__pycache__", "node_modules"):
                continue
            path, name = self.memo(_named, folder, entry.name, prefix)
            # The entry's own test fails on a symlink loop.
            if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                subfolders.append(path)
            elif name and (entry.is_symlink() or entry.is_file()):
                try:
                    yield Candidate(name, path, self._text(entry, path), defaults, metas)
                except InputError as error:
                    yield Candidate(name, path, error, defaults, metas)
        above = (*above, folder.resolve())
        for path in subfolders:
            if not is_inside(path, self.roots):
                self.catalog.strays.append(Problem(Location(path), "format", f"The link {path.name} {OUTSIDE}"))
            elif len(above) > _MAX_FOLDER_DEPTH:
                message = f"Folders are nested over {_MAX_FOLDER_DEPTH} deep. Flatten them."
                self.catalog.strays.append(Problem(Location(path), "limit", message))
            elif path.resolve() not in above:
                yield from self._below(path, f"{prefix}{path.name}/", defaults, metas, above)

    def _entries(self, folder: Path) -> Iterator[os.DirEntry[str]]:
        try:
            yield from os.scandir(folder)
        except OSError as error:
            self.catalog.strays.append(Problem(Location(folder), "format", f"Unreadable folder: {error.strerror}."))

    def _text(self, entry: os.DirEntry[str], path: Path) -> str:
        if entry.is_symlink() and not is_inside(path, self.roots):
            raise refusal(Location(path), f"The link {entry.name} {OUTSIDE}")
        source = self.catalog.texts[path] = self.memo(source_of, read_bytes(path), path)
        return source.text
