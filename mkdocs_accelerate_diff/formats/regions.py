"""The regions of pymdownx.snippets. Their markers are for the docs, and no part of the code that readers copy."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..model import Diff, Kind, Line, refusal

_MARKER = re.compile(r"(?<![;-])-+8<-+\s+\[\s*(start|end)\s*:\s*([\w-]+)\s*\]")


def is_marker(line: Line) -> bool:
    """Whether the line is a region's marker and nothing else. One that follows code does not count."""
    found = "8<" in line.text and _MARKER.search(line.text)
    return bool(found and not re.search(r"\w", line.text[: found.start()].replace("REM", "")))


def without_markers(diff: Diff) -> Diff:
    return _showing(diff, [line for line in diff.lines if not is_marker(line)])


def without_base_markers(diff: Diff) -> Diff:
    """Returns the diff without its base's markers. One that the author adds in a fence is the lesson, and stays."""
    if not diff.reading.based:
        return diff
    return _showing(diff, [line for line in diff.lines if line.kind is not Kind.SAME or not is_marker(line)])


def _showing(diff: Diff, lines: list[Line]) -> Diff:
    """Returns the diff with only these lines shown. Its patch stays that of the real file."""
    return diff if len(lines) == len(diff.lines) else replace(diff, lines=tuple(lines), selected_from=diff)


def region_names(lines: Sequence[Line]) -> list[str]:
    return [found[2] for line in lines if "8<" in line.text and (found := _MARKER.search(line.text))]


def find_region(lines: Sequence[Line], name: str) -> slice | None:
    """Returns the lines between the region's markers.

    Of two regions with one name it takes the first, as pymdownx does.
    """
    marks = [
        (at, found[1]) for at, line in enumerate(lines) if (found := _MARKER.search(line.text)) and found[2] == name
    ]
    start = next((at for at, word in marks if word == "start"), None)
    if start is None:
        return None
    end = next((at for at, word in marks if word == "end" and at > start), None)
    if end is None:
        raise refusal(lines[start].origin, f"This region never ends. Add `--8<-- [end:{name}]`.")
    return slice(start + 1, end)
