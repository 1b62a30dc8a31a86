"""A diff as text: for reading, and for `git apply`."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from ..model import Kind, Line

_CONTEXT = 3
_NO_NEWLINE = "\n\\ No newline at end of file"


def _signed(lines: Sequence[Line]) -> list[str]:
    """Each line behind its sign. Text has no sign for a re-indented line, so that is removed and added."""
    signed: list[str] = []
    for unchanged, group in groupby(lines, lambda line: line.kind is Kind.SAME):
        block = list(group)
        if unchanged:
            signed += [" " + line.text for line in block]
        else:
            signed += ["-" + line.old_text for line in block if line.kind is not Kind.ADDED]
            signed += ["+" + line.text for line in block if line.kind is not Kind.REMOVED]
    return signed


def plain_diff(lines: Sequence[Line]) -> str:
    return "\n".join(_signed(lines))


def unified_patch(lines: Sequence[Line], name: str, old_newline: bool = True, new_newline: bool = True) -> str:
    """The patch of a whole file; empty if nothing changes. The flags say whether each side ends in a newline."""
    signed = _signed(lines)
    if not (old_newline and new_newline):
        signed = _mark_missing_newlines(signed, old_newline, new_newline)
    hunks: list[list[int]] = []
    for index in (index for index, text in enumerate(signed) if text[0] != " "):
        if not hunks or index - _CONTEXT > hunks[-1][1]:
            hunks.append([max(index - _CONTEXT, 0), 0])
        hunks[-1][1] = min(index + _CONTEXT + 1, len(signed))
    if not hunks:
        return ""
    old, new = ([0, *accumulate(text[0] != other for text in signed)] for other in "+-")
    # git takes a tab as the end of a name that holds spaces.
    name += "\t" if " " in name else ""
    output = [f"--- a/{name}", f"+++ b/{name}"]
    for start, end in hunks:
        output += [f"@@ -{_range(old[start], old[end])} +{_range(new[start], new[end])} @@", *signed[start:end]]
    return "\n".join(output) + "\n"


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _mark_missing_newlines(signed: list[str], old_newline: bool, new_newline: bool) -> list[str]:
    def last_without(other_sign: str) -> int | None:
        return max((index for index, text in enumerate(signed) if text[0] != other_sign), default=None)

    old_end = None if old_newline else last_without("+")
    new_end = None if new_newline else last_without("-")
    marked = []
    for index, text in enumerate(signed):
        old, new = (_NO_NEWLINE if index == end else "" for end in (old_end, new_end))
        marked += (
            ["-" + text[1:] + old, "+" + text[1:] + new] if text[0] == " " and old != new else [text + (old or new)]
        )
    return marked
