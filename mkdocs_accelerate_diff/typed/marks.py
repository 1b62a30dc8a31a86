"""The first column of a typed diff, and any `@@` lines that its author kept from git's output."""

import re
from collections.abc import Sequence

from ..model import Kind, Line, is_elision
from ..syntax.masking import depth_of

_KINDS = {"+": Kind.ADDED, "-": Kind.REMOVED}
_IN_GIT_COLUMN = re.compile(r" (?: {4})*+(?! )[^\t]*")
_HUNK = re.compile(r"@@ -(\d{1,9})(,0)?\S* \+(\d{1,9})(,0)?\S* @@")


def marked_lines(typed: Sequence[Line]) -> list[Line]:
    """The lines with their kinds, and a space in place of each marker. Each `@@` line stands for omitted lines."""
    if any(line.text.startswith("@@ ") for line in typed):
        typed = typed[: _start_of_mail_footer(typed)]
    lines: list[Line] = []
    for line in typed:
        text = line.text
        if text[:1] in _KINDS:
            lines.append(Line(_KINDS[text[0]], " " + text[1:], *line[2:]))
        elif not text.startswith(("@@", "\\ No newline")):
            lines.append(line)
        elif found := _HUNK.match(text):
            resume = int(found[1]) + bool(found[2]), int(found[3]) + bool(found[4])
            lines.append(line._replace(text="...", resume=resume))
        elif text.startswith("@@ ") or text == "@@":
            lines += [line.with_text("...")] if lines else []
        elif text.startswith("@@"):
            lines.append(line)
    return lines


def _start_of_mail_footer(typed: Sequence[Line]) -> int | None:
    """The index of the `--` line above the version that ends `git format-patch` output, if there is one."""
    starts = (at for at in range(len(typed) - 1) if typed[at].text.rstrip() == "--")
    return next((at for at in starts if typed[at + 1].text[:1].isdigit()), None)


def is_trimmed_from_git(marked: Sequence[Line]) -> bool:
    """Whether the lines follow git's numbers and keep its column, though its counts no longer hold."""
    if not any(line.resume for line in marked):
        return False
    code = [line for line in marked if line.text.strip() and not is_elision(line.text)]
    is_indented = all(line.text[0] == " " for line in code)
    return is_indented and any(depth_of(line.text) % 2 for line in code if line.kind is Kind.SAME)


def is_python_in_git_column(marked: Sequence[Line]) -> bool:
    """Whether all code stands whole levels right of git's column, and an unchanged line starts right at it.

    No other gutter could put that line level with the changed ones, so there is nothing to score.
    """
    code = [line for line in marked if line.text.strip()]
    is_in_levels = all(map(_IN_GIT_COLUMN.fullmatch, [line.text for line in code]))
    return is_in_levels and any(line.kind is Kind.SAME and depth_of(line.text) == 1 for line in code)


def without_numbers(marked: Sequence[Line]) -> list[Line]:
    """Turns `@@` lines into plain elisions, and drops a leading one. With no base, their numbers say nothing."""
    starts_with_numbers = bool(marked and marked[0].resume)
    return [line._replace(resume=None) if line.resume else line for line in marked[starts_with_numbers:]]
