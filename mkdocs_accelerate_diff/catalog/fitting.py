"""Applying a typed diff or git's hunks to a file of the base."""

from dataclasses import replace

from ..diff.compute import fold_reindents
from ..diff.hunks import apply_hunks
from ..diff.saving import saved_after, with_base_ends
from ..diff.unified import with_patch
from ..files import limit_lines
from ..formats.regions import is_marker
from ..model import Diff, Doubt, File, Kind, Line, Location, Typed, after_side, refusal
from ..typed import Base, Meaning, read


def fitted(excerpt: Diff, file: File, name: str, base_name: str) -> Diff:
    """Applies the excerpt to the file, and returns a diff of all its known lines under `name`.

    Raises InputError if the excerpt does not fit.
    """
    start = file.made_by
    if start.is_whole and start.selected_from:
        # The reader's file has the snippet markers that were not shown.
        file = File(start.selected_from)
    spoken_for = excerpt if excerpt.states_language or not start.states_language else start
    markers = {at for at, line in enumerate(file.lines) if is_marker(line)}
    if markers and any(map(is_marker, excerpt.before)):
        markers.clear()
    lines, doubt, advice = _applied(excerpt, Base(file.lines, base_name, spoken_for.language, markers))
    if excerpt.file.action == "delete":
        lines = [line._replace(kind=Kind.REMOVED) for line in file.lines]
    limit_lines(len(after_side(lines)), excerpt.location)
    diff = replace(
        excerpt,
        lines=fold_reindents(with_base_ends(lines, file.lines, excerpt)),
        language=spoken_for.language,
        language_from=spoken_for.language_from,
        title=excerpt.title or start.title.rpartition(" → ")[2],
        extent=start.extent,
        start=None,
        file=excerpt.file._replace(
            name=name,
            patched_as=file.patched_as if name == file.name or excerpt.file.action == "rename" else "",
            saved=saved_after(excerpt, file.saved),
            saved_before=file.saved,
        ),
        reading=excerpt.reading._replace(
            based=True, doubt=doubt._replace(is_about_a_file=bool(doubt.sides)), advice=advice, typed=None
        ),
    )
    return with_patch(diff, file.saved) if diff.is_whole else diff


def require_sure(file: File, asked_at: Location) -> None:
    """Raises InputError if an earlier step has left the file in doubt."""
    if where := file.doubted_at:
        cause = f"the diff at {where.path.name}:{where.within_file} is unclear"
        message = f"{file.name or 'The starting code'} is in doubt, because {cause}. Settle that diff first."
        raise refusal(asked_at, message, "base")


def _applied(excerpt: Diff, base: Base) -> Meaning:
    if not excerpt.reading.typed and excerpt.start and (exact := apply_hunks(excerpt, base.lines)) is not None:
        return Meaning(exact, Doubt(), ())
    return read(typed_text(excerpt), base.language, base)


def typed_text(diff: Diff) -> Typed:
    """Returns the diff as its author typed it. Git's hunks are rewritten in that form, to fit a base that differs."""
    if diff.reading.typed:
        return diff.reading.typed
    opening = [Line(Kind.SAME, "...", diff.location, resume=diff.start)] if diff.start else []
    lines = []
    for line in (*opening, *diff.lines):
        if line.resume:
            texts = ["@@ -{} +{} @@".format(*line.resume)]
        else:
            texts = [f"-{line.was}", f"+{line.text}"] if line.was else [line.kind + line.text]
        lines += [Line(Kind.SAME, text, line.origin) for text in texts]
    return Typed(tuple(lines), "1")
