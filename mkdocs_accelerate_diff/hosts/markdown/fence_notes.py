"""The numbered list below a page's fence. It stays in the page, whose own Markdown converts it."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE

from ...model import Block, Prose
from ...render.notes import NOTES_CLASS


def list_below(lines: Sequence[str], fence: Block) -> Prose | None:
    """What follows the fence in the same quote, tab or list item, if that opens with a numbered list."""
    end = fence.location.line - 1 + fence.height
    margin = lines[end - 1][: fence.margin]
    inside = takewhile(lambda line: line.startswith(margin) or line.strip() == margin.strip(), lines[end:])
    below = "\n".join(line[fence.margin :] for line in inside)
    markdown = below.lstrip("\n")
    number, dot, _ = markdown.partition(". ")
    if not (dot and number.isdigit()):
        return None
    return Prose(markdown, fence.location.below(fence.height + len(below) - len(markdown)))


def mark_note_lists(md: Markdown, root: Element, noted: Collection[str]) -> None:
    """`noted` holds the stashed HTML of each fence that has notes."""
    for parent in list(root.iter()) if noted else ():
        above = parent.text
        for at, child in enumerate(parent):
            stashed = HTML_PLACEHOLDER_RE.findall(above or "") if child.tag == "ol" else []
            above = (child.tail or "").strip() or (child.text if child.tag == "p" else "")
            if stashed and md.htmlStash.rawHtmlBlocks[int(stashed[-1])] in noted:
                parent[at] = holder = Element("div", {"class": NOTES_CLASS})
                holder.append(child)
                holder.tail, child.tail = child.tail, None
