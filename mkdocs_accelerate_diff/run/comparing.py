"""How two outputs of one run differ, outside `varies`."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from ..model import Printed, steady, without_colour
from .capture import Capture
from .pictures import look_alike

_QUOTED = 120


def recorded(printed: Printed) -> Capture:
    return Capture(printed, {picture.digest: picture.path.read_bytes() for picture in printed.pictures})


def difference(old: Capture, new: Capture, varies: Sequence[str]) -> str:
    """The first difference between two captures, in words. Empty if there is none."""
    for number, (was, now) in enumerate(zip_longest(old.printed.lines, new.printed.lines), 1):
        if was is None or now is None or steady(was, varies) != steady(now, varies):
            return f"line {number} {_line_difference(was, now)}"
    if old.printed.status != new.printed.status:
        return f"the exit status was {old.printed.status}, and then {new.printed.status}"
    names, new_names = ([picture.name for picture in one.printed.pictures] for one in (old, new))
    if names != new_names:
        return f"the pictures were {', '.join(names) or 'none'}, and then {', '.join(new_names) or 'none'}"
    for first, second in zip(old.printed.pictures, new.printed.pictures, strict=True):
        if not look_alike(old.pictures[first.digest], new.pictures[second.digest], first.path.suffix):
            return f"the picture {first.name} is another"
    return ""


def _line_difference(was: str | None, now: str | None) -> str:
    plain = [without_colour(line or "") for line in (was, now)]
    if was and now and plain[0] == plain[1]:
        return f"({_quoted(plain[0], 0)}) has other colours"
    at = next((at for at, (one, other) in enumerate(zip_longest(*plain)) if one != other), 0)
    first, second = ("missing" if line is None else _quoted(without_colour(line), at) for line in (was, now))
    return f"was {first}, and then {second}"


def _quoted(line: str, around: int) -> str:
    start = max(around - _QUOTED // 2, 0) if len(line) > _QUOTED else 0
    return f"`{'…' * bool(start)}{line[start : start + _QUOTED]}{'…' * (len(line) > start + _QUOTED)}`"


def with_old_lines(new: Printed, old: Printed, varies: Sequence[str]) -> Printed:
    """`new`, with the old text of each line that differs only within `varies`. A commit then has only real changes."""
    lines = list(new.lines)
    compared = ([steady(line, varies) for line in side.lines] for side in (old, new))
    for was, now, length in SequenceMatcher(None, next(compared), next(compared)).get_matching_blocks():
        lines[now : now + length] = old.lines[was : was + length]
    return new._replace(lines=tuple(lines))
