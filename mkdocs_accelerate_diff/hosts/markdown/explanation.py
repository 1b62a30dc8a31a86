"""Parsing an explanation with the page's own Markdown, without disturbing the page."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import AtomicString

from ...markup.fences import without_code
from ...model import Example, Prose

IN_EXPLANATION = "accelerate-diff"
# Running the others a second time would disturb the page, as with false warnings of missing anchors.
_PREPROCESSORS = (
    "fenced_raw_block",
    "pymdownx-pre-norm-ws",
    "normalize_whitespace",
    "pymdownx-post-norm-ws",
    "fenced_code_block",
    "html_block",
)
_DEFINITION = re.compile(r"^ {0,3}\[(\^?[^\[\]\n]+)\]:", re.MULTILINE)
_BRACKETS = re.compile(r"\[([^\[\]]*)\](?:\[([^\[\]]*)\])?(?!\()(:?)")
_LIST_ITEM = re.compile(r"(?:[-*+]|\d+\.) ")


def parse_explanation(md: Markdown, parent: Element, markdown: str, labels: frozenset[str], scope: str) -> None:
    """`scope` goes before the example's `[reference]` and `[^footnote]` labels, which would replace the page's."""
    lines = (_scoped(markdown, labels, scope) if labels else markdown).split("\n")
    needs_all = any(mark in markdown for mark in ("```", "~~~", "<", "\t", "\2", "\3", " \n"))
    for name in _PREPROCESSORS if needs_all else ():
        if name in md.preprocessors:
            lines = md.preprocessors[name].run(lines)
    # In a tight list, paragraphs would otherwise lose their <p>.
    md.parser.state.set(IN_EXPLANATION)
    md.parser.parseChunk(parent, "\n".join(_with_lists_apart(lines)).strip("\n"))
    md.parser.state.reset()
    for code in parent.iterfind(".//pre/code") if labels else ():
        # Indented code is only known to be code once it is parsed.
        code.text = AtomicString(re.sub(rf"(?<=\])\[{scope}-[^\]]*\]|{scope}-", "", code.text or ""))


def defined_labels(example: Example) -> frozenset[str]:
    prose = "\n\n".join(part.markdown for part in example.parts if isinstance(part, Prose))
    return (
        frozenset(label.lower() for label in _DEFINITION.findall(without_code(prose))) if "]:" in prose else frozenset()
    )


def _scoped(markdown: str, labels: frozenset[str], scope: str) -> str:
    edits = []
    visible = without_code(markdown)
    for found in _BRACKETS.finditer(visible):
        first, second = (markdown[slice(*found.span(group))].lower() for group in (1, 2))
        for group, label in ((1, first), (2, second)):
            if label in labels and label.startswith("^"):
                edits.append((found.start(group) + 1, found.start(group) + 1, f"{scope}-"))
        if second in labels and not second.startswith("^"):
            edits.append((found.start(2), found.start(2), f"{scope}-"))
        elif first in labels and not second and not first.startswith("^"):
            if _DEFINITION.match(visible, visible.rfind("\n", 0, found.start()) + 1) and found[3]:
                edits.append((found.start(1), found.start(1), f"{scope}-"))
            else:
                edits.append((found.end(1) + 1, found.start(3), f"[{scope}-{first}]"))
    for start, end, new in sorted(edits, reverse=True):
        markdown = markdown[:start] + new + markdown[end:]
    return markdown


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
