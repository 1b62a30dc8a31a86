"""Reading an examples folder into a catalog."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..caching import Memo
from ..files import OUTSIDE, is_inside, read_source
from ..formats.draft import Draft, format_of, looks_like_example, read_draft, suffix_of, was_meant_as_example
from ..formats.settings import NO_SETTINGS, Settings, read_settings
from ..model import InputError, Location, Problem, name_key, refusal
from .chains import Chains
from .lookup import Catalog

_MAX_FOLDER_DEPTH = 50
_META_FILES = (".meta.yml", ".meta.yaml")


def read_folder(folder: Path, roots: tuple[Path, ...], language: str, memo: Memo) -> Catalog:
    """Files are read anew each time, but only those whose content changed are parsed again."""
    reader = _FolderReader(folder, roots, language, memo)
    reader.walk(folder, "", NO_SETTINGS, set(), ())
    chains = Chains(reader.catalog, reader.drafts, roots, language, memo)
    for name in reader.drafts:
        chains.resolve(name)
    return reader.catalog


def _draft_if_example(path: Path, text: str, defaults: Settings, language: str) -> Draft | None:
    return read_draft(path, text, defaults, language) if looks_like_example(path, text) else None


class _FolderReader:
    def __init__(self, folder: Path, roots: tuple[Path, ...], language: str, memo: Memo) -> None:
        self.catalog = Catalog(folder)
        self.roots = roots
        self.language = language
        self.memo = memo
        self.drafts: dict[str, Draft] = {}
        self.keys: dict[str, Path] = {}

    def walk(
        self, folder: Path, prefix: str, defaults: Settings | InputError, metas: set[Path], above: tuple[Path, ...]
    ) -> None:
        entries = sorted(self.entries(folder), key=lambda entry: entry.name)
        for entry in entries:
            if entry.name.lower() in _META_FILES and isinstance(defaults, Settings):
                path = folder / entry.name
                metas = metas | {path}
                try:
                    defaults = self.memo(read_settings, self.text_inside(entry, path), Location(path), defaults)
                except InputError as error:
                    self.catalog.strays += error.problems
                    defaults = error
        above = (*above, folder.resolve())
        for entry in entries:
            path = folder / entry.name
            if entry.name.startswith(".") or entry.name in ("__pycache__", "node_modules"):
                continue
            if os.path.isdir(entry):  # Unlike the entry's own test, it survives a symlink loop.
                if not is_inside(path, self.roots):
                    self.catalog.strays.append(Problem(Location(path), "format", f"The link {entry.name} {OUTSIDE}"))
                elif len(above) > _MAX_FOLDER_DEPTH:
                    message = f"Folders are nested over {_MAX_FOLDER_DEPTH} deep. Flatten them."
                    self.catalog.strays.append(Problem(Location(path), "limit", message))
                elif path.resolve() not in above:
                    self.walk(path, f"{prefix}{entry.name}/", defaults, metas, above)
            elif format_of(path) and (entry.is_symlink() or entry.is_file()):
                self.add_file(
                    entry,
                    path,
                    unicodedata.normalize("NFC", prefix + path.name.removesuffix(suffix_of(path))),
                    defaults,
                    metas,
                )

    def entries(self, folder: Path) -> Iterator[os.DirEntry[str]]:
        try:
            yield from os.scandir(folder)
        except OSError as error:
            self.catalog.strays.append(Problem(Location(folder), "format", f"Unreadable folder: {error.strerror}."))

    def text_inside(self, entry: os.DirEntry[str], path: Path) -> str:
        if entry.is_symlink() and not is_inside(path, self.roots):
            raise refusal(Location(path), f"The link {entry.name} {OUTSIDE}")
        self.catalog.texts[path] = read_source(path)
        return self.catalog.texts[path].text

    def add_file(
        self, entry: os.DirEntry[str], path: Path, name: str, defaults: Settings | InputError, metas: set[Path]
    ) -> None:
        outcome: Draft | InputError | None
        try:
            text = self.text_inside(entry, path)
            if isinstance(defaults, InputError):
                raise InputError(*defaults.problems)
            outcome = self.memo(_draft_if_example, path, text, defaults, self.language)
        except InputError as error:
            outcome = error if not is_inside(path, self.roots) or was_meant_as_example(path) else None
        if outcome is None:
            self.catalog.others.append(path)
        elif (twin := self.keys.setdefault(name_key(name), path)) is not path:
            message = f"{twin.name} already has the name '{name}', as case, `-` and `_` do not count. Rename one."
            self.catalog.strays.append(Problem(Location(path), "format", message))
        else:
            self.catalog.paths[name] = path
            self.catalog.sources[name] = {path, *metas}
            if isinstance(outcome, Draft):
                self.drafts[name] = outcome
            else:
                self.catalog.broken[name] = outcome.problems
