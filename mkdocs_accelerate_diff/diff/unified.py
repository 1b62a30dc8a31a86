"""A diff as text: for reading, and for `git apply`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from ..model import Diff, Kind, Line, Patch, Saved

BOM = "\ufeff"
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
    # An edit leaves a file's line ends and BOM as they are.
    text = _hunks(lines, old, old._replace(final_newline=new.final_newline) if old_name else new)
    text = text and _file_lines(old_name, new_name) + text
    # Only git's own header can rename a file or make an empty one. Without it, a patch also works in a subfolder.
    if old_name != new_name and (not text or (old_name and new_name)):
        text = _git_header(old_name, new_name) + text
    return Patch(old_name, new_name, text) if text else None


def patch_with_header(old_name: str, new_name: str, details: Sequence[str] | None, body: str) -> Patch | None:
    """`details` are the lines of git's own header between its first and `---`, if there is one."""
    text = _file_lines(old_name, new_name) * body.startswith("@@") + body
    if details is not None:
        text = _git_line(old_name, new_name) + "".join(line + "\n" for line in details) + text
    return Patch(old_name, new_name, text) if body or details else None


def as_saved(lines: Sequence[Line], saved: Saved) -> str:
    """The text of a file, exactly as a patch expects or leaves it."""
    end = "\r\n" if saved.crlf else "\n"
    return BOM * saved.bom + end.join(line.text for line in lines) + end * saved.final_newline if lines else ""


def _file_lines(old_name: str, new_name: str) -> str:
    return f"--- {_side('a/', old_name)}\n+++ {_side('b/', new_name)}\n"


def _side(prefix: str, name: str) -> str:
    # git takes a tab as the end of a name that holds spaces.
    return _quoted(prefix + name) + "\t" * (" " in name) if name else "/dev/null"


def _quoted(name: str) -> str:
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda mark: f"\\{ord(mark[0]):03o}", name)
    return name if escaped == name else f'"{escaped}"'


def _git_line(old_name: str, new_name: str) -> str:
    return f"{_GIT}{_quoted('a/' + (old_name or new_name))} {_quoted('b/' + (new_name or old_name))}\n"


def _git_header(old_name: str, new_name: str) -> str:
    header = _git_line(old_name, new_name)
    if not (old_name and new_name):
        return f"{header}{'deleted' if old_name else 'new'} file mode 100644\n"
    return header + f"rename from {_quoted(old_name)}\nrename to {_quoted(new_name)}\n" * (old_name != new_name)


def _hunks(lines: Sequence[Line], old_saved: Saved, new_saved: Saved) -> str:
    signed = _signed(lines)
    if not old_saved == new_saved == Saved():
        signed = _with_ends(signed, old_saved, new_saved)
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


def _with_ends(signed: list[str], old_saved: Saved, new_saved: Saved) -> list[str]:
    """With each side's BOM, carriage returns and missing last newline. A line that these set apart is changed."""

    def side(other_sign: str, saved: Saved) -> dict[int, str]:
        own = [index for index, text in enumerate(signed) if text[0] != other_sign]
        return {
            index: BOM * (saved.bom and index == own[0])
            + signed[index][1:]
            + (_NO_NEWLINE if index == own[-1] and not saved.final_newline else "\r" * saved.crlf)
            for index in own
        }

    old, new = side("+", old_saved), side("-", new_saved)
    marked = []
    for index in range(len(signed)):
        signs = ((" ", old),) if old.get(index) == new.get(index) else (("-", old), ("+", new))
        marked += [sign + texts[index] for sign, texts in signs if index in texts]
    return marked
