"""Keeping an example's finished HTML from one build of `serve` to the next, where no page can change it.

Markdown's processors then have one placeholder to go over, and not each element of each unchanged example.
"""

from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE

from ...caching import Same
from ...model import Example
from ...render.nodes import Box, Explanation, Node, Preview
from .headings import KeptHeading


class FinishedHtml:
    """The HTML of some nodes, with a gap for each node whose markup depends on the page."""

    def __init__(self, owner: Same, setup: str) -> None:
        """The memo tells one from another by these: the box that holds the nodes, and how the site converts it."""
        self.is_tried = False
        self.pieces: list[str] = []
        """What stands around the gaps. Empty unless the HTML can be kept."""
        self.gaps: list[Node] = []
        self.explained: list[Example] = []
        self.heading: KeptHeading | None = None
        """For a feature, what stands above the nodes."""

    def keep(
        self, md: Markdown, text: str, elements: Sequence[Element], nodes: Sequence[Node], stashed: dict[str, Node]
    ) -> None:
        """`text` and `elements` are what `nodes` became. `stashed` has the node of each placeholder, by its number."""
        if not all(map(is_the_same_on_any_page, elements)):
            return
        parts = HTML_PLACEHOLDER_RE.split(text + "".join(map(md.serializer, elements)))
        if all(number in stashed for number in parts[1::2]):
            self.pieces, self.gaps = parts[::2], [stashed[number] for number in parts[1::2]]
            self.explained = [explanation.example for explanation in explanations_in(nodes)]

    def filled(self, html_of: Callable[[Node], str]) -> str:
        return self.pieces[0] + "".join(
            [html_of(gap) + below for gap, below in zip(self.gaps, self.pieces[1:], strict=True)]
        )


def explanations_in(nodes: Sequence[Node]) -> Iterator[Explanation]:
    for node in nodes:
        if isinstance(node, Explanation):
            yield node
        elif isinstance(node, Box | Preview):
            yield from explanations_in(node.children if isinstance(node, Box) else [node.box])


def is_the_same_on_any_page(tree: Element) -> bool:
    """False if it has an id or a local link, which the host must see, and which depend on the rest of the site."""
    addresses = (element.get(name) for element in tree.iter() for name in ("href", "src"))
    has_local_link = any(link is not None and not link.startswith(("https://", "http://")) for link in addresses)
    return not has_local_link and not any("id" in element.attrib for element in tree.iter())
