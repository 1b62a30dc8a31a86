"""`hide`: changes that are real, but are not the lesson."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from ..model import Diff, Kind, Line, Location


def hide(diff: Diff, patterns: Sequence[str], places: Collection[Location] = ()) -> Diff:
    """Marks each run of changed lines that holds a match, and the changed lines at `places`."""
    if not (patterns or places):
        return diff
    lines: list[Line] = []
    for is_same, group in groupby(diff.lines, lambda line: line.kind is Kind.SAME):
        run = list(group)
        matches = not is_same and any(re.search(pattern, line.text) for pattern in patterns for line in run)
        lines += [
            line._replace(hidden=True) if matches or (not is_same and line.origin in places) else line for line in run
        ]
    return replace(diff, lines=tuple(lines))
