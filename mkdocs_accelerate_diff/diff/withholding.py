"""Removing from a diff whatever is in doubt, so that no view or button can publish a guess."""

from collections.abc import Iterable
from dataclasses import replace

from ..model import Diff, Note, as_unchanged, text_of
from .unified import plain_diff


def without_guesses(diff: Diff) -> Diff:
    """Returns an unclear diff with no patch, and with only the side that is sure as its lines. Its typed text stays."""
    if not diff.reading.doubt.typed:
        return diff
    sure = diff.after if diff.offers("after") else diff.before if diff.offers("before") else []
    typed_at = {line.origin: line.echo or line.origin for line in diff.lines}
    return replace(
        diff,
        lines=as_unchanged(sure),
        start=diff.start if sure else None,
        patch=None,
        selected_from=None,
        notes=tuple(Note(typed_at.get(note.line, note.line), note.text) for note in diff.notes),
    )


def diff_text(diff: Diff) -> str:
    """The whole diff as plain text. An unclear one is as its author typed it."""
    return text_of(diff.reading.doubt.typed)[:-1] if diff.reading.doubt.typed else plain_diff(diff.lines)


def spoiler_of_patch(diffs: Iterable[Diff]) -> Diff | None:
    """Returns the first diff that leaves a file in doubt, if any does. The step then gets no patch at all."""
    return next((diff for diff in diffs if diff.reading.doubt.is_about_a_file), None)
