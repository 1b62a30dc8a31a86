"""A Markdown text as a document of its fenced blocks, at any depth of lists, quotes, admonitions and directives."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence

from ..languages import ALIASES
from ..model import Block, Document, Location
from .rest import rest_blocks

UNCLOSED = "This fence is never closed. End it with the marks that open it."
NOWHERE = Location(Path())
_MAX_NESTING = 10
_MYST_CODE = ("code", "code-block", "code-cell", "sourcecode")
_MYST_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_LANGUAGE = re.compile(r"\{?\s*\.?([\w+#-]*)(?![\w+#-]*=)\}?(.*)")
_CODE_SPAN = re.compile(r"(?<![`\\])(`++)(?:(?!\n[ \t]*\n).){1,2000}?(?<!`)\1(?!`)|<!--.*?(?:-->|\Z)", re.DOTALL)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence may open at any depth, as in an admonition, but marks that stand deeper than it do not close it."""
    indent, depth = state.blkIndent, state.sCount[start]
    vars(state)["is_code_block"] = lambda line: state.sCount[line] - depth >= 4
    try:
        if not fence(state, start, end, silent):
            return False
        if not silent and indent and not _is_closed(state, start):
            # In a list, authors leave markers outside the item's margin. Its closing line shows that it went on.
            stop, state.blkIndent = state.line, 0
            fence(state, start, end, silent)
            if _is_closed(state, start) and state.sCount[state.line - 1] == depth:
                del state.tokens[-2]
            else:
                del state.tokens[-1]
                state.line = stop
        return True
    finally:
        state.blkIndent = indent
        del vars(state)["is_code_block"]


def _is_closed(state: StateBlock, start: int) -> bool:
    return state.line - start > state.tokens[-1].content.count("\n") + 1


def _prose(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One line at a time, since a paragraph would take in an indented fence below it. A comment goes whole."""
    last = start
    if state.src.startswith("<!--", state.bMarks[start] + state.tShift[start]):
        while last < end - 1 and "-->" not in state.src[state.bMarks[last] : state.eMarks[last]]:
            last += 1
    state.line = last + 1
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": 100}).enable(["fence", "blockquote", "list"])
    parser.disable(["inline", "text_join"])
    parser.block.ruler.at("fence", _fence, {"alt": ["blockquote", "list"]})
    parser.block.ruler.at("paragraph", _prose)
    return parser


_PARSER = _parser()


def markdown_document(text: str, start: Location = NOWHERE, with_rest: bool = False) -> Document:
    """`with_rest` also looks into MyST's `{eval-rst}`."""
    lines = tuple(text.removesuffix("\n").split("\n")) if text else ()
    return Document(start, lines, tuple(_blocks(lines, start, 0, with_rest)))


def _blocks(lines: Sequence[str], start: Location, depth: int, with_rest: bool = False) -> Iterator[Block]:
    text = "\n".join([*lines, ""])
    for token in _PARSER.parse(text) if "```" in text or "~~~" in text else ():
        if token.type == "fence" and token.map:
            first, end = token.map
            body = tuple(token.content.split("\n")[:-1])
            named = _language_and_options(token.info.strip())
            if token.info.strip() == "{eval-rst}" and with_rest:
                yield from rest_blocks(body, start.below(first + 1))
            elif named is None and depth < _MAX_NESTING:
                yield from _blocks(body, start.below(first + 1), depth + 1, with_rest)
            else:
                margin = lines[first].index(token.markup)
                yield Block(*named or ("", ""), body, start.below(first), margin, end - first > len(body) + 1)


def _language_and_options(info: str) -> tuple[str, str] | None:
    """None for a MyST directive that holds Markdown, such as `{note}`. Quarto's `{python}` is code."""
    if directive := _MYST_DIRECTIVE.fullmatch(info):
        name = directive[1].lower()
        if name in _MYST_CODE:
            info = directive[2]
        elif name in ("doctest", "testcode", "testsetup"):
            info = "python"
        elif name not in ALIASES and not name.startswith(("code", "literal", "eval", "raw", "math")):
            return None
    found = _LANGUAGE.fullmatch(info)
    return (found[1].lower(), found[2].strip("{} \t")) if found else ("", info)


def fence_at(lines: Sequence[str], start: int) -> Block | None:
    """The fence that opens on that line, for a format in which only some of the text is Markdown."""
    size = 16
    while "```" in lines[start] or "~~~" in lines[start]:
        block = next(_blocks(lines[start : start + size], NOWHERE, _MAX_NESTING), None)
        if not block or block.location != NOWHERE:
            break
        if block.height < size:
            return block
        size *= 4
    return None


def without_fences(markdown: str) -> str:
    """The text with its fences blanked. Lines and columns keep their places."""
    if "```" not in markdown and "~~~" not in markdown:
        return markdown
    document, lines = markdown_document(markdown), markdown.split("\n")
    for span in map(document.span_of, document.blocks):
        lines[span] = [" " * len(line) for line in lines[span]]
    return "\n".join(lines)


def without_code(markdown: str) -> str:
    """The same, with code spans and comments blanked too."""
    return _CODE_SPAN.sub(lambda span: re.sub(r"[^\n]", "\0", span[0]), without_fences(markdown))
