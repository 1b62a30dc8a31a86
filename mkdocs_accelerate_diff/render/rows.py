"""A diff's lines as HTML. Signs and numbers are attributes, so that they are never selected or copied."""

import os
from collections.abc import Iterator

from ..diff.words import word_marks
from ..model import Diff, Kind, Line, indent_of
from ..options import Labels
from .colour import Tokens, coloured, line_html
from .text import html_text


def rows(diff: Diff, labels: Labels) -> list[str]:
    marks = word_marks(diff.lines)
    signs = {
        Kind.SAME: ("", ""),
        Kind.ADDED: (" adiff-add", _announced(labels.added)),
        Kind.REMOVED: (" adiff-del", _announced(labels.removed)),
        Kind.REINDENTED: (" adiff-shift", _announced(labels.reindented)),
    }
    old, new = diff.start or (0, 0)
    html = []
    for index, (line, tokens) in enumerate(zip(diff.lines, _tokens(diff), strict=True)):
        style, sign = signs[line.kind]
        attributes = " data-pair" if index in marks else ""
        if line.resume and diff.start:
            style, (old, new) = " adiff-gap", line.resume
        elif diff.start:
            if line.kind is not Kind.ADDED:
                attributes, old = f'{attributes} data-old="{old}"', old + 1
            if line.kind is not Kind.REMOVED:
                sign, new = f'{sign} data-new="{new}"', new + 1
        code = _reindented(line, tokens) if line.was else line_html(tokens, marks.get(index, ()))
        html.append(f'<span class="adiff-line{style}"{attributes}>{f"<i{sign}></i>" if sign else ""}{code}\n</span>')
    return html


def _announced(word: str) -> str:
    return f' role="img" aria-label="{html_text(word)}"'


def _tokens(diff: Diff) -> Iterator[Tokens]:
    """Each hunk of a patch is lexed apart, since a string that it leaves open ends out of sight."""
    ends = [index for index, line in enumerate(diff.lines) if line.resume]
    for start, end in zip([0, *ends], [*ends, len(diff.lines)], strict=True):
        lines = diff.lines[start:end]
        after = coloured([line.text for line in lines if line.kind is not Kind.REMOVED], diff.language)
        before = coloured([line.old_text for line in lines if line.kind is not Kind.ADDED], diff.language)
        # The old side is only needed as far as its last removed line.
        last_removed = max((index for index, line in enumerate(lines) if line.kind is Kind.REMOVED), default=-1)
        for index, line in enumerate(lines):
            old = next(before) if index <= last_removed and line.kind is not Kind.ADDED else []
            yield old if line.kind is Kind.REMOVED else next(after)


def _reindented(line: Line, tokens: Tokens) -> str:
    old, new = indent_of(line.was), indent_of(line.text)
    kept = os.path.commonprefix([old, new])
    lost, gained = old[len(kept) :], new[len(kept) :]
    lost_html = f'<span class="adiff-lost">{lost}</span>' if lost else ""
    gained_html = f'<span class="adiff-gained">{gained}</span>' if gained else ""
    return kept + lost_html + gained_html + line_html(tokens, start=len(new))
