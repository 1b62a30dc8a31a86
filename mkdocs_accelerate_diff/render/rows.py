"""A diff's lines as HTML. Signs and numbers are attributes, so that they are never selected or copied."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Postfix, Prefix

from ..config.labels import Labels
from ..diff.words import word_marks
from ..model import ApiName, Diff, Kind, Line, before_side, indent_of
from .cards import by_line
from .colour import Tokens, coloured, coloured_among, line_html
from .nodes import Code
from .notes import note_buttons
from .text import html_text

# No view is so narrow that a shorter line wraps.
_MAY_WRAP = 30


def rows(code: Code, labels: Labels, colours: Iterable[Tokens] | None = None) -> list[str]:
    """`colours` has each line, in place of its syntax colours."""
    diff = code.diff
    tails = {index: _tails_html(*line.tails) for index, line in enumerate(diff.lines) if line.tails}
    if tails:
        diff = replace(diff, lines=tuple(line.without_tails() for line in diff.lines))
    marks, names, buttons = word_marks(diff.lines), by_line(code.names), note_buttons(code, labels)
    signs = {
        Kind.SAME: ("", ""),
        Kind.ADDED: (" adiff-add", _announced(labels.added)),
        Kind.REMOVED: (" adiff-del", _announced(labels.removed)),
        Kind.REINDENTED: (" adiff-shift", _announced(labels.reindented)),
    }
    old, new = diff.start or (0, 0)
    margin = sys.maxsize
    html = []
    for index, (line, tokens) in enumerate(zip(diff.lines, colours or _tokens(diff), strict=True)):
        style, sign = signs[line.kind]
        attributes = " data-pair" if index in marks else ""
        if line.resume and diff.start:
            style, (old, new) = " adiff-gap", line.resume
        elif diff.start:
            if line.kind is not Kind.ADDED:
                attributes, old = f'{attributes} data-old="{old}"', old + 1
            if line.kind is not Kind.REMOVED:
                sign, new = f'{sign} data-new="{new}"', new + 1
        if line.was:
            margin = min(margin, len(indent_of(line.was)), len(indent_of(line.text)))
        elif line.kind is Kind.SAME and line.text.strip():
            margin = sys.maxsize
        if len(line.text) > _MAY_WRAP and line.text[0] in " \t":
            attributes += f' style="--indent:{len(indent_of(line.text).expandtabs(4))}"'
        own = names.get(line.origin, ()) if names and line.kind is not Kind.REMOVED else ()
        text = _reindented(line, tokens, own, margin) if line.was else line_html(tokens, marks.get(index, ()), own)
        if index in tails:
            text += tails[index]
        gutter = f"<i{sign}></i>" if sign else ""
        html.append(f'<span class="adiff-line{style}"{attributes}>{gutter}{text}{buttons.get(index, "")}\n</span>')
    return html


def _announced(word: str) -> str:
    return f' role="img" aria-label="{html_text(word)}"'


def _tokens(diff: Diff) -> Iterator[Tokens]:
    """Each hunk of a patch is lexed apart, since a string that it leaves open ends out of sight."""
    for lines in diff.hunks():
        after = coloured([line.text for line in lines if line.kind is not Kind.REMOVED], diff.language)
        before = before_side(lines)
        is_removed = [line.kind is Kind.REMOVED for line in before]
        removed = coloured_among([line.text for line in before], is_removed, diff.language)
        for line in lines:
            yield next(removed if line.kind is Kind.REMOVED else after)


def _reindented(line: Line, tokens: Tokens, names: Sequence[ApiName], margin: int) -> str:
    """What was gained or lost is drawn at the block's `margin`, so that it forms one straight band."""
    old, new = indent_of(line.was), indent_of(line.text)
    head = old[: Prefix.similarity(old[:margin], new[:margin])]
    tail = Postfix.similarity(old[len(head) :], new[len(head) :])
    lost, gained = old[len(head) : len(old) - tail], new[len(head) : len(new) - tail]
    return head + _exchanged(lost, gained) + line_html(tokens, names=names, start=len(new) - tail)


def _tails_html(old: str, new: str) -> str:
    old, new = html_text(old), html_text(new)
    return f'<span class="adiff-tail c">{new if old == new else _exchanged(old, new)}</span>'


def _exchanged(lost: str, gained: str) -> str:
    """Two texts of which Before shows the first, and After the second."""
    lost_html = f'<span class="adiff-lost">{lost}</span>' if lost else ""
    return lost_html + (f'<span class="adiff-gained">{gained}</span>' if gained else "")
