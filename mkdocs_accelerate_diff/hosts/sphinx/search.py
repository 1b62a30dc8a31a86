"""Making each feature a search result of its own.

Sphinx's search knows which page holds a word, but not where. So each feature is indexed as a page: a small one that
holds its text, for the result's excerpt, and sends the reader on to the index.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from docutils.utils import new_document
from sphinx.application import Sphinx

from ...render.text import templates
from .features import features_in
from .internals import SearchIndex
from .state import usage_of

_FOLDER = "_features"


def hide_indexes_from_search(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Keeps features' words from also finding the index page, which would open at its first feature."""
    for feature in features_in(doctree) if SearchIndex.exists(app) and _has_features(app, docname) else ():
        feature["classes"].append("no-search")


def _has_features(app: Sphinx, docname: str) -> bool:
    use = usage_of(app.env).pages.get(docname)
    return bool(use and use.features)


def add_features_to_search(app: Sphinx) -> tuple[()]:
    """Writes and indexes the small pages. Every build sends `html-collect-pages` before it saves the search index."""
    builder: Any = app.builder
    if not SearchIndex.exists(app):
        return ()
    index = SearchIndex(app)
    for docname, feature in _searched(app):
        heading, name = feature[0], feature["html"]["data-name"]
        anchor, title = heading["html"]["id"], heading.astext()
        # The prefix keeps a feature named `index` from standing for its folder.
        page = f"{_FOLDER}/{docname}/to-{anchor.replace('/', '--')}"
        text = " ".join(part.astext() for part in feature[1:])
        document = new_document(name)
        document += nodes.section("", nodes.title(text=title), nodes.paragraph(text=f"{name} {text}"))
        index.add(page, title, document)
        url = f"{builder.get_relative_uri(page, docname)}#{quote(anchor)}"
        path = Path(builder.get_outfilename(page))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(templates.get_template("forward.html").render(title=title, text=text, url=url), "utf-8")
    return ()


def _searched(app: Sphinx) -> Iterator[tuple[str, Any]]:
    """Each feature once, with the name of the largest index page that shows it."""
    pages = usage_of(app.env).pages
    seen: set[str] = set()
    for docname in sorted(pages, key=lambda docname: (-len(pages[docname].features), docname)):
        is_searched = not {"no-search", "nosearch"} & app.env.metadata.get(docname, {}).keys()
        if is_searched and pages[docname].features.keys() - seen:
            for feature in features_in(app.env.get_doctree(docname)):
                if (name := feature["html"]["data-name"]) not in seen:
                    seen.add(name)
                    yield docname, feature
