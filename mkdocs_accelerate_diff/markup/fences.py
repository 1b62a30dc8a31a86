"""A Markdown text as a document of its fenced blocks, at any depth of lists, quotes, admonitions and directives."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock, fence

from ..languages import ALIASES
from ..model import Block, Document, Location
from .code_directives import holds_code, includes_a_file, language_of, opens_with_an_import
from .page_rules import colon_fence, indented_code, mdx_comment, text_at
from .rest import rest_blocks

UNCLOSED = "This fence is never closed. End it with the marks that open it."
NOWHERE = Location(Path())
_MAX_NESTING = 10
_MARKS_OF_CODE = ("```", "~~~")
_MARKS_OF_OTHER_CODE = (":::", ">>> ", "In [", "import ")
_ATTRIBUTES = re.compile(r"\{(?:[^{}]*\s)?\.[\w+#-][^{}]*\}")
_CLASS = re.compile(r"""\"[^"]*"|'[^']*'|(?<![^\s{])\.([\w+#-]+)""")
_SHOWS_FENCES = ("markdown", "md", "mdx", "myst")
_MYST_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_LANGUAGE = re.compile(r"\{?\s*\.?([\w+#-]*)(?![\w+#-]*=)\}?(.*)")
_CODE_SPAN = re.compile(r"(?<![`\\])(`++)(?:(?!\n[ \t]*\n).){1,2000}?(?<!`)\1(?!`)|<!--.*?(?:-->|\Z)", re.DOTALL)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's fence rule, changed to open at any indentation, as in an admonition.

    Marks that are four or more columns deeper than the opening ones do not close it.
    """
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


def _page_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`_fence`, but one that was left open ends where the next opens, though Markdown takes that for its content."""
    if not _fence(state, start, end, silent):
        return False
    if silent:
        return True
    token = state.tokens[-1]
    if token.info.strip().lower().startswith(_SHOWS_FENCES):
        return True
    opening = re.compile(rf"{token.markup} ?[\w{{][^`~]*")
    for at in range(start + 1, state.line):
        if state.sCount[at] == state.sCount[start] and opening.fullmatch(text_at(state, at)):
            token.map, token.content = [start, at], state.getLines(start + 1, at, state.sCount[start], True)
            state.line = at
            break
    return True


def _is_closed(state: StateBlock, start: int) -> bool:
    return state.line - start > state.tokens[-1].content.count("\n") + 1


def _prose(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skips one line of prose, or a whole HTML comment. The paragraph rule would swallow an indented fence below it."""
    last = start
    if state.src.startswith("<!--", state.bMarks[start] + state.tShift[start]):
        while last < end - 1 and "-->" not in state.src[state.bMarks[last] : state.eMarks[last]]:
            last += 1
    state.line = last + 1
    return True


def _parser(fence_rule: RuleFuncBlockType, *more: RuleFuncBlockType) -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": 100}).enable(["fence", "blockquote", "list"])
    parser.disable(["inline", "text_join"])
    parser.block.ruler.at("fence", fence_rule, {"alt": ["blockquote", "list"]})
    parser.block.ruler.at("paragraph", _prose)
    for rule in more:
        parser.block.ruler.before("blockquote", rule.__name__, rule)
    return parser


_PARSER = _parser(_fence)
_PAGE_PARSER = _parser(_page_fence, colon_fence, indented_code, mdx_comment)
_DOCSTRING_PARSER = _parser(_page_fence)


def markdown_document(text: str, start: Location = NOWHERE) -> Document:
    """A Markdown text with only its fences as blocks, closed as in CommonMark."""
    return _document(text, start, _PARSER)


def page_document(text: str, start: Location) -> Document:
    """A page with its fences, MyST colon fences, `{eval-rst}` and indented code as blocks. MDX comments are skipped."""
    return _document(text, start, _PAGE_PARSER)


def docstring_document(text: str, start: Location) -> Document:
    """A docstring with only its fences as blocks, since its sessions are read as reStructuredText."""
    return _document(text, start, _DOCSTRING_PARSER)


def _document(text: str, start: Location, parser: MarkdownIt) -> Document:
    lines = tuple(text.removesuffix("\n").split("\n")) if text else ()
    return Document(start, lines, tuple(_blocks(lines, start, 0, parser)))


def _blocks(lines: Sequence[str], start: Location, depth: int, parser: MarkdownIt) -> Iterator[Block]:
    text, is_page = "\n".join([*lines, ""]), parser is _PAGE_PARSER
    may_hold_code = any(mark in text for mark in _MARKS_OF_CODE + _MARKS_OF_OTHER_CODE * is_page)
    for token in parser.parse(text) if may_hold_code else ():
        if token.type not in ("fence", "code_block") or not token.map:
            continue
        first, end = token.map
        body, info = tuple(token.content.split("\n")[:-1]), token.info.strip()
        if token.type == "code_block":
            yield Block("", "", body, start.below(first - 1), closed=False)
            continue
        margin, is_closed = lines[first].index(token.markup), end - first > len(body) + 1
        block = _with_info_string(
            Block("", "", body, start.below(first), margin, is_closed, marks=token.markup), info, is_page
        )
        if info == "{eval-rst}" and is_page:
            yield from rest_blocks(body, start.below(first + 1))
        elif block is None and depth < _MAX_NESTING:
            yield from _blocks(body, start.below(first + 1), depth + 1, parser)
        else:
            yield block or Block("", "", body, start.below(first), margin, is_closed)


def _with_info_string(block: Block, info: str, is_page: bool) -> Block | None:
    """The block with the language and options of its info string. None for a MyST directive that holds Markdown.

    Quarto's `{python}` is code.
    """
    if directive := _MYST_DIRECTIVE.fullmatch(info):
        name, argument = directive[1].lower(), directive[2]
        if includes_a_file(name, argument):
            return block._replace(directive=name, options=argument)
        if holds_code(name):
            block = block._replace(directive=name)
            info = argument if language_of(name, argument) in argument.lower() else "python"
        elif name not in ALIASES and not name.startswith(("code", "literal", "eval", "raw", "math")):
            code = [text for text in block.body if not text.startswith(":")]
            return block._replace(directive=name) if is_page and opens_with_an_import(code) else None
    if _ATTRIBUTES.fullmatch(info) and not re.match(r"\{\s*\w[\w+#-]*[\s,]", info):
        classes = [found for found in _CLASS.finditer(info) if found[1]]
        if stated := next((found for found in classes if found[1].lower() in ALIASES), None):
            options = info[1 : stated.start()] + info[stated.end() : -1]
            return block._replace(language=stated[1].lower(), options=options.strip())
    found = _LANGUAGE.fullmatch(info)
    language, options = (found[1].lower(), found[2].strip("{} \t")) if found else ("", info)
    return block._replace(language=language, options=options)


def fence_at(lines: Sequence[str], start: int) -> Block | None:
    """The fence that opens on that line, for a format in which only some of the text is Markdown."""
    size = 16
    while "```" in lines[start] or "~~~" in lines[start]:
        block = next(_blocks(lines[start : start + size], NOWHERE, _MAX_NESTING, _PARSER), None)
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
    """The text with its fences, code spans and comments blanked. Lines and columns keep their places."""
    return _CODE_SPAN.sub(lambda span: re.sub(r"[^\n]", "\0", span[0]), without_fences(markdown))
