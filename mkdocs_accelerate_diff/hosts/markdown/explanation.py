"""Parsing an explanation with the page's own Markdown, without disturbing the page."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import AtomicString

from ...markup.scoping import scoped
from .internals import preprocess_fragment

IN_EXPLANATION = "accelerate-diff"
_LIST_ITEM = re.compile(r"(?:[-*+]|\d+\.) ")


def parse_explanation(md: Markdown, parent: Element, markdown: str, labels: frozenset[str], scope: str) -> None:
    """`scope` goes before the example's `[reference]` and `[^footnote]` labels, which would replace the page's."""
    lines = (scoped(markdown, labels, scope) if labels else markdown).split("\n")
    has_blocks_to_stash = any(mark in markdown for mark in ("```", "~~~", "<", "\t", "\2", "\3", " \n"))
    lines = preprocess_fragment(md, lines) if has_blocks_to_stash else lines
    # In a tight list, paragraphs would otherwise lose their <p>.
    md.parser.state.set(IN_EXPLANATION)
    md.parser.parseChunk(parent, "\n".join(_with_lists_apart(lines)).strip("\n"))
    md.parser.state.reset()
    for code in parent.iterfind(".//pre/code") if labels else ():
        # Indented code is only known to be code once it is parsed.
        code.text = AtomicString(re.sub(rf"(?<=\])\[{scope}-[^\]]*\]|{scope}-", "", code.text or ""))


def _with_lists_apart(lines: list[str]) -> list[str]:
    """GitHub and the original tool let a list follow a paragraph with no blank line. Python-Markdown does not."""
    spaced: list[str] = []
    in_paragraph = False
    for line in lines:
        is_item = bool(_LIST_ITEM.match(line))
        if in_paragraph and is_item and (line.startswith("1.") or not line[0].isdigit()):
            spaced.append("")
        starts_block = not spaced or not spaced[-1].strip()
        in_paragraph = bool(line.strip()) and (not is_item and line[0] != " " if starts_block else in_paragraph)
        spaced.append(line)
    return spaced
