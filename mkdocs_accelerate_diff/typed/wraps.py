"""Both sides of a typed diff that wraps or unwraps unchanged lines, which it can show at only one depth."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model import Kind, Line
from ..syntax import openers
from .depths import Depths
from .forks import Forks, ResolvedDiff

_ENDS_LIKE_A_HEADER = re.compile(r"[:{(\[]\s*(?:#|$)|: +[&!]")
_MAX_WRAPS = 20
_SETTLE = "Show the lines that move with - and +, or give the example a `base`."
_MAY_HAVE_LEFT = "This line may be newly indented, or may have ended the block above.", _SETTLE
_MAY_HAVE_JOINED = "This line may join the block above, or may move left.", _SETTLE
_MAY_HAVE_STOOD_APART = "The key above may have held this line before, or may have been empty.", _SETTLE
_NO_LEVEL_SHOWN = "No line shows the width of a level.", "Show an indented line, or give the example a `base`."


class WrapResult(NamedTuple):
    result: ResolvedDiff
    wraps: int = 0
    """How many blocks had to be moved."""


def both_sides(lines: Sequence[Line], language: str, forks: Forks) -> WrapResult:
    """Works out each side's indentation. Unchanged lines in a block that only one side has become re-indented."""
    if not _may_change_a_header(lines, language):
        return WrapResult(ResolvedDiff(lines))
    old, new = Depths(lines, Kind.REMOVED, language), Depths(lines, Kind.ADDED, language)
    has_before, wraps, run = True, 0, 0
    for at, line in enumerate(lines):
        if line.kind is Kind.SAME and at in old.code and at in new.code:
            if wraps < _MAX_WRAPS and new.code[at][0] not in ")]}.":
                is_moved, is_known = _settle_depths(old, new, at, run, forks)
                wraps, has_before = wraps + is_moved, has_before and is_known
            run = at + 1
        old.follow(at)
        new.follow(at)
    if wraps:
        lines = [_with_texts(line, old.texts.get(at), new.texts.get(at)) for at, line in enumerate(lines)]
    return WrapResult(ResolvedDiff(lines, has_before and wraps < _MAX_WRAPS), wraps)


def _may_change_a_header(lines: Sequence[Line], language: str) -> bool:
    """Whether any changed line may open a block. This quick test spares most diffs the work."""
    changed = [line.text for line in lines if line.kind is not Kind.SAME and line.text.strip()]
    if language in ("python", "yaml"):
        return any(map(_ENDS_LIKE_A_HEADER.search, changed))
    return language not in openers.PROSE and not all(text.endswith((";", ",")) for text in changed)


def _settle_depths(old: Depths, new: Depths, at: int, run: int, forks: Forks) -> tuple[bool, bool]:
    """Gives the unchanged line `at`, below the changes since `run`, its depth on each side.

    Returns whether a block was moved, and whether its old depth is known.
    """
    line = old.lines[at]
    is_only_added, is_only_removed = old.last < run <= new.last, new.last < run <= old.last
    lacks_a_body = old.lacks_a_body(at, run) and not (new.last >= run and new.opens(new.last))
    if is_only_added and new.is_wrapping(at) and old.has_room_for(at):
        stays = new.may_split(old) and forks.way(line, *_MAY_HAVE_LEFT)
        return not stays and old.leave(new, at, run), True
    if old.is_yaml and lacks_a_body:
        return False, not old.may_have_held(at, new)
    if new.last >= run and not old.may_stay(new, at, run) and old.leave(new, at, run):
        return True, True
    if is_only_removed and not new.has_room_for(at) and new.leave(old, at, run):
        return True, True
    if old.is_yaml and is_only_removed and old.is_wrapping(at):
        return bool(forks.way(line, *_MAY_HAVE_JOINED)) and new.move_out_of(old, old.last, at), True
    if old.is_yaml and is_only_added and new.takes_the_body_of(old, at):
        return bool(forks.way(line, *_MAY_HAVE_STOOD_APART)) and old.move_out_of(new, new.last, at), True
    if lacks_a_body:
        return True, old.enter(at, old.level() or ("  ", "    ")[forks.way(line, *_NO_LEVEL_SHOWN)])
    return False, True


def _with_texts(line: Line, old: str | None, new: str | None) -> Line:
    if old is None or new is None or old == new:
        return line._replace(text=old or new or "")
    return line._replace(kind=Kind.REINDENTED, text=new, was=old)
