"""One example file read on its own, before the files that it names."""

from dataclasses import dataclass
from pathlib import Path

from ..files import MAX_BYTES
from ..markup.directive import directives_in
from ..model import Diff, InputError, Location, Problem, Prose, refusal
from .markdown import looks_like_markdown_example, read_markdown, take_heading
from .patch import read_patch
from .sections import looks_like_sections, read_sections
from .settings import Settings, read_settings, split_front_matter
from .typed import Languages

FORMATS = {"": "sections", ".txt": "sections", ".md": "markdown", ".diff": "patch", ".patch": "patch"}
_HEAD = 1 << 16


@dataclass(frozen=True, eq=False)
class Draft:
    path: Path
    settings: Settings
    title: str
    parts: tuple[Diff | Prose, ...]


def format_of(path: Path) -> str | None:
    is_aside = path.stem.lower() in ("readme", "changelog", "contributing", "license") or path.name.endswith("~")
    return None if is_aside else FORMATS.get(suffix_of(path).lower())


def suffix_of(path: Path) -> str:
    """The dot in a name such as `v1.5_migration` starts no suffix."""
    return "" if path.suffix[1:2].isdigit() else path.suffix


def looks_like_example(path: Path, text: str) -> bool:
    if format_of(path) == "sections":
        return looks_like_sections(text)
    return format_of(path) == "patch" or looks_like_markdown_example(text)


def was_meant_as_example(path: Path) -> bool:
    """For a file that cannot be read, judged by the ASCII in its first bytes."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD if path.stat().st_size > MAX_BYTES else MAX_BYTES)
    except OSError:
        return True
    return looks_like_example(path, head.translate(None, b"\0\r").decode("ascii", errors="ignore"))


def read_draft(path: Path, text: str, defaults: Settings, default_language: str) -> Draft:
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
    for prose in (part for part in parts if isinstance(part, Prose)):
        for number, _ in directives_in(prose.markdown):
            message = "A directive cannot stand in an explanation. Link to the example's file instead."
            raise refusal(prose.location.below(number - 1), message)
    _require_one_source(settings, any(isinstance(part, Diff) for part in parts), path)
    return Draft(path, settings, title, tuple(parts))


def _read_body(body: str, start: Location, languages: Languages) -> tuple[str, list[Diff | Prose]]:
    if format_of(start.path) == "patch":
        return read_patch(body, start, languages)
    if format_of(start.path) == "sections":
        return "", read_sections(body, start, languages)
    title, body = take_heading(body)
    return title, read_markdown(body, start, languages)


def _require_one_source(settings: Settings, has_diff: bool, path: Path) -> None:
    values = settings.values
    if values.before and values.after:
        if values.base and settings.is_own("base", path):
            raise refusal(settings.where("base"), "A file pair starts from its `before` file. Remove `base`.")
        return
    for key in ("before", "after", "select"):
        if getattr(values, key) and (settings.is_own(key, path) or not has_diff):
            raise refusal(settings.where(key), "A file pair needs both `before` and `after`. Add what is missing.")
    if not has_diff:
        raise refusal(Location(path), "There is no diff here. Add a ```diff fence, or `before` and `after` files.")
