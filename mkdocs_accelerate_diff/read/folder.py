"""Reading an examples folder into a catalog."""

import os
import posixpath
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ..caching import Memo
from ..model import Example, InputError, Location, Problem, Template, name_key, refusal
from ..suggest import hint
from .assemble import assemble, read_template
from .catalog import Catalog
from .draft import Draft, format_of, looks_like_example, read_draft, suffix_of, was_meant_as_example
from .files import is_inside, neighbours, read_text
from .pair import Source
from .settings import NO_SETTINGS, Settings, read_settings

MAX_CHAIN = 100
_MAX_FOLDER_DEPTH = 50
_META_FILES = (".meta.yml", ".meta.yaml")
_OUTSIDE = "leads outside the project. Move the file into the project or the examples folder."


def read_folder(folder: Path, project: Path, language: str) -> Catalog:
    """Files are read anew each time, but only those whose content changed are parsed again."""
    memo = _memo_for(folder)
    memo.next_pass()
    return _FolderReader(folder, (folder.resolve(), project.resolve()), language, memo).read()


@lru_cache(4)
def _memo_for(folder: Path) -> Memo:
    return Memo()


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
        self.texts: dict[Path, Source] = {}

    def read(self) -> Catalog:
        self.walk(self.catalog.folder, "", NO_SETTINGS, set(), ())
        for name in self.drafts:
            self.resolve_chain(name)
        return self.catalog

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
                    self.catalog.strays.append(Problem(Location(path), "format", f"The link {entry.name} {_OUTSIDE}"))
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
            raise refusal(Location(path), f"The link {entry.name} {_OUTSIDE}")
        return read_text(path)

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

    def resolve_chain(self, name: str) -> None:
        """Follow the bases down from `name`, then build the examples on the way back."""
        catalog = self.catalog
        chain: dict[str, str | Template | None] = {}
        link: str | Template | None = name
        while isinstance(link, str) and link not in catalog.examples and link not in catalog.broken:
            try:
                if link in chain:
                    cycle = " → ".join([*list(chain)[list(chain).index(link) :][:10], link])
                    message = f"These bases form a cycle: {cycle}. Start one of them from a template."
                    raise refusal(self.drafts[link].settings.where("base"), message, "base")
                base = chain[link] = self.base_of(link)
                link = base
            except InputError as error:
                catalog.broken[str(link)] = error.problems
        for link, base in reversed(chain.items()):
            if isinstance(base, str):
                catalog.sources[link] |= catalog.sources[base]
            try:
                if link not in catalog.broken:
                    catalog.examples[link] = self.build(link, catalog.example(base) if isinstance(base, str) else base)
            except InputError as error:
                catalog.broken[link] = error.problems

    def base_of(self, name: str) -> str | Template | None:
        """The name of the example that `name` builds on, or its template."""
        draft = self.drafts[name]
        values = draft.settings.values
        is_own = draft.settings.is_own("base", draft.path)
        if not values.base or (not is_own and (values.after or format_of(draft.path) == "patch")):
            return None
        where = draft.settings.where("base")
        path = self.path_named(draft, "base")
        names = self.catalog.names
        if path in self.catalog.names_by_path:
            matches = [self.catalog.names_by_path[path]]
        elif os.path.isfile(path):
            return self.memo(read_template, self.source(name, "base"), self.language)
        else:
            beside = posixpath.relpath(path.as_posix(), self.catalog.folder.as_posix())
            matches = [match for match in names.matches(beside) if match != name] or names.matches(values.base)
        if len(matches) > 1:
            raise refusal(where, f"The base could be {' or '.join(sorted(matches))}. Write the one you mean.", "base")
        if not matches:
            if not is_inside(path, self.roots):
                raise refusal(where, f"'{Path(values.base).name}' {_OUTSIDE}")
            self.catalog.sources[name].add(path)
            choices = [*neighbours(path, values.base), *names.spellings()]
            advice = hint(values.base, choices, "Give a path from this file, or the name of an example.")
            raise refusal(where, f"The base '{values.base}' is neither a file nor an example. {advice}", "base")
        # A folder's default base does not apply to that base itself.
        return None if matches == [name] and not is_own else matches[0]

    def build(self, name: str, base: Example | Template | None) -> Example:
        draft = self.drafts[name]
        values = draft.settings.values
        if isinstance(base, Example) and sum(1 for _ in base.ancestors()) >= MAX_CHAIN:
            message = f"The chain of bases is over {MAX_CHAIN} long. Start again from a template."
            raise refusal(draft.settings.where("base"), message, "limit")
        pair = (self.source(name, "before"), self.source(name, "after")) if values.before and values.after else None
        setup = self.source(name, "setup") if values.setup else None
        return self.memo(assemble, name, draft, base, pair, setup, self.language)

    def path_named(self, draft: Draft, key: str) -> Path:
        written = getattr(draft.settings.values, key).replace("\\", "/")
        return Path(os.path.normpath(draft.settings.where(key).path.parent / written))

    def source(self, name: str, key: str) -> Source:
        draft = self.drafts[name]
        path = self.path_named(draft, key)
        where, written = draft.settings.where(key), getattr(draft.settings.values, key)
        if path not in self.texts and not is_inside(path, self.roots):
            raise refusal(where, f"'{path.name}' {_OUTSIDE}")
        self.catalog.sources[name].add(path)
        if path not in self.texts:
            if not os.path.isfile(path):  # Path.is_file raises on an overlong name.
                advice = hint(written, neighbours(path, written), "Give a path from this file.")
                raise refusal(where, f"There is no file '{written}'. {advice}")
            self.texts[path] = Source(Location(path), read_text(path))
        return self.texts[path]
