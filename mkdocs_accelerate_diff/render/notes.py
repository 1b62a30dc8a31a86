"""Notes: a numbered list below the diff, and a button on each line that one explains."""

from collections.abc import Sequence

from ..config.labels import Labels
from ..model import Diff, Example, Kind, Prose
from .nodes import Box, Code, Explanation, NoteMark
from .text import html_text

NOTES_CLASS = "adiff-prose adiff-notes"


def note_texts(diff: Diff) -> list[Prose]:
    """The diff's notes, each once, although several lines may share one."""
    return list(dict.fromkeys(note.text for note in diff.notes))


def note_marks(diff: Diff, texts: Sequence[Prose]) -> tuple[NoteMark, ...]:
    """The row and number of each note's button. A note's number is its place in `texts`."""
    if not diff.notes:
        return ()
    # Where both sides have a line of one origin, the note is about the result.
    removed_first = sorted(enumerate(diff.shown_lines), key=lambda row: row[1].kind is not Kind.REMOVED)
    rows = {place: at for at, line in removed_first for place in (line.echo, line.origin)}
    return tuple(NoteMark(rows[note.line], texts.index(note.text) + 1) for note in diff.notes if note.line in rows)


def note_list(example: Example, diff: Diff) -> list[Box]:
    items = [Box("li", {}, [Explanation(example, text)]) for text in note_texts(diff)]
    return [Box("div", {"class": NOTES_CLASS}, [Box("ol", {}, items)])] if items else []


def note_buttons(code: Code, labels: Labels) -> dict[int, str]:
    """The buttons' HTML, by the index of their line. The number is an attribute, so it is never selected or copied."""
    buttons: dict[int, str] = {}
    for row, number in code.notes:
        label = html_text(labels.note.replace("{n}", str(number)))
        button = f'<button type="button" class="adiff-note" data-note="{number}" aria-label="{label}"></button>'
        buttons[row] = buttons.get(row, "") + button
    return buttons
