"""Joining a draft with its base, its file pair and its setup."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from ..diff.apply import apply_excerpt
from ..diff.compute import as_unchanged, fold_reindents
from ..diff.unified import unified_patch
from ..languages.guess import language_of_file
from ..model import Diff, Example, InputError, Location, Prose, Template, after_side
from .draft import Draft
from .files import code_lines, limit_lines
from .pair import Source, read_pair
from .prose import first_sentence
from .sections import unwrap_template


def read_template(source: Source, default_language: str) -> Template:
    path = source.location.path
    language = language_of_file(path.name) if path.suffix.lower() != ".txt" else None
    text, start = (source.text, source.location) if language else unwrap_template(source.text, source.location)
    diff = Diff(
        tuple(code_lines(text, start)),
        start,
        language or default_language,
        stated=bool(language),
        title=path.name,
        extent="whole",
        start=(1, 1),
        final_newline=text.endswith("\n") or not text,
    )
    return Template(path, diff)


def assemble(
    name: str,
    draft: Draft,
    base: Example | Template | None,
    pair: tuple[Source, Source] | None,
    setup: Source | None,
    default_language: str,
) -> Example:
    settings, values = draft.settings, draft.settings.values
    parts = list(draft.parts)
    if pair:
        parts.insert(0, read_pair(*pair, settings, default_language))
    if base:
        first, excerpt = next((at, part) for at, part in enumerate(parts) if isinstance(part, Diff))
        try:
            parts[first] = _on_base(excerpt, base)
        except InputError:
            if "base" not in values.ignore:
                raise
            base = None
    parent = base if isinstance(base, Example) else None
    folder = PurePosixPath(name).parent
    return Example(
        name=name,
        path=draft.path,
        title=" ".join((values.title or draft.title).split()) or _humanized(PurePosixPath(name).name),
        parts=tuple(parts),
        summary=" ".join(values.summary.split()) or first_sentence(part for part in parts if isinstance(part, Prose)),
        category=" ".join(values.category.split()) or " / ".join(map(_humanized, folder.parts)),
        tags=tuple(dict.fromkeys(" ".join(tag.split()) for tag in values.tags)),
        order=values.order,
        links=settings.links(),
        base=base,
        given=values.given + (parent.given if parent else ()),
        api=tuple(dict.fromkeys(values.api + (parent.api if parent else ()))),
        setup=tuple(code_lines(setup.text, setup.location)) if setup else parent.setup if parent else (),
        runs=settings.runs(Location(draft.path)),
        ignore=values.ignore,
    )


def _humanized(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", name).strip() or name
    return words[:1].upper() + words[1:]


def _on_base(excerpt: Diff, base: Example | Template) -> Diff:
    start = base.diff
    lines = fold_reindents(apply_excerpt(excerpt, as_unchanged(start.after), base.name))
    limit_lines(len(after_side(lines)), excerpt.location)
    spoken_for = excerpt if excerpt.stated or not start.stated else start
    title = excerpt.title or start.title.rpartition(" → ")[2]
    whole = start.extent == "whole"
    diff = replace(
        excerpt,
        lines=lines,
        language=spoken_for.language,
        stated=spoken_for.stated,
        guessed=spoken_for.guessed,
        title=title,
    )
    return replace(
        diff,
        based=True,
        extent=start.extent,
        start=(1, 1) if whole else None,
        patch=unified_patch(lines, patch_name(diff), start.final_newline) if whole else "",
    )


def patch_name(diff: Diff) -> str:
    """A path that `git apply` will accept for the diff's file."""
    is_path = re.fullmatch(r"(?:[\w-][\w.-]*/)*[\w.-]+(?:(?: [\w-]+)*\.\w+)?", diff.title) and diff.title.strip(".")
    return diff.title if is_path else "example.py" if diff.language == "python" else "example"
