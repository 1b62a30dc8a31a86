"""Building an Example from a draft, its base, its real files and its setup."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..diff.unpatched import unpatched_after
from ..files import Source, code_lines
from ..formats.draft import Draft, format_of
from ..formats.folders import read_trees
from ..formats.hiding import hide
from ..formats.notes import in_line_order, tie_notes
from ..formats.opening import Description, description_of
from ..formats.pair import read_pair
from ..formats.titles import category_from, title_from
from ..markup.prose import first_sentence
from ..model import (
    Change,
    Diff,
    Example,
    File,
    Hiding,
    InputError,
    Location,
    Problem,
    Prose,
    Step,
    Store,
    Template,
    refusal,
)
from ..sources.trees import Tree
from .fitting import require_sure
from .placing import place
from .selecting import Selected, selected


class RealFiles(NamedTuple):
    """The two files, folders or revisions that an example compares."""

    before: Source | Tree | None
    after: Source | Tree


def assemble(
    name: str,
    draft: Draft,
    base: Example | Template | None,
    sides: RealFiles | None,
    setup: Source | None,
    old_packages: Path | None,
    language: str,
) -> Example:
    settings, values = draft.settings, draft.settings.values
    typed = [part for part in draft.parts if isinstance(part, Diff)]
    real = _from_real_files(draft, base, sides, language) if sides else None
    script = _whole(real.changes[0].diff) if real and sides and isinstance(sides.after, Source) else None
    description = description_of(script, values.hide) if script and draft.member else Description((), frozenset())
    hiding = Hiding(values.hide, description.lines, blanks=bool(real))
    chosen = selected(name, draft, [change.diff for change in real.changes]) if real else Selected({})
    if real and sides and chosen.selections:
        diffs = [chosen.selections.get(change.diff) or _whole(change.diff) for change in real.changes]
        # What builds on a selection from two files starts from that selection. Anywhere else, files stay whole.
        real = _with_diffs(real, diffs, isinstance(sides.before, Source))
    try:
        step = place(typed, base, real)
    except InputError:
        if "base" not in values.ignore:
            raise
        step, base = place(typed, None, real), None
    earlier = base.step.unpatched if base else frozenset[str]()
    step = replace(step, unpatched=unpatched_after(earlier, [change.diff for change in step.changes]))
    is_shown = [bool(change.diff.selection or not chosen.names) for change in real.changes] if real else []
    step = _annotated(step, draft, hiding, is_shown + [True] * len(typed), (*chosen.advice, *draft.advice))
    placed = iter([change.diff for change in step.changes])
    parts: list[Diff | Prose] = [diff for shown, diff in zip(is_shown, placed, strict=False) if shown]
    parts += () if draft.is_explanation_translated else description.explanation
    parts += [next(placed) if isinstance(part, Diff) else part for part in draft.parts]
    parent = base if isinstance(base, Example) else None
    steps = PurePosixPath(name).parts
    *folders, own_name = steps[: len(steps) - (draft.member.shared_folders if draft.member else 0)]
    return Example(
        name=name,
        path=draft.path,
        title=" ".join((values.title or draft.title).split()) or _title(own_name, script),
        parts=tuple(parts),
        step=step,
        summary=" ".join(values.summary.split()) or first_sentence(part for part in parts if isinstance(part, Prose)),
        is_summary_quoted=not values.summary.strip(),
        category=" ".join(values.category.split()) or " / ".join(map(category_from, folders)),
        tags=tuple(dict.fromkeys(" ".join(tag.split()) for tag in values.tags)),
        order=values.order,
        position=_position(draft),
        links=settings.links(),
        translated_links=draft.translated_links,
        base=base,
        select=chosen.names,
        missing_parts=chosen.missing,
        hiding=hiding,
        given=values.given + (parent.given if parent else ()),
        api=tuple(dict.fromkeys(values.api + (parent.api if parent else ()))),
        api_path_before=old_packages,
        store_before=_store_before(base, sides),
        setup=tuple(code_lines(setup.text, setup.location)) if setup else parent.setup if parent else (),
        runs=settings.runs(Location(draft.path)),
        ignore=values.ignore,
    )


def _store_before(base: Example | Template | None, sides: RealFiles | None) -> Store | None:
    if sides and isinstance(sides.before, Tree):
        return sides.before
    return base.step.store if base else None


def _title(name: str, script: Diff | None) -> str:
    return title_from(name, [line.text for line in script.after], script.language) if script else title_from(name)


def _position(draft: Draft) -> int:
    if draft.member:
        return draft.member.position if draft.member.is_commit else 0
    # As `git format-patch` numbers them.
    number = re.match(r"(?:v\d+-)?(\d{4})-", draft.path.name) if format_of(draft.path) == "patch" else None
    return int(number[1]) if number else 0


def _from_real_files(draft: Draft, base: Example | Template | None, sides: RealFiles, language: str) -> Step:
    settings, (before, after) = draft.settings, sides
    where = settings.where(draft.source_key)
    if isinstance(after, Source) and not isinstance(before, Tree):
        step = read_pair(before, after, base.step if base else Step(), settings, language)
    elif isinstance(after, Tree) and not isinstance(before, Source):
        gone = _gone_from_store(base) if isinstance(base, Example) and not before else set()
        step = read_trees(before, after, base.step if base else None, gone, settings.values.files, where)
    else:
        kinds = ("a file", "a folder") if isinstance(before, Source) else ("a folder", "a file")
        message = "`before` is {}, and what it is compared with is {}. Name two files, or two folders.".format(*kinds)
        raise refusal(settings.where("before"), message)
    for file in filter(None, (change.before for change in step.changes)):
        require_sure(file, where)
    if not step.changes:
        advice = "Check the patterns in `files`." if settings.values.files else "Name two states of the code."
        raise refusal(where, f"No file differs between the two sides. {advice}")
    return step


def _gone_from_store(base: Example) -> set[str]:
    """Returns the names that typed diffs have deleted or renamed since the last real folder or revision."""
    store = base.step.store
    steps = takewhile(lambda step: step.store is store, (earlier.step for earlier in (base, *base.ancestors())))
    diffs = [change.diff for step in steps for change in step.changes] if store else []
    return {diff.file.old_name for diff in diffs if diff.file.action in ("delete", "rename")}


def _whole(diff: Diff) -> Diff:
    return diff.selected_from or diff


def _annotated(step: Step, draft: Draft, hiding: Hiding, is_shown: list[bool], advice: tuple[Problem, ...]) -> Step:
    """The step with its hidden changes marked, its notes tied to their lines, and the advice added."""
    diffs = [in_line_order(hide(change.diff, hiding), change.diff.notes) for change in step.changes]
    if advice:
        first = is_shown.index(True)
        diffs[first] = replace(
            diffs[first], reading=diffs[first].reading._replace(advice=(*diffs[first].reading.advice, *advice))
        )
    if draft.settings.values.notes:
        # A note that many examples inherit need not fit them all.
        is_own = draft.settings.is_own("notes") and not draft.is_shared("notes")
        tied = iter(tie_notes(list(compress(diffs, is_shown)), draft.settings.notes(), is_own))
        diffs = [next(tied) if shown else diff for diff, shown in zip(diffs, is_shown, strict=True)]
    return _with_diffs(step, diffs, True)


def _with_diffs(step: Step, diffs: Sequence[Diff], also_files: bool) -> Step:
    """Returns the step with each change's diff replaced.

    With `also_files`, its resulting files follow the new diffs.
    """
    files: dict[File | None, File | None] = {
        change.after: File(diff)
        for change, diff in zip(step.changes, diffs, strict=True)
        if also_files and change.after and change.after.made_by is change.diff is not diff
    }
    changes = [
        Change(diff, files.get(before, before), files.get(after, after))
        for (_, before, after), diff in zip(step.changes, diffs, strict=True)
    ]
    return replace(step, after=tuple(files.get(file) or file for file in step.after), changes=tuple(changes))
