"""Our doctree nodes, and what they become for each kind of builder."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.singlehtml import SingleFileHTMLBuilder
from sphinx.errors import NoUri
from sphinx.util.images import guess_mimetype

from ...config.labels import Labels
from ...render.nodes import Uses
from ...render.related import related_html
from ...render.text import html_text
from ...usage import Usage
from .features import hand_out_footnotes
from .reference import ApiReference
from .single_page import Documents, document_url, documents_in, is_on_page, join_documents
from .state import usage_of


class box(nodes.General, nodes.Element):
    """A rendered Box, with its `tag` and `html` attributes."""


class web_only(nodes.General, nodes.Element):
    """HTML builders write its `markup`. Search and the other builders get its children instead."""


class related(nodes.General, nodes.Element):
    """A placeholder for `links` to other pages, which can be written only once all pages are read."""


class picture(nodes.General, nodes.Element):
    """Holds a recorded image. A builder that cannot show its format gets its alt text."""


class feature_link(nodes.Inline, nodes.Element):
    """A link to the example `name` in the index. It becomes plain text if no index shows that example."""


def visit_box(translator: Any, node: box) -> None:
    attributes = "".join(f' {key}="{html_text(value)}"' for key, value in node["html"].items())
    translator.body.append(f"<{node['tag']}{attributes}>")


def depart_box(translator: Any, node: box) -> None:
    translator.body.append(f"</{node['tag']}>\n")


def visit_web_only(translator: Any, node: web_only) -> None:
    translator.body.append(node["markup"])
    raise nodes.SkipNode


def builds_web_pages(app: Sphinx) -> bool:
    return app.builder.format == "html" and not app.builder.name.startswith("epub")


def resolve(app: Sphinx, doctree: nodes.document, docname: str, labels: Labels, reference: ApiReference) -> None:
    """Finishes our nodes for the builder in hand, once every document is read."""
    is_web, documents = builds_web_pages(app), documents_in(doctree, docname)
    for name, elements in documents.items():
        _link_pages(elements, _SphinxSiteMap(app, name, documents) if is_web else None, labels)
    _settle_pictures(doctree, app.builder.supported_image_types)
    if is_web:
        reference.add_cards(doctree.findall(web_only), docname, lambda url: is_on_page(url, documents))
        if _builds_one_page(app):
            join_documents(documents_in(doctree, docname))
        hand_out_footnotes(doctree)
    else:
        for node in list(doctree.findall(web_only)):
            node.parent.replace(node, node.children)
        for element in reversed(list(doctree.findall(box))):
            element.parent.replace(element, _standard(element))


def _builds_one_page(app: Sphinx) -> bool:
    return isinstance(app.builder, SingleFileHTMLBuilder)


class _SphinxSiteMap:
    """The SiteMap of one document. `documents` are those that share its HTML page."""

    def __init__(self, app: Sphinx, docname: str, documents: Documents) -> None:
        self.app = app
        self.docname = docname
        self.usage = usage_of(app.env)
        if _builds_one_page(app):
            self.usage = Usage({page: use for page, use in self.usage.pages.items() if page in documents})

    def url(self, target: str) -> str:
        if target == self.docname:
            return ""
        if _builds_one_page(self.app):
            return document_url(target)
        try:
            return self.app.builder.get_relative_uri(self.docname, target)
        except NoUri:
            return ""

    def pages_showing(self, name: str) -> list[tuple[str, str]]:
        return [(self.app.env.titles[page].astext(), self.url(page)) for page in self.usage.pages_showing(name)]

    def feature_url(self, name: str) -> str | None:
        indexes = sorted((page != self.docname, page) for page, use in self.usage.pages.items() if name in use.features)
        if not indexes:
            return None
        _, page = indexes[0]
        return f"{self.url(page)}#{self.usage.pages[page].features[name]}"


def _link_pages(elements: list[nodes.Element], site: _SphinxSiteMap | None, labels: Labels) -> None:
    for link in (element for element in elements if isinstance(element, feature_link)):
        content: list[nodes.Node] = link.children
        if address := site and site.feature_url(link["name"]):
            content = [nodes.reference("", "", *content, refuri=address, internal=True)]
        link.parent.replace(link, content)
    for node in (element for element in elements if isinstance(element, related)):
        links = node["links"]
        plain = [nodes.paragraph(text=str(links))] if isinstance(links, Uses) and not site else []
        node.parent.replace(node, web_only("", *plain, markup=related_html(links, site, labels) if site else ""))


def _settle_pictures(doctree: nodes.document, media_types: list[str]) -> None:
    for holder in list(doctree.findall(picture)):
        image = next(holder.findall(nodes.image))
        can_show = guess_mimetype(image["uri"]) in media_types
        holder.parent.replace(holder, image if can_show else nodes.paragraph(text=f"[{image['alt']}]"))


def _standard(element: box) -> list[nodes.Node]:
    """The docutils nodes that stand for a box under a builder that writes no web pages."""
    tag, classes = element["tag"], element["html"].get("class", "").split()
    if "admonition" in classes:
        # The text builder runs together the paragraphs that stand directly in an admonition.
        title, *body = element.children
        return [nodes.admonition("", title, nodes.container("", *body), classes=classes[1:])]
    if "admonition-title" in classes:
        return [nodes.title("", "", *element.children)]
    if tag == "ul":
        return [nodes.paragraph(text=", ".join(item.astext() for item in element.children))]
    if tag == "ol":
        return [nodes.enumerated_list("", *element.children, enumtype="arabic", prefix="", suffix=".")]
    if tag == "li" and element.parent["tag"] == "ol":
        return [nodes.list_item("", *element.children)]
    if tag == "h3":
        return []  # The admonition below it has the same title.
    if tag in ("h2", "p", "li"):
        return [(nodes.rubric if tag == "h2" else nodes.paragraph)("", "", *element.children)]
    return element.children
