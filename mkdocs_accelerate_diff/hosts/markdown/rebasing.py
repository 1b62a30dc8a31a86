"""Making an explanation's relative links work from the page that shows it."""

import html
import re
from pathlib import Path
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import AMP_SUBSTITUTE, HTML_PLACEHOLDER_RE, STX

from ...markup.prose import HTML_LINK
from ...model import Example
from .page import CurrentPage


def rebase_links(md: Markdown, page: CurrentPage, root: Element, example: Example, folder: Path) -> None:
    """`folder` is where the links were written."""

    def in_raw_html(found: re.Match[str]) -> str:
        written = html.unescape(found[2])
        href = _rebased(written, page, example, folder)
        return found[0] if href == written else found[1] + html.escape(page.to_url(href) if href else "#")

    for element in root.iter():
        for attribute in ("href", "src"):
            written = element.get(attribute)
            # Markdown hides an email address behind placeholders.
            if written is None or AMP_SUBSTITUTE in written or written.startswith("https://"):
                continue
            if href := _rebased(written, page, example, folder):
                element.set(attribute, href)
                if href.startswith("data:") and element.tag == "a" and href != written:
                    element.set("download", written.rpartition("/")[2])
            else:
                del element.attrib[attribute]
                element.tag, element.text = "span", element.text or element.get("alt")
        text = (element.text or "") + (element.tail or "" if element is not root else "")
        for number in HTML_PLACEHOLDER_RE.findall(text) if STX in text else ():
            raw = md.htmlStash.rawHtmlBlocks[int(number)]
            if isinstance(raw, str):
                md.htmlStash.rawHtmlBlocks[int(number)] = HTML_LINK.sub(in_raw_html, raw)


def _rebased(written: str, page: CurrentPage, example: Example, folder: Path) -> str | None:
    """None for a link that cannot be followed."""
    unescaped = re.sub(r"\x02(\d+)\x03", lambda escaped: chr(int(escaped[1])), written)
    destination = page.project.destination(example, unescaped, folder)
    if not destination:
        return written or "#"
    path, suffix, feature = destination
    if feature:
        return page.feature_href(feature)
    if not path:
        return None
    href = page.href(path)
    return href if href.startswith("data:") else href + suffix
