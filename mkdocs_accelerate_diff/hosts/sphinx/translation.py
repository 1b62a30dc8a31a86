"""Translating explanations from the project's `.po` files.

Sphinx would read each translation in the markup of the page, and its links from the page's folder. An explanation is
Markdown wherever it is shown, so we render its translation ourselves, and have Sphinx pass over it.
"""

import gettext
from collections.abc import Iterable
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .internals import MystRenderer, catalog_name, message_id, without_noqa


def translate(parts: Iterable[nodes.Element], document: nodes.document, renderer: MystRenderer) -> None:
    """Replaces the content of each paragraph, heading or cell among `parts` that the page's catalog translates."""
    catalogs = _catalogs(document.settings.env)
    for part in parts if catalogs else ():
        if not isinstance(part, nodes.TextElement) or isinstance(part, nodes.FixedTextElement | nodes.Inline):
            continue
        message = message_id(part)
        translations = (without_noqa(catalog.gettext(message)) for catalog in catalogs if message)
        if translation := next((text for text in translations if text and text != message), None):
            _forget_footnote_marks(part, document)
            part.clear()
            renderer.render(translation, part, part.line or 1, inline=True)
            part["translated"], part["translatable"] = True, False


def offer_to_translators(app: Sphinx, doctree: nodes.document) -> None:
    """Once Sphinx has translated the rest of the page, lets the gettext builder extract our paragraphs again."""
    for part in doctree.findall(nodes.TextElement):
        if part.get("translated") and part.get("translatable") is False:
            del part["translatable"]


def _catalogs(env: BuildEnvironment) -> list[gettext.GNUTranslations]:
    name, languages = catalog_name(env.docname, env.config), [env.config.language]
    found = (
        gettext.translation(name, Path(env.srcdir, folder), languages, fallback=True)
        for folder in env.config.locale_dirs
    )
    return [catalog for catalog in found if isinstance(catalog, gettext.GNUTranslations)]


def _forget_footnote_marks(part: nodes.Element, document: nodes.document) -> None:
    """Otherwise a footnote would link back to a mark that is gone."""
    for mark in part.findall(nodes.footnote_reference):
        for marks in (document.autofootnote_refs, document.footnote_refs[mark["refname"]]):
            marks[:] = [other for other in marks if other is not mark]
