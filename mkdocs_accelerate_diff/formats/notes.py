"""Notes on lines: `# (1)!` marks with a numbered list below the fence, or `notes` in front matter."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..markup.prose import prose_of
from ..model import Diff, InputError, Kind, Line, Location, Note, Problem, Prose

_NUMBER = re.compile(r"\((\d{1,3})\)!?")
_COMMENTS = {"#": "", "//": "", "--": "", ";": "", "%": "", "'": "", "REM": ""} | {
    "/*": "*/",
    "{/*": "*/}",
    "<!--": "-->",
    "{#": "#}",
    "(*": "*)",
    "{-": "-}",
    "<%#": "%>",
    "{{/*": "*/}}",
}
_OPENER = "|".join(map(re.escape, sorted(_COMMENTS, key=len, reverse=True)))
_CLOSER = "|".join(map(re.escape, sorted(filter(None, _COMMENTS.values()), key=len, reverse=True)))
# Without its `!`, a number counts only where it is the whole comment.
_MARKS = re.compile(rf"(?:(?<!\S)({_OPENER})[#;%/]*[ \t]*)?((?:\(\d{{1,3}}\)!?[ \t]*){{1,9}})({_CLOSER})?[ \t]*$")
_ITEM = re.compile(r"(\d{1,3})[.)][ \t]+(?=\S)")


def take_notes(parts: Sequence[Diff | Prose]) -> list[Diff | Prose]:
    """Moves each list that follows a fence with marks into that diff's notes."""
    result = list(parts)
    for at in reversed(range(1, len(result))):
        diff, prose = result[at - 1 : at + 1]
        if isinstance(diff, Diff) and isinstance(prose, Prose) and (noted := with_notes(diff, prose)):
            result[at - 1 : at + 1] = [noted[0], *noted[1]]
    return result


def with_notes(diff: Diff, below: Prose) -> tuple[Diff, list[Prose]] | None:
    """Makes notes of the list that opens `below`. Returns the diff without its marks, and the prose that is left.

    Returns None if no mark names an item of the list.
    """
    items, rest = numbered_list(below)
    lines = diff.lines if items else ()
    marked = {line.origin: found for line in lines if "(" in line.text and (found := _marks_on(line.text))}
    numbers = {origin: list(map(int, _NUMBER.findall(found[2]))) for origin, found in marked.items()}
    numbers = {origin: own for origin, own in numbers.items() if all(0 < number <= len(items) for number in own)}
    if not numbers:
        return None
    notes = tuple(Note(origin, items[number - 1]) for origin, own in numbers.items() for number in own)
    # An item that no mark names stays in the explanation.
    unused = [item for item in items if all(note.text is not item for note in notes)]

    def unmarked(own: Sequence[Line]) -> tuple[Line, ...]:
        return tuple(_unmarked(line) if line.origin in numbers else line for line in own)

    typed = diff.reading.typed and diff.reading.typed._replace(lines=unmarked(diff.reading.typed.lines))
    doubt = diff.reading.doubt._replace(typed=unmarked(diff.reading.doubt.typed))
    return replace(
        diff, lines=unmarked(diff.lines), notes=notes, reading=diff.reading._replace(typed=typed, doubt=doubt)
    ), [*unused, *rest]


def _marks_on(text: str) -> re.Match[str] | None:
    found = _MARKS.search(text, max(len(text) - 100, 0))
    if not found:
        return None
    code = text[: found.start()]
    is_in_comment = found[2].rstrip().endswith("!") and re.search(rf"(?<!\S)(?:{_OPENER})\s.*\s$", code)
    return found if found[1] or is_in_comment else None


def without_marks(text: str) -> str:
    found = _marks_on(text)
    # A comment that holds words too keeps its end.
    return text[: found.start()].rstrip() + (f" {found[3]}" if found[3] and not found[1] else "") if found else text


def _unmarked(line: Line) -> Line:
    return line._replace(text=without_marks(line.text), was=without_marks(line.was))


def numbered_list(prose: Prose) -> tuple[list[Prose], list[Prose]]:
    """Returns the items of the numbered list that opens the prose, and the prose that follows it."""
    lines = prose.markdown.split("\n")
    starts: list[int] = []
    end = 0
    for end, line in enumerate([*lines, "", "end"]):
        if _ITEM.match(line):
            starts.append(end)
        elif not starts or (line.strip() and line[0] not in " \t" and _is_apart(lines, end)):
            break
    return list(_items(lines, [*starts, end], prose.location)), prose_of(lines[end:], prose.location.below(end))


def _is_apart(lines: list[str], at: int) -> bool:
    return at > len(lines) or not lines[at - 1].strip() or lines[at].startswith(("#", "```", "[", "- ", "* "))


def _items(lines: list[str], bounds: list[int], start: Location) -> Iterator[Prose]:
    for first, end in pairwise(bounds):
        rest = textwrap.dedent("\n".join(lines[first + 1 : end]))
        yield Prose(f"{_ITEM.sub('', lines[first], 1)}\n{rest}".rstrip(), start.below(first))


def tie_notes(diffs: Sequence[Diff], notes: Sequence[tuple[str, Prose]], must_fit: bool) -> list[Diff]:
    """Returns the diffs with each note on the first changed line that holds its code, or else the first unchanged one.

    With `must_fit`, raises InputError for a note that no line holds.
    """
    tied: dict[Diff, list[Note]] = {diff: [] for diff in diffs}
    problems = []
    # An added line before a removed one, since a note is about the result.
    ranks = {Kind.ADDED: 0, Kind.REMOVED: 1, Kind.REINDENTED: 2, Kind.SAME: 3}
    for code, text in notes:
        found = [(diff, line) for diff in diffs for line in diff.lines if code in line.text and not line.resume]
        if found:
            diff, line = min(found, key=lambda place: (ranks[place[1].kind], place[1].hidden))
            tied[diff].append(Note(line.origin, text))
        elif must_fit:
            message = f"No line that is shown holds `{code}`. Copy a piece of the line that this note is about."
            problems.append(Problem(text.location, "format", message))
    if problems:
        raise InputError(*problems)
    return [in_line_order(diff, [*diff.notes, *tied[diff]]) for diff in diffs]


def in_line_order(diff: Diff, notes: Sequence[Note]) -> Diff:
    """Returns the diff with these notes, sorted by line.

    A note on a line that repeats the base moves to the base's line.
    """
    if not notes:
        return diff
    rows = {place: at for at, line in enumerate(diff.lines) for place in (line.origin, line.echo)}
    placed = sorted((rows[note.line], number) for number, note in enumerate(notes) if note.line in rows)
    return replace(diff, notes=tuple(Note(diff.lines[at].origin, notes[number].text) for at, number in placed))
