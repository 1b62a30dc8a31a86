"""Building each draft on the base and the files that it names."""

import os
import posixpath
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..files import OUTSIDE, is_inside
from ..formats.draft import Draft
from ..formats.template import read_template
from ..model import Example, InputError, Template, refusal
from ..suggest import hint
from .assemble import RealFiles, assemble
from .references import References, blamed_on, path_named

if TYPE_CHECKING:
    from .outputs import Outputs

MAX_CHAIN = 100


class Chains:
    def __init__(self, drafts: dict[str, Draft], references: References, language: str) -> None:
        self.drafts = drafts
        self.references = references
        self.catalog, self.memo = references.catalog, references.memo
        self.language = language
        self._lengths: dict[Example | Template | None, int] = {None: 0}

    @cached_property
    def _outputs(self) -> "Outputs":
        # Late, so that a site with no `output` does not pay for it.
        from .outputs import Outputs

        return Outputs(self.catalog, self.memo)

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
                catalog.stamps.setdefault(link, set()).update(catalog.stamps.get(base, ()))
                # A commit brings its own starting code, so it outlives a fault in the one before it.
                base = None if base in catalog.broken and not self.drafts[link].start_key else base
            try:
                if link not in catalog.broken:
                    catalog.examples[link] = self.build(link, catalog.example(base) if isinstance(base, str) else base)
            except InputError as error:
                catalog.broken[link] = error.problems

    def base_of(self, name: str) -> str | Template | None:
        """Returns the name of the example that `name` builds on, or its template, or None if it has no base."""
        draft = self.drafts[name]
        values = draft.settings.values
        if draft.start_key != "base":
            follows = draft.member and draft.member.follows
            return follows if follows in self.catalog.paths else None
        where = draft.settings.where("base")
        path = path_named(draft.settings, "base")
        names = self.catalog.names
        if path in self.catalog.names_by_path:
            matches = [self.catalog.names_by_path[path]]
        elif os.path.isfile(path):
            return self.memo(read_template, self.references.file(name, draft.settings, "base"), self.language)
        else:
            beside = posixpath.relpath(path.as_posix(), self.catalog.folder.as_posix())
            matches = [match for match in names.matches(beside) if match != name] or names.matches(values.base)
        if len(matches) > 1:
            raise refusal(where, f"The base could be {' or '.join(sorted(matches))}. Write the one you mean.", "base")
        if not matches:
            if not is_inside(path, self.references.roots):
                raise refusal(where, f"'{Path(values.base).name}' {OUTSIDE}")
            self.catalog.sources[name].add(path)
            if os.path.isdir(path):
                advice = "Name it in `before`, or in the `after` of a first example that this one builds on."
                raise refusal(where, f"The base '{values.base}' is a folder. {advice}", "base")
            choices = [*self.references.neighbours(path, values.base), *names.spellings()]
            advice = hint(values.base, choices, "Give a path from this file, or the name of an example.")
            raise refusal(where, f"The base '{values.base}' is neither a file nor an example. {advice}", "base")
        # A folder's default base does not apply to that base itself.
        return None if matches == [name] and not draft.settings.is_own("base") else matches[0]

    def build(self, name: str, base: Example | Template | None) -> Example:
        draft, references = self.drafts[name], self.references
        settings = draft.settings
        # A series has a limit of its own.
        length = self._lengths.get(base, 1) + (draft.start_key == "base")
        if length > MAX_CHAIN + 1:
            message = f"The chain of bases is over {MAX_CHAIN} long. Start again from a template."
            raise refusal(settings.where("base"), message, "limit")
        sides = self.sides(name) if draft.source_key else None
        setup = references.file(name, settings, "setup") if settings.values.setup else None
        old = None
        if settings.values.api_path_before:
            old = references.inside(path_named(settings, "api_path_before"), settings.where("api_path_before"))
        with blamed_on(settings.where(draft.source_key)) if sides else nullcontext():
            example = self.memo(assemble, name, draft, base, sides, setup, old, self.language)
        if settings.values.output:
            example = self._outputs.attach(example, settings)
        self._lengths[example] = max(length, 1)
        return example

    def sides(self, name: str) -> RealFiles:
        draft, references = self.drafts[name], self.references
        before = references.side(name, draft.settings, "before") if draft.start_key == "before" else None
        after = draft.member.after if draft.member else references.side(name, draft.settings, "after")
        assert after
        sides = RealFiles(before or (draft.member.before if draft.member else None), after)
        for side in sides:
            references.note_use(name, side)
        if draft.member:
            self.catalog.stamps.setdefault(name, set()).add(repr((draft.title, draft.member.explanation)))
        return sides
