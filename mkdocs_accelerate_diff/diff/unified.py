"""A diff as text: for reading, and for `git apply`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from pathlib import Path

from ..model import Diff, Kind, Line, Location, Patch, Saved, after_side, before_side
from .compute import compute
from .saving import as_saved

# In a subfolder of a repository, plain `git apply` passes over a patch that has git's headers, and reports success.
APPLY = "git --work-tree=. apply"
_CONTEXT = 3
_GIT = "diff --git "
_NO_NEWLINE = "\n\\ No newline at end of file"
_NOWHERE = Location(Path())


def _signed(lines: Sequence[Line]) -> list[str]:
    """Returns each line with its sign in front. A re-indented line has no sign, so it is removed and added."""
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
    return diff.file.patched_as or diff.file.name or ("example.py" if diff.language == "python" else "example")


def with_patch(diff: Diff, was: Saved) -> Diff:
    """Returns a whole file's diff with its line numbers and its patch set. `was` is how the starting file is saved."""
    name = patch_name(diff)
    old_name = "" if diff.file.action == "create" else diff.file.patched_as or diff.file.renamed_from or name
    new_name = "" if diff.file.action == "delete" else diff.file.name if diff.file.action == "rename" else name
    saved = diff.file.saved if new_name else Saved()
    patch = file_patch(diff.lines, old_name, new_name, was, saved)
    return replace(diff, start=(1, 1), patch=patch, file=diff.file._replace(saved=saved, saved_before=was))


def with_other_files(diffs: Iterable[Diff]) -> list[Diff]:
    """The diffs, and those of the files that their selections leave out."""
    return [each for diff in diffs for each in (diff, *(diff.selection.other_files if diff.selection else ()))]


def joined_patches(diffs: Iterable[Diff]) -> str:
    """One patch for all of the diffs that have one."""
    patched = [diff for diff in with_other_files(diffs) if diff.patch]
    if all(diff.is_whole for diff in patched):
        # Another file may take the name of one that goes. Hunks may follow from each other, so they keep their order.
        patched.sort(key=lambda diff: diff.file.action != "delete")
    parts = [diff.patch for diff in patched if diff.patch]
    # git reads a plain patch as the end of one of its own above it, so either all have its header or none.
    in_git_form = any(has_git_header(patch.text) for patch in parts)
    return "".join(
        _git_header(patch.old_name, patch.new_name, mode_lines(patch.old_name, patch.new_name, Saved(), Saved()))
        * (in_git_form and not has_git_header(patch.text))
        + patch.text
        for patch in parts
    )


def has_git_header(patch: str) -> bool:
    return patch.startswith(_GIT)


def file_patch(lines: Sequence[Line], old_name: str, new_name: str, old: Saved, new: Saved) -> Patch | None:
    """Returns the patch that makes these changes, or None if there are none.

    A name is empty where the file is absent.
    """
    return patch_of(old_name, new_name, mode_lines(old_name, new_name, old, new), _hunks(_as_git_sees(lines, old, new)))


def patch_of(old_name: str, new_name: str, details: Sequence[str], body: str, is_copy: bool = False) -> Patch | None:
    """Returns `body` as a patch with the headers that it needs.

    `details` are git's header lines for modes and hashes.
    """
    has_hunks = body.startswith("@@")
    text = _file_lines(old_name, new_name) * has_hunks + body
    is_moved = bool(old_name and new_name) and old_name != new_name
    sets_mode = any(" mode " in line and not line.endswith("file mode 100644") for line in details)
    is_empty_or_binary = not has_hunks and bool(body or old_name != new_name)
    # Git's header goes only where nothing else will do, since most patches then apply with no flag in any folder.
    if is_moved or sets_mode or is_empty_or_binary:
        text = _git_header(old_name, new_name, details, "copy" if is_copy else "rename") + text
    return Patch(old_name, new_name, text) if text else None


def _file_lines(old_name: str, new_name: str) -> str:
    return f"--- {_side('a/', old_name)}\n+++ {_side('b/', new_name)}\n"


def _side(prefix: str, name: str) -> str:
    # git takes a tab as the end of a name that holds spaces.
    return _quoted(prefix + name) + "\t" * (" " in name) if name else "/dev/null"


def _quoted(name: str) -> str:
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda mark: f"\\{ord(mark[0]):03o}", name)
    return name if escaped == name else f'"{escaped}"'


def mode_lines(old_name: str, new_name: str, old: Saved, new: Saved) -> list[str]:
    old_mode, new_mode = ("100755" if saved.executable else "100644" for saved in (old, new))
    if not (old_name and new_name):
        return [f"deleted file mode {old_mode}" if old_name else f"new file mode {new_mode}"]
    return [f"old mode {old_mode}", f"new mode {new_mode}"] if old_mode != new_mode else []


def _git_header(old_name: str, new_name: str, details: Sequence[str], verb: str = "rename") -> str:
    old, new = old_name or new_name, new_name or old_name
    move = [f"{verb} from {_quoted(old)}", f"{verb} to {_quoted(new)}"] if old != new else []
    return "\n".join([f"{_GIT}{_quoted('a/' + old)} {_quoted('b/' + new)}", *details, *move, ""])


def _as_git_sees(lines: Sequence[Line], old: Saved, new: Saved) -> Sequence[Line]:
    """Returns the diff with lines split only at LF, as git does. A BOM, a CR and a missing last newline become text."""
    is_plain = old.final_newline and new.final_newline and not (old.bom or new.bom)
    if is_plain and all(line.end == "\n" and not line.was_end for line in lines):
        return lines

    def split(text: str) -> list[Line]:
        *ended, rest = text.split("\n")
        return [Line(Kind.SAME, line, _NOWHERE) for line in ended + [rest + _NO_NEWLINE] * bool(rest)]

    return compute(split(as_saved(before_side(lines), old)), split(as_saved(after_side(lines), new)))


def _hunks(lines: Sequence[Line]) -> str:
    signed = _signed(lines)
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
