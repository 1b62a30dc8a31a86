"""Telling a diff's markers from its code, under each convention that authors use."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..fragments import python
from ..fragments.masking import IN_STRING, bracket_balance, depth_of, mask
from ..model import Kind, Line, Location, after_side, is_elision, refusal

_KINDS = {"+": Kind.ADDED, "-": Kind.REMOVED}

# The columns to cut from changed and from unchanged lines, counting the marker as a space. Ties go to the first.
_CONVENTIONS = (
    (2, 2),  # a marker and a space; unchanged lines indented by two
    (1, 1),  # one column, as git writes
    (2, 0),  # a marker and a space; unchanged lines flush
    (1, 0),  # the marker put in front; unchanged lines flush
    (0, 0),  # the marker overwrites the first space of the indentation
    (2, 1),  # a marker and a space; unchanged lines indented by one
    (1, 2),  # the marker put in front; unchanged lines indented by two
)
_STATED = {"0": (1, 0), "1": (1, 1), "2": (2, 2), "spaced": (2, 0), "overwrite": (0, 0)}


def marked_lines(texts: Sequence[str], start: Location) -> list[Line]:
    """The lines with their kinds, and a space in place of each marker."""
    path, first = start
    return [
        Line(_KINDS[text[0]], " " + text[1:], Location(path, number))
        if text[:1] in _KINDS
        else Line(Kind.SAME, text, Location(path, number))
        for number, text in enumerate(texts, first)
    ]


def cut_gutter(lines: Sequence[Line], gutter: str) -> list[Line]:
    convention = _STATED[gutter]
    if misfit := _misfit(lines, convention):
        rule = f"With gutter={gutter}, this line's code starts in column {convention[misfit.kind is Kind.SAME] + 1}"
        raise refusal(misfit.origin, f"{rule}, but it starts earlier. Indent it, or change `gutter`.")
    return _cut(lines, convention)


def infer_gutter(lines: Sequence[Line], is_python: bool) -> list[Line]:
    """The reading whose indentation makes most sense."""
    scored = []
    for reading in _readings(lines):
        cost = _awkwardness(reading, is_python)
        if cost == 0:
            return reading
        scored.append((cost, reading))
    readings = [reading for _, reading in sorted(scored, key=lambda entry: entry[0])]
    if not is_python:
        return readings[0]
    # Mixed conventions come last: rounding ruins two-space code and aligned continuation lines.
    readings += [_rounded(lines, 0), _rounded(lines, 1)]
    failures = []
    for reading in readings:
        result = python.parse(after_side(reading))
        if isinstance(result, python.Parsed):
            return reading
        failures.append((reading, result))
    return next((reading for reading, failure in failures if "indent" not in failure.message), readings[0])


def _readings(lines: Sequence[Line]) -> Iterator[list[Line]]:
    seen = []
    for convention in _CONVENTIONS:
        if not _misfit(lines, convention) and (reading := _cut(lines, convention)) not in seen:
            seen.append(reading)
            yield reading


def _misfit(lines: Sequence[Line], convention: tuple[int, int]) -> Line | None:
    changed, unchanged = (" " * width for width in convention)
    for line in lines:
        same = line.kind is Kind.SAME
        if not line.text.startswith(unchanged if same else changed) and line.text.strip():
            is_aside = same and (is_elision(line.text) or line.text.startswith(("#", "//")))
            if not is_aside:
                return line
    return None


def _cut(lines: Sequence[Line], convention: tuple[int, int]) -> list[Line]:
    changed, unchanged = convention
    cut = []
    for line in lines:
        width = unchanged if line.kind is Kind.SAME else changed
        cut.append(line._replace(text=line.text[:width].lstrip(" ") + line.text[width:]) if width else line)
    return cut


def _rounded(lines: Sequence[Line], slack: int) -> list[Line]:
    return [line._replace(text=" " * ((depth_of(line.text) + slack) // 4 * 4) + line.text.lstrip()) for line in lines]


def _awkwardness(lines: Sequence[Line], is_python: bool) -> float:
    step = 4 if is_python else 2
    after = [line.text for line in lines if line.kind is not Kind.REMOVED]
    margin = _margin([line.text for line in lines])
    cost = 2 * (margin % 2) + 0.5 * bool(margin % step) + 0.1 * bool(margin) + _side_awkwardness(after, step)
    if len(after) < len(lines):
        # The before side counts for less, since a block that is wrapped or unwrapped is shown at its new depth.
        cost += _side_awkwardness([line.text for line in lines if line.kind is not Kind.ADDED], step) / 4
        cost += 0.5 * (_margin(after) > margin and bool(_margin(after) % step))
    return cost


def _margin(texts: list[str]) -> int:
    return min((depth_of(text) for text in texts if text.strip() and not is_elision(text)), default=0)


def _side_awkwardness(texts: list[str], step: int) -> float:
    code = [line for line in mask(texts) if line and not line.startswith(IN_STRING) and not is_elision(line)]
    depths = list(map(depth_of, code))
    levels = depths[:1]
    cost = 0.0
    for (above, line), (above_depth, depth) in zip(pairwise(code), pairwise(depths), strict=True):
        must_indent = above[-1] in ":{([" and line.lstrip()[0] not in ")]}-"
        if depth > above_depth:
            levels.append(depth)
            if must_indent or bracket_balance(above) <= 0:
                may_indent = must_indent or above[-1] in ":\\>|=/" or above.lstrip().startswith("- ")
                cost += 1.5 * (not may_indent) + 2 * ((depth - above_depth) % 2) + bool((depth - above_depth) % step)
            continue
        # A YAML list may stand level with its key, but seldom does.
        cost += 3 * must_indent or 0.3 * (above[-1] == ":")
        if depth < above_depth:
            if depth not in levels:
                cost += 3 if depth > levels[0] else 2 * ((levels[0] - depth) % 2) + bool((levels[0] - depth) % step)
            levels = [level for level in levels if level < depth] + [depth]
    return cost
