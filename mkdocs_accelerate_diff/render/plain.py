"""A diff as plain text, for whatever reads a page without our styles: search, other plugins, `expand`."""

from itertools import accumulate, groupby

from ..diff.saving import resavings
from ..diff.unified import plain_diff
from ..diff.withholding import diff_text
from ..model import Diff, Kind, Line
from .nodes import Code
from .text import code_text, html_text

_CONTEXT = 3


def trimmed_diff(diff: Diff, context: int | None = None) -> str:
    """Its changes and noted lines, with a few lines around them. Hidden changes are left out."""
    if diff.reading.doubt.typed:
        return diff_text(diff)
    lines, keep = diff.lines, _CONTEXT if context is None else context
    noted = {note.line for note in diff.notes}
    marked = [at for at, line in enumerate(lines) if line.kind is not Kind.SAME and not line.hidden]
    marked += (at for at, line in enumerate(lines) if line.origin in noted) if noted else ()
    marked += diff.header_rows if marked else ()
    if not marked and (diff.file.action == "rename" or resavings(diff) or any(line.hidden for line in lines)):
        return ""
    near = {other for at in marked for other in range(at - keep, at + keep + 1)} if marked else range(len(lines))
    is_shown = [
        at in near and not line.resume and (not line.hidden or line.origin in noted) for at, line in enumerate(lines)
    ]
    if all(is_shown):
        return plain_diff(lines)
    numbers = list(accumulate(lines, _numbers_below, initial=diff.start or (1, 1)))
    hunks, marks = [], set(marked)
    for shown, group in groupby(range(len(lines)), is_shown.__getitem__):
        rows = list(group)
        # Between two hidden changes, unchanged lines alone say nothing.
        if shown and (not marked or not marks.isdisjoint(rows)):
            (old, new), (old_end, new_end) = numbers[rows[0]], numbers[rows[-1] + 1]
            header = f"@@ -{_range(old, old_end)} +{_range(new, new_end)} @@" if diff.start else "@@ ... @@"
            hunks += [header] * bool(diff.start or rows[0]) + [plain_diff(lines[rows[0] : rows[-1] + 1])]
    return "\n".join(hunks)


def _numbers_below(numbers: tuple[int, int], line: Line) -> tuple[int, int]:
    return line.resume or (numbers[0] + (line.kind is not Kind.ADDED), numbers[1] + (line.kind is not Kind.REMOVED))


def _range(start: int, end: int) -> str:
    return f"{start - (start == end)},{end - start}"


def plain_html(code: Code) -> str:
    diff = code.diff
    title = f"<p><code>{html_text(diff.title)}</code></p>" if diff.title else ""
    return title + plain_block(trimmed_diff(diff, code.context), "diff")


def plain_block(text: str, language: str) -> str:
    return f'<pre class="language-{language}"><code>{code_text(text)}</code></pre>' if text else ""
