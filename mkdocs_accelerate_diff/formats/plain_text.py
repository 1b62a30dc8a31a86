"""Commit messages and docstrings as explanations. They were not written for a web page, so their text stays text."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from ..languages import ALIASES
from ..markup.fences import markdown_document, without_code

_KEPT = re.compile(
    r"(?<!`)(`++)(?:(?!\n\n).){1,2000}?(?<!`)\1(?!`)|<https?://[^\s<>`]+>|\[[\w ,.'-]+\]\(https?://[^\s()<>`]+\)"
    r"|(?<![^\s(])(?P<address>https?://[\w./:?=&#%~+@-]*[\w/])(?=[.,;:!?)]*(?:\s|$))"
    r"|(?<![\w`]):(?:py:)?[a-z]+:`(?:~(?:\w+\.)*)?(?P<role>[^`<\n]*[^`<\s])(?: <[^`>]*>)?`",
    re.S,
)
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}\.) +")
_LABEL = re.compile(r"\s*[A-Z][\w&]*(?: [\w&]+){0,2}:(?=\s|$)")
_SENTENCE = re.compile(r"[A-Z][a-z]*(?: [^\s=;{}<>|$]+)+[.:]")
_ACTIVE = re.compile(r"(?=[\0-\x7f])[^\w\s,.'/?]|(?<![^\W_])_|_(?![^\W_])")
_MARKUP = re.compile(r"<(?!https?://[^\s<>]+>|[\w.+-]+@[\w.-]+>)|\{")


def without_markup(markdown: str) -> str:
    """Escapes the HTML and attribute lists in Markdown, so that `List<Item>` reads as it was typed."""
    is_code = re.compile(r"(?m)(?:\A|^\n)(?:(?: {4}|\t).*\n?)+")
    visible = without_code(markdown.replace("<!--", "<!__"))
    if not re.search(r"(?m)^\s*(?:[-*+]|\d+\.|!!!|\?\?\?|===) ", visible):
        visible = is_code.sub(lambda code: " " * len(code[0]), visible)
    for found in reversed(list(_MARKUP.finditer(visible))):
        markdown = f"{markdown[: found.start()]}{_reference(found)}{markdown[found.end() :]}"
    return markdown


def as_markdown(text: str) -> str:
    """Converts plain text to Markdown. Only paragraphs, lists, code and full links are kept as markup.

    reST's roles and literal blocks become code.
    """
    document = markdown_document(text)
    parts, end = [], 0
    for block in document.blocks:
        span = document.span_of(block)
        parts += [*_paragraphs(document.lines[end : span.start]), _fenced("\n".join(block.body), block.language)]
        end = span.stop
    return "\n\n".join([*parts, *_paragraphs(document.lines[end:])])


def _paragraphs(lines: tuple[str, ...]) -> Iterator[str]:
    blocks = [list(group) for is_text, group in groupby(lines, lambda line: bool(line.strip())) if is_text]
    is_literal = False
    for is_code, group in groupby(blocks, _is_code):
        run = list(group)
        if is_code and (is_literal or not all(map(_is_sentences, run))):
            yield _fenced(textwrap.dedent("\n\n".join(map("\n".join, run))), "")
        else:
            yield from (item for block in run for item in _items(block))
        is_literal = run[-1][-1].rstrip().endswith("::")


def _is_code(block: list[str]) -> bool:
    return block[0].lstrip().startswith(">>> ") or (block[0].startswith(("  ", "\t")) and not _ITEM.match(block[0]))


def _is_sentences(block: list[str]) -> bool:
    """Whether an indented block is prose, as under a docstring's heading."""
    return bool(_SENTENCE.fullmatch(" ".join(line.strip() for line in block)))


def _opens_section(line: str, above: str) -> bool:
    """Whether the line is a label such as `Usage:`, or starts with one where no sentence runs on into it."""
    label = _LABEL.match(line)
    is_heading = bool(label) and len(line.split()) == 1
    return is_heading or bool(label and above.rstrip().endswith((".", ":", "`", ")")))


def _items(block: list[str]) -> Iterator[str]:
    """The paragraph that opens the block, and each of its sections and list items."""
    starts = [
        at for at, line in enumerate(block) if at == 0 or _ITEM.match(line) or _opens_section(line, block[at - 1])
    ]
    for start, end in zip(starts, [*starts[1:], len(block)], strict=True):
        item = _ITEM.match(block[start])
        words = re.sub(r"::\Z", ":", "\n".join(line.strip() for line in block[start:end]))
        marker = item[0].strip() + " " if item else ""
        yield marker + _escaped(words.removeprefix(marker.strip()).lstrip())


def _escaped(text: str) -> str:
    pieces, end = [], 0
    for kept in _KEPT.finditer(text):
        pieces += [_ACTIVE.sub(_reference, text[end : kept.start()]), _as_markup(kept)]
        end = kept.end()
    return "".join([*pieces, _ACTIVE.sub(_reference, text[end:])])


def _as_markup(kept: re.Match[str]) -> str:
    if address := kept["address"]:
        return f"[{_ACTIVE.sub(_reference, address)}]({address})"
    # On one line, so that nothing in a code span can open a block.
    return f"`{kept['role']}`" if kept["role"] else kept[0].replace("\n", " ")


def _reference(mark: re.Match[str]) -> str:
    return f"&#{ord(mark[0])};"


def _fenced(code: str, language: str) -> str:
    marks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{marks}{language if language in ALIASES else ''}\n{code}\n{marks}"
