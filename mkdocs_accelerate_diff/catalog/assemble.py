"""Joining a draft with its base, its file pair and its setup."""

import re
from pathlib import PurePosixPath

from ..files import Source, code_lines
from ..formats.draft import Draft
from ..formats.pair import read_pair
from ..markup.prose import first_sentence
from ..model import Diff, Example, InputError, Location, Prose, Template
from .placing import place


def assemble(
    name: str,
    draft: Draft,
    base: Example | Template | None,
    pair: tuple[Source, Source] | None,
    setup: Source | None,
    default_language: str,
) -> Example:
    settings, values = draft.settings, draft.settings.values
    parts = [*([read_pair(*pair, settings, default_language)] if pair else []), *draft.parts]
    diffs = [part for part in parts if isinstance(part, Diff)]
    try:
        step = place(diffs, base)
    except InputError:
        if "base" not in values.ignore:
            raise
        step, base = place(diffs, None), None
    placed = iter(step.changes)
    parent = base if isinstance(base, Example) else None
    folder = PurePosixPath(name).parent
    return Example(
        name=name,
        path=draft.path,
        title=" ".join((values.title or draft.title).split()) or _humanized(PurePosixPath(name).name),
        parts=tuple(next(placed).diff if isinstance(part, Diff) else part for part in parts),
        step=step,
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
