"""doc-builder's links to a package's reference, such as [`Engine.start`] and [`~utils.seed`]."""

import re
from collections.abc import Iterator

from ..model import Document, Reference, Span
from .ignoring import silenced_in_prose

_LINK = re.compile(r"(?<![\]`\\\w])\[`~?((?:[A-Za-z_]\w*\.)*[A-Za-z_]\w*)(?:\(\))?`\](?![(\[`])")
_DEFINITION = re.compile(r"(?m)^\s*\[`~?([\w.]+)(?:\(\))?`\]: +(?:<|\S*[/#.]\S*\s*$)")
_HIDDEN = re.compile(r"(?s)<!--.*?-->|\{/\*.*?\*/\}|(?<!`)``(?!`)[^\n]*?``")


def may_hold_references(text: str) -> bool:
    return "[`" in text


def references_in(document: Document) -> Iterator[Reference]:
    """The document's doc-builder links, less those in code or comments, silenced, or defined as Markdown links."""
    lines = list(document.lines)
    if not any(map(may_hold_references, lines)):
        return
    for block in document.blocks:
        # In a docstring, indented text is a section and not code.
        if block.marks or block.directive or block.language:
            span = document.span_of(block)
            lines[span] = [""] * len(lines[span])
    silenced = silenced_in_prose(document, "api")
    text = _HIDDEN.sub(lambda found: re.sub(r".", " ", found[0]), "\n".join(lines))
    defined = set(_DEFINITION.findall(text))
    for at, line in enumerate(text.split("\n")):
        for link in _LINK.finditer(line) if at not in silenced else ():
            if link[1] not in defined:
                yield Reference(document.location.below(at), Span(lines[at], *link.span(1)))
