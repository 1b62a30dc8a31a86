"""Fitting one diff to the file that it goes to."""

from collections.abc import Sequence
from dataclasses import replace

from ..diff.compute import fold_reindents
from ..diff.hunks import apply_hunks
from ..diff.saving import saved_after, with_base_ends
from ..diff.unified import with_patch
from ..files import limit_lines
from ..formats.regions import is_marker
from ..model import Diff, File, Kind, Line, Problem, after_side
from ..typed.apply import apply_excerpt
from ..typed.base import Base
from ..typed.reading import read_on


def fitted(excerpt: Diff, file: File, name: str, base_name: str) -> Diff:
    """The diff of all that is known of the file, which is then called `name`. Raises InputError if it does not fit."""
    start = file.made_by
    if start.is_whole and start.selected_from:
        # The reader's file has the snippet markers that were not shown.
        file = File(start.selected_from)
    spoken_for = excerpt if excerpt.stated or not start.stated else start
    markers = {at for at, line in enumerate(file.lines) if is_marker(line)}
    if markers and any(map(is_marker, excerpt.before)):
        markers.clear()
    lines, advice = _applied(excerpt, Base(file.lines, base_name, spoken_for.language, markers))
    if excerpt.action == "delete":
        lines = [line._replace(kind=Kind.REMOVED) for line in file.lines]
    limit_lines(len(after_side(lines)), excerpt.location)
    diff = replace(
        excerpt,
        lines=fold_reindents(with_base_ends(lines, file.lines, excerpt)),
        language=spoken_for.language,
        stated=spoken_for.stated,
        guessed=spoken_for.guessed,
        title=excerpt.title or start.title.rpartition(" → ")[2],
        name=name,
        patched_as=file.patched_as if name == file.name or excerpt.action == "rename" else "",
        based=True,
        has_before=True,
        extent=start.extent,
        start=None,
        saved=saved_after(excerpt, file.saved),
        saved_before=file.saved,
        advice=tuple(dict.fromkeys(advice)),
        typed=(),
    )
    return with_patch(diff, file.saved) if diff.is_whole else diff


def _applied(excerpt: Diff, base: Base) -> tuple[Sequence[Line], Sequence[Problem]]:
    if excerpt.typed:
        return read_on(base, excerpt.typed, excerpt.gutter)[:2]
    if excerpt.start and (exact := apply_hunks(excerpt, base.lines)) is not None:
        return exact, ()
    numbers = [Line(Kind.SAME, "...", excerpt.location, resume=excerpt.start)] if excerpt.start else []
    return apply_excerpt([*numbers, *excerpt.lines], base)[:2]
