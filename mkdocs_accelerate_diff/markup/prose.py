"""What we need to know of an explanation's Markdown: its first sentence and its links."""

import html
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from ..model import Link, Location, Prose
from .fences import without_code, without_fences

HTML_LINK = re.compile(r"""(<(?:a|img|source|video)\s[^<>]*?\b(?:href|src)\s*=\s*["']?)([^"'<>]*?)(?=["'>])""", re.I)
_LINK = re.compile(
    r"\]\(\s*+(?:<([^<>\n]*)>|((?:[^()\n]|\([^()\n]*\)){0,2000}?)(?:\s++[\"'][^\n]{0,500}?[\"'])?\s*+\))"
    r"|^ {0,3}\[(?!\^)[^\[\]\n]+\]:[ \t]*<?([^\s>]+)",
    re.MULTILINE,
)
_LONGEST_SENTENCE = 2000
_NOT_A_PARAGRAPH = re.compile(r" {4}|\t|#{1,6} |!!!|\?\?\?|===|[-*+>] |\d+\. |\||!\[|<(?!a |b>|em>|code>)|\[[^\]]*\]:")


def prose_of(lines: Sequence[str], start: Location) -> list[Prose]:
    """The lines as a list of one `Prose`, or an empty list if they are blank."""
    first = next((at for at, line in enumerate(lines) if line.strip()), None)
    return [] if first is None else [Prose("\n".join(lines[first:]).rstrip(), start.below(first))]


def first_sentence(parts: Iterable[Prose]) -> str:
    """The first sentence of the first ordinary paragraph, as plain text."""
    for prose in parts:
        for block in re.split(r"(?m)^[ \t]*(?:\n|\Z)", without_fences(prose.markdown)):
            if block.strip() and not _NOT_A_PARAGRAPH.match(block):
                paragraph = " ".join(re.split(r"\n[-*+] ", block[:_LONGEST_SENTENCE])[0].split())
                end = re.search(r"(?<!e\.g)(?<!i\.e)(?<!\bvs)[.!?](?= |$)|[。！？]", without_code(paragraph))
                return _plain(paragraph[: end.end()] if end else paragraph)
    return ""


def says_only(parts: Iterable[Prose], sentence: str) -> bool:
    """Whether the prose has no words but those of a plain sentence."""
    markdown = " ".join(prose.markdown for prose in parts)
    return len(markdown) <= _LONGEST_SENTENCE and _letters(_plain(markdown)) == _letters(sentence)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _plain(markdown: str) -> str:
    spans: list[str] = []

    def set_aside(span: re.Match[str]) -> str:
        spans.append(span[3] or span[2].strip())
        return "\0"

    text = re.sub(r"(`+)(.+?)\1|\\(\W)", set_aside, markdown)
    text = re.sub(r"\[\^[^\]]*\]|</?[a-zA-Z][\w-]*(?: [^<>]*)?>", "", text)
    text = re.sub(r"!?\[([^\[\]]*)\](?:\([^)]*\)|\[[^\]]*\])", r"\1", text)
    text = html.unescape(re.sub(r"(?<!\w)(\*{1,3}|_{1,3})(\S.*?)\1(?!\w)", r"\2", text))
    return re.sub("\0", lambda _: spans.pop(0), text)


def links_in(prose: Prose) -> Iterator[Link]:
    for found, group in _targets(prose.markdown):
        target = html.unescape(found[group]) if found.re is HTML_LINK else found[group]
        yield Link("", target, prose.location.below(prose.markdown.count("\n", 0, found.start())))


def with_links(markdown: str, rebased: Callable[[str], str | None]) -> str:
    """Replaces each link's target with what `rebased` gives. For None, an inline link becomes its bare text."""
    for found, group in reversed(_targets(markdown)):
        (start, end), is_html = found.span(group), found.re is HTML_LINK
        written = html.unescape(found[group]) if is_html else found[group]
        new = rebased(written)
        text = re.search(r"!?\[([^\[\]]*)\Z", markdown[: found.start()]) if found[0].startswith("](") else None
        if new is None and text:
            end = markdown.find(")", found.end() - 1) + 1
            markdown = markdown[: text.start()] + text[1] + markdown[end:]
        elif new != written:
            markdown = markdown[:start] + (html.escape(new) if is_html and new else new or "#") + markdown[end:]
    return markdown


def _targets(markdown: str) -> list[tuple[re.Match[str], int]]:
    """Each link outside code, in order, with the group that holds its target."""
    if not any(mark in markdown for mark in ("](", "]:", "<")):
        return []
    text = without_code(markdown)
    text = re.sub(
        r"(?m)\A(?:(?: {4}|\t).*\n?)+|^(?![-*+ \t!?=]|\d+\.).+\n\n(?:(?: {4}|\t).*\n?)+", _blank_indented_code, text
    )
    found = [(link, link.lastindex or 0) for link in _LINK.finditer(text)] + [(x, 2) for x in HTML_LINK.finditer(text)]
    return sorted(found, key=lambda target: target[0].start())


def _blank_indented_code(paragraph_and_code: re.Match[str]) -> str:
    """Blank the indented code below a paragraph."""
    return re.sub(r"(?m)^(?: {4}|\t).*", lambda line: " " * len(line[0]), paragraph_and_code[0])


def local_target(target: str, folder: Path) -> tuple[Path, str] | None:
    """The file that a relative link names, and the link's `?query#fragment`. None for any other link."""
    found = re.fullmatch(r"(?![a-zA-Z][\w+.-]*:|/)([^?#\0]+)(.*)", target.strip(), re.DOTALL)
    if not found:
        return None
    return Path(os.path.normpath(folder / unquote(found[1]).replace("\0", ""))), found[2]
