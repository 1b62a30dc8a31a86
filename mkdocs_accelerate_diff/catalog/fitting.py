"""Fitting one diff to the file that it goes to."""

from dataclasses import replace

from ..diff.apply import apply_excerpt
from ..diff.compute import fold_reindents
from ..diff.unified import with_patch
from ..files import limit_lines
from ..model import Diff, File, Kind, after_side


def fitted(excerpt: Diff, file: File, name: str, base_name: str) -> Diff:
    """The diff of all that is known of the file, which is then called `name`. Raises InputError if it does not fit."""
    start = file.made_by
    lines = fold_reindents(apply_excerpt(excerpt, file.lines, base_name))
    if excerpt.action == "delete":
        lines = tuple(line._replace(kind=Kind.REMOVED) for line in file.lines)
    limit_lines(len(after_side(lines)), excerpt.location)
    spoken_for = excerpt if excerpt.stated or not start.stated else start
    diff = replace(
        excerpt,
        lines=lines,
        language=spoken_for.language,
        stated=spoken_for.stated,
        guessed=spoken_for.guessed,
        title=excerpt.title or start.title.rpartition(" → ")[2],
        name=name,
        based=True,
        extent=start.extent,
        start=None,
        saved=file.saved._replace(final_newline=True),
    )
    return with_patch(diff, file.saved) if diff.is_whole else diff
