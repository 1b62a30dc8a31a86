"""Reading an examples folder into a catalog."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..caching import Memo
from ..collecting import seldom_collecting
from ..config.locales import best_locale, split_locale
from ..files import is_inside
from ..formats.draft import Draft, looks_like_example, read_draft, was_meant_as_example
from ..formats.member import member_draft
from ..formats.settings import Settings
from ..formats.translation import is_translation, translated, with_links_of
from ..model import InputError, Location, Problem, name_key
from ..suggest import hint
from .chains import Chains
from .lookup import Catalog
from .references import References
from .series import members_of
from .walk import ExampleFile, Walk


@seldom_collecting()
def read_folder(folder: Path, roots: tuple[Path, ...], language: str, locale: str, memo: Memo) -> Catalog:
    """Returns the folder's catalog. Every file is read again, but only those whose content changed are parsed again."""
    catalog = Catalog(folder)
    with closing(References(catalog, roots, memo)) as references:
        drafts = _Drafts(references, Walk(catalog, roots, memo).candidates(), language, locale).read()
        chains = Chains(drafts, references, language)
        for name in drafts:
            chains.resolve(name)
    catalog.strays += [*_unused_notes(catalog, drafts), *_unused_selections(catalog, drafts)]
    return catalog


def _draft_if_example(path: Path, text: str, defaults: Settings, language: str) -> Draft | None:
    return read_draft(path, text, defaults, language) if looks_like_example(path, text) else None


def _text_of(candidate: ExampleFile) -> str:
    if isinstance(candidate.text, InputError):
        raise InputError(*candidate.text.problems)
    return candidate.text


class _Drafts:
    def __init__(self, references: References, candidates: list[ExampleFile], language: str, locale: str) -> None:
        self.references = references
        self.catalog, self.memo = references.catalog, references.memo
        self.language = language
        self.locale = locale
        self.drafts: dict[str, Draft] = {}
        self.keys: dict[str, Path] = {}
        self.waiting = {candidate.path: candidate for candidate in reversed(candidates)}
        self.translations: dict[str, dict[str, ExampleFile]] = {}
        for candidate in candidates:
            name, locale = split_locale(candidate.name)
            if locale and candidate.path.suffix == ".md" and is_translation(str(candidate.text)):
                self.translations.setdefault(name_key(name), {})[locale] = self.waiting.pop(candidate.path)

    def read(self) -> dict[str, Draft]:
        while self.waiting:
            self.add_file(self.waiting.popitem()[1])
        self.catalog.others += [candidate.path for found in self.translations.values() for candidate in found.values()]
        return self.drafts

    def add_file(self, candidate: ExampleFile) -> None:
        name, path, _, defaults, metas = candidate
        try:
            text = _text_of(candidate)
            if isinstance(defaults, InputError):
                raise InputError(*defaults.problems)
            draft = self.memo(_draft_if_example, path, text, defaults, self.language)
            if not draft:
                self.add_other(candidate)
            elif draft.settings.values.each or draft.settings.values.commits:
                self.add_series(candidate, draft)
            else:
                self.add(name, path, {path, *metas}, draft)
        except InputError as error:
            is_ours = isinstance(candidate.text, str) and not isinstance(defaults, InputError)
            if is_ours or not is_inside(path, self.references.roots) or was_meant_as_example(path):
                self.add(name, path, {path, *metas}, error)
            else:
                self.catalog.others.append(path)

    def add_other(self, candidate: ExampleFile) -> None:
        self.catalog.others.append(candidate.path)
        series, _, own = candidate.name.rpartition("/")
        if series in self.catalog.series and candidate.path.suffix == ".md":
            names = [name.removeprefix(f"{series}/") for name in self.catalog.series[series]]
            advice = hint(own, names, "`accelerate-diff list` shows their names.")
            message = f"The series '{series}' has no member '{own}' for this file to add to. {advice}"
            self.catalog.strays.append(Problem(Location(candidate.path), "format", message))

    def add_series(self, candidate: ExampleFile, series: Draft) -> None:
        sources = {candidate.path, *candidate.metas}
        series = self.in_locale(candidate.name, series, sources)
        members = members_of(series.settings, self.references)
        names = self.catalog.series[candidate.name] = [f"{candidate.name}/{own}" for own in members]
        additions = {name_key(other.name): other for other in self.waiting.values() if other.path.suffix == ".md"}
        for name, previous, member in zip(names, ["", *names], members.values(), strict=False):
            addition = additions.get(name_key(name))
            path = self.waiting.pop(addition.path).path if addition else candidate.path
            member = member._replace(follows=previous if member.is_commit else "")
            try:
                own = (path, _text_of(addition)) if addition else None
                self.add(name, path, {path, *sources}, self.memo(member_draft, series, member, own, self.language))
            except InputError as error:
                self.add(name, path, {path, *sources}, error)

    def add(self, name: str, path: Path, sources: set[Path], outcome: Draft | InputError) -> None:
        if twin := self.keys.get(name_key(name)):
            message = f"{twin.name} already has the name '{name}', as case, `-` and `_` do not count. Rename one."
            self.catalog.strays.append(Problem(Location(path), "format", message))
            return
        self.keys[name_key(name)] = self.catalog.paths[name] = path
        self.catalog.sources[name] = sources
        if isinstance(outcome, Draft):
            self.drafts[name] = self.in_locale(name, outcome, sources)
        else:
            self.catalog.broken[name] = outcome.problems

    def in_locale(self, name: str, draft: Draft, sources: set[Path]) -> Draft:
        """Returns the draft in the build's language.

        Every translation is read, so that any build reports its faults. One with a fault is not used.
        """
        drafts = {}
        for locale, candidate in self.translations.pop(name_key(name), {}).items():
            sources.add(candidate.path)
            try:
                drafts[locale] = self.memo(translated, draft, candidate.path, _text_of(candidate))
            except InputError as error:
                self.catalog.strays += error.problems
        chosen = drafts.get(best_locale(self.locale, drafts), draft)
        return self.memo(with_links_of, chosen, tuple(drafts.values())) if drafts else draft


def _unused_selections(catalog: Catalog, drafts: dict[str, Draft]) -> Iterator[Problem]:
    """Reports each name in a series' `select` that none of its members has."""
    for names in catalog.series.values():
        if not catalog.broken.keys() & names:
            sharing = [catalog.examples[name] for name in names if name in drafts and drafts[name].is_shared("select")]
            missing = [dict(example.missing_parts) for example in sharing]
            yield from (
                problem for first in missing[:1] for name, problem in first.items() if all(name in m for m in missing)
            )


def _unused_notes(catalog: Catalog, drafts: dict[str, Draft]) -> Iterator[Problem]:
    """Reports each note that several examples inherit but whose code none of them shows."""
    offered = {text.location: code for draft in drafts.values() for code, text in draft.settings.notes()}
    if offered and not catalog.broken:
        used = {note.text.location for each in catalog.examples.values() for d in each.diffs for note in d.notes}
        for place in offered.keys() - used:
            yield Problem(place, "format", f"No example shows a line that holds `{offered[place]}`. Mend or remove it.")
