"""Applying git's hunks as git does: exactly, and where their numbers say."""

from collections.abc import Sequence

from ..model import Diff, Kind, Line, before_side
from .joined import Joined


def apply_hunks(diff: Diff, base: Sequence[Line]) -> list[Line] | None:
    """Returns all of `base` with the hunks applied, or None if a hunk's old lines are not in it exactly."""
    joined = Joined([line.text for line in base])
    lines: list[Line] = []
    done = drift = 0
    for hunk in diff.hunks():
        number = (hunk[0].resume or diff.start or (1, 1))[0] - 1
        own = hunk[bool(hunk[0].resume) :]
        start = joined.nearest([line.text for line in before_side(own)], number + drift, done)
        if start is None:
            return None
        lines += base[done:start]
        done, drift = start, start - number
        for line in own:
            lines.append(line if line.kind is Kind.ADDED else line._replace(origin=base[done].origin, echo=line.origin))
            done += line.kind is not Kind.ADDED
    return [*lines, *base[done:]]
