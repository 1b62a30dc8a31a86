"""An unclear diff as HTML: the text that its author typed, markers and all."""

from ..config.labels import Labels
from ..model import Kind
from .colour import coloured, line_html
from .nodes import Code
from .notes import note_buttons

_STYLES = {Kind.ADDED: " adiff-add", Kind.REMOVED: " adiff-del"}


def typed_html(code: Code, labels: Labels) -> str:
    lines, buttons = code.diff.reading.doubt.typed, note_buttons(code, labels)
    markers = [line.text[:1] if line.kind in _STYLES else "" for line in lines]
    texts = [" " * len(marker) + line.text[len(marker) :] for marker, line in zip(markers, lines, strict=True)]
    return "".join(
        f'<span class="adiff-line{_STYLES.get(lines[at].kind, "")}">'
        f"{markers[at]}{line_html(tokens, start=len(markers[at]))}{buttons.get(at, '')}\n</span>"
        for at, tokens in enumerate(coloured(texts, code.diff.language))
    )
