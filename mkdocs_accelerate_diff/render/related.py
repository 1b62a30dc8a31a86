"""Links from an example to the rest of the site, which a host can only give once it has read every page."""

from functools import lru_cache
from typing import Protocol

from markupsafe import Markup, escape

from ..config.labels import Labels
from .anchors import box_anchor
from .nodes import Neighbours, Use, UsedOn, Uses
from .text import templates


class SiteMap(Protocol):
    """The site, as seen from one page."""

    def pages_showing(self, name: str) -> list[tuple[str, str]]:
        """The title and URL of each page that shows the example. This page's own URL is empty."""

    def feature_url(self, name: str) -> str | None:
        """The URL of the example in an index, if the site has one."""


def related_html(node: Neighbours | UsedOn | Uses, site: SiteMap, labels: Labels) -> str:
    if isinstance(node, Uses):

        def link(use: Use) -> Markup:
            return _links([(use.title, _step_url(use.name, site, in_index=False))])

        return templates.get_template("uses.html").render(uses=node, labels=labels, link=link)
    if isinstance(node, UsedOn):
        return _used_on(node.name, tuple(site.pages_showing(node.name)), labels.used_on)
    sides = [
        Markup('<p class="adiff-{}">{} {}</p>').format(
            style, label, _links([(title, _step_url(name, site, node.in_index)) for name, title in steps])
        )
        for style, label, steps in (("earlier", labels.builds_on, node.before), ("later", labels.leads_to, node.after))
        if steps
    ]
    return str(Markup('<div class="adiff-steps" data-search-exclude>{}</div>').format(Markup().join(sides)))


@lru_cache(maxsize=5000)
def _used_on(name: str, pages: tuple[tuple[str, str], ...], label: str) -> str:
    links = _links([(title, _box_url(url, name)) for title, url in pages if url])
    return f'<p class="adiff-used">{escape(label)} {links}</p>' if links else ""


def _step_url(name: str, site: SiteMap, in_index: bool) -> str | None:
    """Where a link to another example leads: from a page to that example's page, and from the index to the index."""
    pages = sorted(url for _, url in site.pages_showing(name))
    on_a_page = _box_url(pages[0], name) if pages else None
    is_its_page = len(pages) == 1 or "" in pages
    return on_a_page if is_its_page and not in_index else site.feature_url(name) or on_a_page


def _box_url(page_url: str, name: str) -> str:
    """The URL of an example on a page. In Sphinx's singlehtml, the page's own URL already has a fragment."""
    return f"{page_url.partition('#')[0]}#{box_anchor(name)}"


def _links(targets: list[tuple[str, str]] | list[tuple[str, str | None]]) -> Markup:
    links = (f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text) for text, url in targets)
    return Markup(", ".join(links))
