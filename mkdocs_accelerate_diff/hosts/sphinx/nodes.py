"""Our doctree nodes, and what they become for each kind of builder."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import NoUri

from ...render.index import anchor_of, used_on_html
from ...render.text import html_text
from .state import projects, records


class box(nodes.General, nodes.Element):
    """A rendered Box, with its `tag` and `html` attributes."""


class web_only(nodes.General, nodes.Element):
    """`markup` on a web page. Its children are what search and the other builders get."""


class used_on(nodes.General, nodes.Element):
    pass


class feature_link(nodes.Inline, nodes.Element):
    pass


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


def resolve(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    is_web = builds_web_pages(app)
    _link_pages(app, doctree, docname, is_web)
    if not is_web:
        for node in list(doctree.findall(web_only)):
            node.parent.replace(node, node.children)
        for element in reversed(list(doctree.findall(box))):
            element.parent.replace(element, _standard(element))


def _link_pages(app: Sphinx, doctree: nodes.document, docname: str, is_web: bool) -> None:
    known = sorted(records(app.env).items(), key=lambda entry: (entry[0] != docname, entry[0]))

    def url(target: str) -> str:
        try:
            return app.builder.get_relative_uri(docname, target)
        except NoUri:
            return ""

    for link in list(doctree.findall(feature_link)):
        index = next((name for name, record in known if link["name"] in record.features), None)
        content: list[nodes.Node] = link.children
        if index and is_web:
            address = f"{url(index).partition('#')[0]}#{anchor_of(link['name'])}"
            content = [nodes.reference("", "", *content, refuri=address, internal=True)]
        link.parent.replace(link, content)
    for node in list(doctree.findall(used_on)):
        users = [name for name, record in known if node["name"] in record.examples and name != docname and is_web]
        pages = [(app.env.titles[name].astext(), url(name)) for name in users]
        node.parent.replace(node, web_only(markup=used_on_html(pages, projects[app.env].options.labels)))


def _standard(element: box) -> list[nodes.Node]:
    tag, classes = element["tag"], element["html"].get("class", "").split()
    if "admonition" in classes:
        return [nodes.admonition("", *element.children, classes=classes[1:])]
    if "admonition-title" in classes:
        return [nodes.title("", "", *element.children)]
    if tag == "ul":
        return [nodes.paragraph(text=", ".join(item.astext() for item in element.children))]
    if tag == "h3":
        return []  # The admonition below it has the same title.
    if tag in ("h2", "p", "li"):
        return [(nodes.rubric if tag == "h2" else nodes.paragraph)("", "", *element.children)]
    return element.children
