"""An explanation as docutils nodes, through MyST."""

import html
import re
from pathlib import Path
from urllib.parse import quote

from docutils import nodes

from ...markup.fences import without_code
from ...model import short_path
from ...project import Project
from ...render.example import markdown_link
from ...render.nodes import Explanation
from .containment import contained
from .doctree import feature_link
from .internals import MystRenderer
from .translation import translate

# Carries a link to another example through MyST, which would take it for a download.
_FEATURE = "https://feature.invalid/"
_HTML_LINK = re.compile(
    r"""<a\s[^<>]*?href=["']([^"']*)["'][^<>]*>(.*?)</a>|<img\s[^<>]*?src=["']([^"']*)["'][^<>]*>""", re.DOTALL
)


def add_explanation(
    parent: nodes.Element, explanation: Explanation, project: Project, document: nodes.document, scope: str
) -> None:
    """Appends its nodes to `parent`. `scope` is put before its footnotes' labels, to keep them apart from others."""
    example, prose = explanation
    env = document.settings.env
    page_folder = Path(env.doc2path(env.docname)).parent

    def rebase(written: str) -> str | None:
        destination = project.destination(example, written, prose.location.path.parent)
        if not destination:
            return None
        path, suffix, feature = destination
        return (
            quote(short_path(path, page_folder)) + suffix if path and not feature else _FEATURE + feature.encode().hex()
        )

    def added() -> list[nodes.Element]:
        return [node for child in parent[count:] for node in child.findall(nodes.Element)]

    # A link's `[label]: url` may stand below a later diff.
    renderer = MystRenderer(document, rebase, definitions="\n\n".join(part.markdown for part in example.prose))
    count = len(parent)
    with contained(parent, document, prose, project.roots):
        renderer.render(_prepared(prose.markdown, scope), parent, prose.location.line)
        translate(added(), document, renderer)
    # So that Sphinx's own warnings name the example.
    for node in added():
        node.source = str(prose.location.path)
    _replace_feature_links(parent)


def _prepared(markdown: str, scope: str) -> str:
    """Rewrites HTML links and images as Markdown, which every builder understands, and scopes footnotes' labels."""
    visible = without_code(markdown)
    edits = [(note.end(), note.end(), f"{scope}-") for note in re.finditer(r"\[\^(?=[^\]\s]+\])", visible)]
    for link in _HTML_LINK.finditer(visible):
        if link[3] is None:
            text = markdown[slice(*link.span(2))]
            new = (
                markdown_link("", html.unescape(link[1])).replace("[]", f"[{text}]", 1) if "<img" not in text else None
            )
        else:
            alt = re.search(r"""alt=["']([^"']*)""", link[0])
            new = "!" + markdown_link(html.unescape(alt[1]) if alt else "", html.unescape(link[3]))
        edits += [(*link.span(), new)] if new else []
    for start, end, new in sorted(edits, reverse=True):
        markdown = markdown[:start] + new + markdown[end:]
    return markdown


def _replace_feature_links(parent: nodes.Element) -> None:
    for node in list(parent.findall(lambda node: isinstance(node, nodes.reference | nodes.image))):
        assert isinstance(node, nodes.Element)
        address = node.get("refuri") or node.get("uri") or ""
        if address.startswith(_FEATURE):
            name = bytes.fromhex(address.removeprefix(_FEATURE)).decode()
            node.parent.replace(
                node, feature_link("", *(node.children or [nodes.Text(node.get("alt", ""))]), name=name)
            )
