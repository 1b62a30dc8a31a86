"""Building each draft on the base and the files that it names."""

import os
import posixpath
from pathlib import Path

from ..caching import Memo
from ..files import OUTSIDE, Source, is_inside, neighbours, read_source
from ..formats.draft import Draft, format_of
from ..formats.template import read_template
from ..model import Example, InputError, Template, refusal
from ..suggest import hint
from .assemble import assemble
from .lookup import Catalog

MAX_CHAIN = 100


class Chains:
    def __init__(
        self, catalog: Catalog, drafts: dict[str, Draft], roots: tuple[Path, ...], language: str, memo: Memo
    ) -> None:
        self.catalog = catalog
        self.drafts = drafts
        self.roots = roots
        self.language = language
        self.memo = memo

    def resolve(self, name: str) -> None:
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
                raise refusal(where, f"'{Path(values.base).name}' {OUTSIDE}")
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
        if path not in self.catalog.texts and not is_inside(path, self.roots):
            raise refusal(where, f"'{path.name}' {OUTSIDE}")
        self.catalog.sources[name].add(path)
        if path not in self.catalog.texts:
            if not os.path.isfile(path):  # Path.is_file raises on an overlong name.
                advice = hint(written, neighbours(path, written), "Give a path from this file.")
                raise refusal(where, f"There is no file '{written}'. {advice}")
            self.catalog.texts[path] = read_source(path)
        return self.catalog.texts[path]
