"""Links and ids under the singlehtml builder, which joins all documents into one page.

Our ids are unique only within a document, and Sphinx writes a link into another one as `#document-guide#id`, which no
browser follows.
"""

import html
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote, unquote

from docutils import nodes
from sphinx import addnodes

from ...render.anchors import claim
from ...render.text import html_text

Documents = dict[str, list[nodes.Element]]
"""The elements of each document on a page, by its name. The root document is first."""

_OUR_PREFIX, _SPHINX_PREFIX = "adiff-document:", "#document-"
_TAG = re.compile(r'<\w+(?: [^<>]*?)? (?:id|href)="[^<>]*>')
_ATTRIBUTE = re.compile(r' (id|href)="([^"]*)"')


def documents_in(doctree: nodes.document, root: str) -> Documents:
    documents: Documents = {}

    def walk(element: nodes.Element, docname: str) -> None:
        docname = element["docname"] if isinstance(element, addnodes.start_of_file) else docname
        documents.setdefault(docname, []).append(element)
        for child in element.children:
            if isinstance(child, nodes.Element):
                walk(child, docname)

    walk(doctree, root)
    return documents


def document_url(docname: str) -> str:
    """Stands for a document until `join_documents` has run. Unlike Sphinx's own URL, it can take a fragment."""
    return _OUR_PREFIX + quote(docname)


def join_documents(documents: Documents) -> None:
    """Renames each id of ours that the page already has, and points our links at the ids as they then are."""
    ours = {docname: _our_elements(elements) for docname, elements in documents.items()}
    own = {element for elements in ours.values() for element in elements}
    theirs = (element for elements in documents.values() for element in elements if element not in own)
    taken = {anchor for element in theirs for anchor in element["ids"]}
    new_ids = {
        docname: {anchor: claim(anchor, taken) for element in elements for anchor in _ids_of(element)}
        for docname, elements in ours.items()
    }
    for docname, elements in ours.items():
        for element in elements:
            _rewrite(element, docname, new_ids)


def is_on_page(url: str, documents: Documents) -> bool:
    """False for a link into a document that no toctree lists, which the page leaves out."""
    return not url.startswith(_SPHINX_PREFIX) or _split(url, "")[0] in documents


def _our_elements(elements: list[nodes.Element]) -> list[nodes.Element]:
    """Our boxes with all that they hold, and the footnotes of explanations, which MyST moves out of them."""
    found: dict[nodes.Element, None] = {}
    for element in elements:
        is_our_footnote = isinstance(element, nodes.footnote) and any(one.startswith("adiff") for one in element["ids"])
        if element not in found and ("html" in element.attributes or is_our_footnote):
            found |= dict.fromkeys(element.findall(nodes.Element))
    return list(found)


def _ids_of(element: nodes.Element) -> Iterator[str]:
    yield from element["ids"]
    if anchor := element.attributes.get("html", {}).get("id"):
        yield anchor
    for tag in _TAG.findall(element.get("markup", "")):
        yield from (html.unescape(value) for key, value in _ATTRIBUTE.findall(tag) if key == "id")


def _rewrite(element: nodes.Element, docname: str, new_ids: dict[str, dict[str, str]]) -> None:
    def renamed(anchor: str) -> str:
        return new_ids[docname].get(anchor, anchor)

    def rewritten(attribute: re.Match[str]) -> str:
        key, old = attribute[1], html.unescape(attribute[2])
        new = renamed(old) if key == "id" else _url_on_page(old, docname, new_ids)
        return attribute[0] if new == old else f' {key}="{html_text(new)}"'

    for key in element.attributes.keys() & {"ids", "backrefs"}:
        element[key] = [renamed(anchor) for anchor in element[key]]
    if "refid" in element.attributes:
        element["refid"] = renamed(element["refid"])
    if "refuri" in element.attributes:
        element["refuri"] = _url_on_page(element["refuri"], docname, new_ids)
    if "id" in element.get("html", {}):
        element["html"] = element["html"] | {"id": renamed(element["html"]["id"])}
    if "markup" in element.attributes:
        rewrite_tag = partial(_ATTRIBUTE.sub, rewritten)
        element["markup"] = _TAG.sub(lambda tag: rewrite_tag(tag[0]), element["markup"])


def _url_on_page(url: str, docname: str, new_ids: dict[str, dict[str, str]]) -> str:
    if not url.startswith(("#", _OUR_PREFIX)):
        return url
    target, anchor = _split(url, docname)
    if anchor:
        return f"#{new_ids.get(target, {}).get(anchor, anchor)}"
    # The root document is the top of the page, and has no id.
    is_root = target == next(iter(new_ids))
    return "#" if is_root else _SPHINX_PREFIX + target


def _split(url: str, docname: str) -> tuple[str, str]:
    """The document and the id that a link in `docname` names."""
    for prefix in (_OUR_PREFIX, _SPHINX_PREFIX):
        if url.startswith(prefix):
            target, _, anchor = url.removeprefix(prefix).partition("#")
            return unquote(target), anchor
    return docname, url.removeprefix("#")
