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
from ..model import InputError, Location, Problem, refusal, short_path
from ..sources.privacy import Privacy
from .lookup import Catalog
from .withheld import is_example, private_link

_MAX_FOLDER_DEPTH = 50


class ExampleFile(NamedTuple):
    name: str
    path: Path
    text: str | InputError
    defaults: Settings | InputError
    metas: frozenset[Path]
    """The files that the defaults come from."""


def _named(folder: Path, file_name: str, prefix: str) -> tuple[Path, str]:
    """Returns the file's path, and the name that it would have as an example, which is empty if it cannot be one.

    It is memoized, so that a rebuild reuses the path and need not hash it again.
    """
    path = folder / file_name
    name = prefix + file_name.removesuffix(suffix_of(path)) if format_of(path) else ""
    return path, unicodedata.normalize("NFC", name)


def _count_examples(path: Path) -> int:
    below = (Path(parent, name) for parent, _, names in os.walk(path) for name in names)
    return sum(map(is_example, below if os.path.isdir(path) else [path]))


class Walk:
    def __init__(self, catalog: Catalog, roots: tuple[Path, ...], memo: Memo) -> None:
        self.catalog = catalog
        self.roots = roots
        self.memo = memo
        self.privacy = Privacy(catalog.folder, is_example)
        self._withheld = 0

    def candidates(self) -> list[ExampleFile]:
        """Returns the files that could be examples, with a folder's own files before those of its subfolders."""
        catalog = self.catalog
        catalog.watched.update(dict.fromkeys(self.privacy.rule_files(catalog.folder), False))
        try:
            found = list(self._below(catalog.folder, "", NO_SETTINGS, frozenset(), ()))
        except OSError as error:
            message = f"Git's ignore rules cannot be read, so no example is published: {error.strerror}."
            catalog.strays.append(Problem(Location(Path(error.filename or catalog.folder)), "format", message))
            return []
        if self._withheld:
            catalog.notes.append(
                f"Examples left out of {short_path(catalog.folder)}, as git would not commit them or what they link "
                f"to: {self._withheld}. To publish one, `git add -f` it."
            )
        return found

    def _below(
        self,
        folder: Path,
        prefix: str,
        defaults: Settings | InputError,
        metas: frozenset[Path],
        above: tuple[Path, ...],
    ) -> Iterator[ExampleFile]:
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
        subfolders, real = [], folder.resolve()
        for entry in entries:
            if entry.name.startswith(".") or entry.name in ("__pycache__", "node_modules"):
                continue
            path, name = self.memo(_named, folder, entry.name, prefix)
            # The entry's own test fails on a symlink loop.
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
            if (is_folder or name) and self._is_withheld(entry, real):
                self._withheld += _count_examples(path) if is_inside(path, self.roots) else 0
            elif is_folder:
                subfolders.append(path)
            elif name and (entry.is_symlink() or entry.is_file()):
                try:
                    yield ExampleFile(name, path, self._text(entry, path), defaults, metas)
                except InputError as error:
                    yield ExampleFile(name, path, error, defaults, metas)
        above = (*above, real)
        for path in subfolders:
            if not is_inside(path, self.roots):
                self.catalog.strays.append(Problem(Location(path), "format", f"The link {path.name} {OUTSIDE}"))
            elif len(above) > _MAX_FOLDER_DEPTH:
                message = f"Folders are nested over {_MAX_FOLDER_DEPTH} deep. Flatten them."
                self.catalog.strays.append(Problem(Location(path), "limit", message))
            elif path.resolve() not in above:
                yield from self._below(path, f"{prefix}{path.name}/", defaults, metas, above)

    def _is_withheld(self, entry: os.DirEntry[str], real_folder: Path) -> bool:
        """Whether git ignores the entry, or it links to a private file.

        A link out of the project is reported elsewhere.
        """
        if not (entry.is_symlink() or self.privacy.may_ignore(real_folder, entry.name)):
            return False
        path = real_folder / entry.name
        is_link_inside = entry.is_symlink() and is_inside(path, self.roots)
        return self.privacy.ignores(path) or (is_link_inside and bool(self.privacy.why_target_withheld(path)))

    def _entries(self, folder: Path) -> Iterator[os.DirEntry[str]]:
        try:
            yield from os.scandir(folder)
        except OSError as error:
            self.catalog.strays.append(Problem(Location(folder), "format", f"Unreadable folder: {error.strerror}."))

    def _text(self, entry: os.DirEntry[str], path: Path) -> str:
        if entry.is_symlink() and not is_inside(path, self.roots):
            raise refusal(Location(path), f"The link {entry.name} {OUTSIDE}")
        if entry.is_symlink() and (reason := self.privacy.why_target_withheld(path)):
            raise refusal(Location(path), private_link(path, reason))
        source = self.catalog.texts[path] = self.memo(source_of, read_bytes(path), path)
        return source.text
