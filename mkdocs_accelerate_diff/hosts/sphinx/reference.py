"""Cards, and their links to the Python domain and to intersphinx's inventories."""

from collections.abc import Iterable
from functools import partial

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.ext import intersphinx

from ...model import Card
from ...render.cards import PageCards


def add_cards(app: Sphinx, diffs: Iterable[nodes.Element], docname: str) -> None:
    """Each of `diffs` has `markup`, and perhaps `cards`."""
    page = PageCards(partial(_url, app, docname))
    for node in diffs:
        node["markup"] = page.finisher(node.get("cards", ()))(node["markup"])


def _url(app: Sphinx, docname: str, card: Card) -> str | None:
    env, text = app.env, nodes.literal()
    wanted = [
        addnodes.pending_xref(refdomain="py", reftype="obj", reftarget=name, refdoc=docname) for name in card.names
    ]
    domain = env.get_domain("py")
    links = [domain.resolve_xref(env, docname, app.builder, "obj", node["reftarget"], node, text) for node in wanted]
    if not any(links) and "sphinx.ext.intersphinx" in app.extensions:
        links = [intersphinx.missing_reference(app, env, node, text) for node in wanted]
    link = next(filter(None, links), None)
    return str(link.get("refuri") or f"#{link['refid']}") if link else None
