"""Keeping an explanation's converted tree between pages and builds, where no page can change it."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import STX

# The page may define what any other `[` names. Blocks of HTML, fences and attributes leave state in the converter.
_MAY_DEPEND_ON_THE_PAGE = re.compile(r"\[(?![^\[\]^]+\]\([^\s()]+\))|[<{\t]|```|~~~")
_CODE_SPAN = re.compile(r"(?<![`\\])`[^`\n]+`(?!`)")
_PLAIN_TAGS = {"p", "ul", "ol", "li", "em", "strong", "code", "a"}
_KNOWN_PACKAGES = {
    "markdown",
    "pymdownx",
    "material",
    "mkdocs",
    "properdocs",
    "mkdocs_autorefs",
    "mkdocstrings",
    "mkdocs_accelerate_diff",
}


def is_known(md: Markdown) -> bool:
    """Whether all the site's extensions are known not to make one block depend on the rest of the page."""
    kinds = {type(processor) for processor in (*md.parser.blockprocessors, *md.inlinePatterns, *md.treeprocessors)}
    return all(kind.__module__.partition(".")[0] in _KNOWN_PACKAGES for kind in kinds)


class KeptTree:
    """An explanation as converted, if it is plain prose. Later pages copy it instead of converting it again."""

    def __init__(self, markdown: str, setup: str) -> None:
        """`setup` tells apart, in the memo, sites that convert differently."""
        self._is_plain = not _MAY_DEPEND_ON_THE_PAGE.search(_CODE_SPAN.sub("code", markdown))
        self.tree: Element | None = None

    def keep(self, holder: Element) -> None:
        """Call it before links are rebased. A tree with a placeholder is not kept: that belongs to one page."""
        is_plain = self._is_plain and all(element.tag in _PLAIN_TAGS for element in holder.iterfind(".//*"))
        if is_plain and STX not in "".join(holder.itertext()):
            self.tree = _copy(holder)

    def fill(self, holder: Element) -> None:
        assert self.tree is not None
        holder.text = self.tree.text
        holder.extend([_copy(child) for child in self.tree])


def _copy(element: Element) -> Element:
    """`deepcopy` is slow on Markdown's own kind of string."""
    twin = Element(element.tag, element.attrib)
    twin.text, twin.tail = element.text, element.tail
    twin.extend([_copy(child) for child in element])
    return twin
