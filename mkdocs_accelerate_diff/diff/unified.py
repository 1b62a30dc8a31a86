"""A diff as text: for reading, and for `git apply`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from ..model import Diff, Kind, Line, Patch, Saved

_CONTEXT = 3
_GIT = "diff --git "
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


def patch_name(diff: Diff) -> str:
    return diff.name or ("example.py" if diff.language == "python" else "example")


def with_patch(diff: Diff, was: Saved) -> Diff:
    """A whole file's diff, with its numbers and its patch. `was` is how the starting file is saved."""
    name = patch_name(diff)
    old_name = "" if diff.action == "create" else diff.renamed_from or name
    patch = file_patch(diff.lines, old_name, "" if diff.action == "delete" else name, was, diff.saved)
    return replace(diff, start=(1, 1), patch=patch, saved_before=was)


def joined_patches(patches: Iterable[Patch]) -> str:
    """git reads a plain patch as the end of one of its own above it, so either all have its header or none."""
    parts = list(patches)
    in_git_form = any(patch.text.startswith(_GIT) for patch in parts)
    return "".join(
        _git_header(patch.old_name, patch.new_name) + patch.text
        if in_git_form and not patch.text.startswith(_GIT)
        else patch.text
        for patch in parts
    )


def file_patch(lines: Sequence[Line], old_name: str, new_name: str, old: Saved, new: Saved) -> Patch | None:
    """None if nothing changes. A name is empty where the file does not exist."""
    text = _hunks(lines, old, new)
    if text:
        text = f"--- {_side('a/', old_name)}\n+++ {_side('b/', new_name)}\n{text}"
    # Only git's own header can rename a file or make an empty one. Without it, a patch also works in a subfolder.
    if old_name != new_name and (not text or (old_name and new_name)):
        text = _git_header(old_name, new_name) + text
    return Patch(old_name, new_name, text) if text else None


def _side(prefix: str, name: str) -> str:
    # git takes a tab as the end of a name that holds spaces.
    return _quoted(prefix + name) + "\t" * (" " in name) if name else "/dev/null"


def _quoted(name: str) -> str:
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda mark: f"\\{ord(mark[0]):03o}", name)
    return name if escaped == name else f'"{escaped}"'


def _git_header(old_name: str, new_name: str) -> str:
    header = f"{_GIT}{_quoted('a/' + (old_name or new_name))} {_quoted('b/' + (new_name or old_name))}\n"
    if not (old_name and new_name):
        return f"{header}{'deleted' if old_name else 'new'} file mode 100644\n"
    return header + f"rename from {_quoted(old_name)}\nrename to {_quoted(new_name)}\n" * (old_name != new_name)


def _hunks(lines: Sequence[Line], old_saved: Saved, new_saved: Saved) -> str:
    signed = _signed(lines)
    if not (old_saved.final_newline and new_saved.final_newline):
        signed = _mark_missing_newlines(signed, old_saved.final_newline, new_saved.final_newline)
    hunks: list[list[int]] = []
    for index in (index for index, text in enumerate(signed) if text[0] != " "):
        if not hunks or index - _CONTEXT > hunks[-1][1]:
            hunks.append([max(index - _CONTEXT, 0), 0])
        hunks[-1][1] = min(index + _CONTEXT + 1, len(signed))
    if not hunks:
        return ""
    old, new = ([0, *accumulate(text[0] != other for text in signed)] for other in "+-")
    output = []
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
