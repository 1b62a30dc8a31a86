"""Reading one example file into a draft, without opening the files that it names."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..files import MAX_BYTES, Source
from ..languages import Languages
from ..markup.directive import directives_in
from ..model import Diff, InputError, Link, Location, Problem, Prose, refusal
from ..sources.trees import Tree
from .git_messages import is_cover_letter
from .markdown import looks_like_markdown_example, read_markdown, take_heading
from .notes import take_notes
from .patch import read_patch
from .plain_text import without_markup
from .sections import looks_like_sections, read_sections
from .settings import Settings, read_settings, split_front_matter

FORMATS = {"": "sections", ".txt": "sections", ".md": "markdown", ".diff": "patch", ".patch": "patch"}
_HEAD = 1 << 16
_SOURCE_KEYS = ("base", "before", "after", "each", "commits", "select", "files", "repo")
_CLASHES = (
    ("before", "base", "An example starts from one place."),
    ("each", "after", "Each match stands for `after`."),
    ("each", "commits", "A series is made of files or of commits."),
    *(("commits", key, "A commit is compared with its parent.") for key in ("before", "after", "base")),
)


class Member(NamedTuple):
    """One file or commit of a series, from which a draft is made."""

    after: Source | Tree | None
    """None if it cannot be read."""
    before: Tree | None = None
    title: str = ""
    explanation: tuple[Prose, ...] = ()
    """A commit's body. A script's own words are read later, against its starting file."""
    is_commit: bool = False
    shared_folders: int = 0
    """How many folders at the end of its name every member has, as `src` in `*/src/main.py`."""
    position: int = 0
    follows: str = ""
    """The name of the member that it builds on."""
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, eq=False)
class Draft:
    path: Path
    settings: Settings
    title: str
    parts: tuple[Diff | Prose, ...]
    member: Member | None = None
    translated_links: tuple[Link, ...] = ()
    is_explanation_translated: bool = False
    advice: tuple[Problem, ...] = ()

    def is_shared(self, key: str) -> bool:
        """Whether the key is written for all members of its series, and not for this one alone."""
        series = self.settings.where(self.source_key).path if self.member else None
        return bool(series) and (not self.settings.is_own(key) or self.settings.where(key).path == series)

    @property
    def source_key(self) -> str:
        """The key that names its real files, if it has any."""
        values = self.settings.values
        if values.each or values.commits:
            return "each" if values.each else "commits"
        is_typed = any(isinstance(part, Diff) for part in self.parts)
        return "after" if values.after and (values.before or self.settings.is_own("after") or not is_typed) else ""

    @property
    def start_key(self) -> str:
        """The key that names its starting code, `before` or `base`, or empty.

        Its own key wins over an inherited one.
        """
        values, settings = self.settings.values, self.settings
        if values.commits:
            return ""
        if values.before and self.source_key:
            is_overridden = values.base and settings.where("base").path == self.path
            return "base" if is_overridden else "before"
        return "base" if values.base and (settings.is_own("base") or format_of(self.path) != "patch") else ""


@lru_cache(maxsize=16)
def format_of(path: Path) -> str | None:
    is_aside = path.stem.lower() in ("readme", "changelog", "contributing", "license") or path.name.endswith("~")
    return None if is_aside else FORMATS.get(suffix_of(path).lower())


def suffix_of(path: Path) -> str:
    """Returns the file's suffix. A dot before a digit, as in `v1.5_migration`, starts none."""
    return "" if path.suffix[1:2].isdigit() else path.suffix


def looks_like_example(path: Path, text: str) -> bool:
    if format_of(path) == "sections":
        return looks_like_sections(text)
    return not is_cover_letter(text) if format_of(path) == "patch" else looks_like_markdown_example(text)


def was_meant_as_example(path: Path) -> bool:
    """Whether a file that cannot be decoded looks like an example, going by the ASCII in its first bytes."""
    if not os.path.isfile(path):  # Opening a pipe would wait for ever.
        return True
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD if path.stat().st_size > MAX_BYTES else MAX_BYTES)
    except OSError:
        return True
    return looks_like_example(path, head.translate(None, b"\0\r").decode("ascii", errors="ignore"))


def read_draft(path: Path, text: str, defaults: Settings, default_language: str) -> Draft:
    draft = read_text_of_example(path, text, defaults, default_language)
    _require_one_source(draft)
    return draft


def read_text_of_example(path: Path, text: str, defaults: Settings, default_language: str) -> Draft:
    front_matter, front_start, body, start = split_front_matter(text, path)
    settings, problems = defaults, list[Problem]()
    try:
        settings = read_settings(front_matter, front_start, defaults) if front_matter else defaults
    except InputError as error:
        problems += error.problems
    languages = Languages(settings.values.language, default_language)
    try:
        title, parts = _read_body(body, start, languages)
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(*problems)
    refuse_directives(part for part in parts if isinstance(part, Prose))
    return Draft(path, settings, title, tuple(parts))


def refuse_directives(explanation: Iterable[Prose]) -> None:
    for prose in explanation:
        for number, _ in directives_in(prose.markdown):
            message = "A directive cannot stand in an explanation. Link to the example's file instead."
            raise refusal(prose.location.below(number - 1), message)


def _read_body(body: str, start: Location, languages: Languages) -> tuple[str, list[Diff | Prose]]:
    if format_of(start.path) == "patch":
        title, parts = read_patch(body, start, languages)
        return title, [
            part._replace(markdown=without_markup(part.markdown)) if isinstance(part, Prose) else part for part in parts
        ]
    if format_of(start.path) == "sections":
        return "", take_notes(read_sections(body, start, languages))
    title, body = take_heading(body)
    return title, take_notes(read_markdown(body, start, languages))


def _require_one_source(draft: Draft) -> None:
    settings, values = draft.settings, draft.settings.values
    own = [key for key in _SOURCE_KEYS if getattr(values, key) and settings.is_own(key)]
    for key in ("each", "commits"):
        if getattr(values, key) and key not in own:
            raise refusal(settings.where(key), f"`{key}` cannot be a default. Move it to a .md file of its own.")
    for first, second, reason in _CLASHES:
        if first in own and second in own:
            raise refusal(settings.where(second), f"{reason} Remove `{first}` or `{second}`.")
    if draft.source_key:
        return
    for key in (key for key in own if key != "base"):
        raise refusal(settings.where(key), f"`{key}` is for real files. Add `after`, `each` or `commits` to name them.")
    if not any(isinstance(part, Diff) for part in draft.parts):
        raise refusal(Location(draft.path), "There is no diff here. Add a ```diff fence, or name a file in `after`.")
