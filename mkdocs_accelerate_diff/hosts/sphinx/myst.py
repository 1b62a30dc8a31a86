"""An explanation as docutils nodes, through MyST."""

import html
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers.mdit import create_md_parser

from ...markup.fences import without_code
from ...model import short_path
from ...project import Project
from ...render.example import markdown_link
from ...render.nodes import Explanation
from .containment import contained
from .doctree import feature_link

# Carries a link to another example through MyST, which would take it for a download.
_FEATURE = "https://feature.invalid/"
_HTML_LINK = re.compile(
    r"""<a\s[^<>]*?href=["']([^"']*)["'][^<>]*>(.*?)</a>|<img\s[^<>]*?src=["']([^"']*)["'][^<>]*>""", re.DOTALL
)


def add_explanation(
    parent: nodes.Element, explanation: Explanation, project: Project, document: Any, scope: str
) -> None:
    example, prose = explanation
    env = document.settings.env
    page_folder = Path(env.doc2path(env.docname)).parent
    parser = create_md_parser(env.myst_config, SphinxRenderer)
    normalize = parser.normalizeLink

    def rebase(written: str) -> str:
        destination = project.destination(example, written, prose.location.path.parent)
        if not destination:
            return normalize(written)
        path, suffix, feature = destination
        return (
            quote(short_path(path, page_folder)) + suffix if path and not feature else _FEATURE + feature.encode().hex()
        )

    parser.normalizeLink = rebase  # type: ignore[method-assign,assignment]
    # A reference may be defined below a later diff.
    md_env: dict[str, Any] = {}
    parser.parse("\n\n".join(part.markdown for part in example.prose), md_env)
    renderer: Any = parser.renderer
    renderer.setup_render(
        {**parser.options, "document": document, "current_node": parent}, {"references": md_env.get("references", {})}
    )
    count = len(parent)
    with contained(parent, document, prose, project.roots):
        renderer.nested_render_text(_prepared(prose.markdown, scope), prose.location.line - 1)
    # So that Sphinx's own warnings name the example.
    for node in (node for child in parent[count:] for node in child.findall(nodes.Element)):
        node.source = str(prose.location.path)
    _replace_feature_links(parent)


def _prepared(markdown: str, scope: str) -> str:
    """With HTML links as Markdown, which every builder understands, and footnotes apart from the page's."""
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
