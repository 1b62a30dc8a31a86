"""Where a span of code stands in the line of the file that holds it."""

import html
import re
from typing import NamedTuple

from ..model import Span

# Readers change blanks and backslashes: they take margins off, expand tabs and undo a docstring's escapes.
_KEPT = re.compile(r"[^\s\\]")
_KEPT_IN_HTML = re.compile(r"&#?\w+;|[^\s\\]")


class Columns(NamedTuple):
    start: int
    end: int
    """Offsets in the file's line."""


def columns_of(span: Span, line: str) -> Columns | None:
    """Where the span is in the file's line. None unless the line holds the span's code exactly once."""
    places = _places(span.code, line)
    if not places:
        return None
    before, inside = (len(_KEPT.findall(text)) for text in (span.code[: span.start], span.code[span.start : span.end]))
    if inside:
        return Columns(places[before].start, places[before + inside - 1].end)
    clings_to_next = before < len(places) and (not before or _KEPT.match(span.code, span.start))
    at = places[before].start if clings_to_next else places[before - 1].end
    return Columns(at, at)


def lead_of(code: str, line: str) -> str | None:
    """What the line holds in front of the code and the code's own indentation, such as a marker or a prompt."""
    places = _places(code, line)
    if not places:
        return None
    front, indent = line[: places[0].start], code[: len(code) - len(code.lstrip())]
    return front.removesuffix(indent) if front.endswith(indent) else None


def _places(code: str, line: str) -> list[Columns]:
    """Where each character of the code is in the line, blanks and backslashes aside. Empty unless it occurs once."""
    wanted = "".join(_KEPT.findall(code))
    for pattern in (_KEPT, _KEPT_IN_HTML):
        found = [(letter, part) for part in pattern.finditer(line) for letter in _KEPT.findall(html.unescape(part[0]))]
        letters = "".join(letter for letter, _ in found)
        at = letters.find(wanted)
        if wanted and at >= 0 and letters.find(wanted, at + 1) < 0:
            return [Columns(*part.span()) for _, part in found[at : at + len(wanted)]]
    return []
