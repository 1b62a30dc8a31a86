"""Syntax colours, with word marks and API names laid over them."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, islice
from typing import Any

from pygments.token import Token

from ..diff.words import WordRange
from ..model import ApiName
from .cards import opening_tag
from .lexers import lexer_of
from .text import code_text

Tokens = list[tuple[str, str]]
"""A line as CSS classes with their texts."""

_MAX_LINE = 10_000  # Some lexers take quadratic time over a line.
_PYTHON_STRING = "|".join(
    rf"{quote * 3}(?:\\.|[^\\])*?{quote * 3}|(?!{quote * 3}){quote}(?:\\.|[^\\\n{quote}])*+{quote}" for quote in "'\""
)
# In Python, only a string or a backslash carries over to the next line. A string left open takes all the rest.
_PYTHON_PIECE = re.compile(rf"""(?:[^#'"\\\n]++|\#[^\n]*+|\\.|{_PYTHON_STRING})*+\n|.+""", re.DOTALL)
_SEPARATE_PYTHON_LINES = re.compile(
    r"""(?:[^#'"\\]++|\#.*+|(?!'{3})'(?:\\.|[^\\\n'])*+'|(?!"{3})"(?:\\.|[^\\\n"])*+")*+"""
)
_CLASSES = {
    Token.Keyword: "k",
    Token.Operator.Word: "k",
    Token.Keyword.Constant: "m",
    Token.Literal: "s",
    Token.Literal.Number: "m",
    Token.Literal.String.Interpol: "m",
    Token.Literal.String.Escape: "m",
    Token.Comment: "c",
    Token.Comment.Preproc: "k",
    Token.Generic.Prompt: "c",
    Token.Generic.Heading: "nt",
    Token.Generic.Subheading: "nt",
    Token.Name.Function: "nf",
    Token.Name.Class: "nf",
    Token.Name.Decorator: "nf",
    Token.Name.Builtin: "nb",
    Token.Name.Exception: "nb",
    Token.Name.Variable: "nb",
    Token.Name.Constant: "m",
    Token.Name.Attribute: "m",
    Token.Name.Tag: "nt",
}


@cache
def _class_of(token: Any) -> str:
    return _CLASSES.get(token) or (_class_of(token.parent) if token.parent else "")


def coloured(texts: Sequence[str], language: str) -> Iterator[Tokens]:
    """Line by line and on demand, but lexed as one text, so that a long string keeps its colour."""
    code = "".join([text + "\n" if len(text) <= _MAX_LINE else "\n" for text in texts])
    lexed = _lex_python(code) if language == "python" else _lex(code, language)
    for text in texts:
        tokens = next(lexed, [])
        # A few lexers alter what they are given.
        yield tokens if "".join([part for _, part in tokens]) == text else [("", text)]


def coloured_among(texts: Sequence[str], is_wanted: Sequence[bool], language: str) -> Iterator[Tokens]:
    """The wanted lines only. The others are lexed too, unless none of them can bear on the next."""
    if language == "python" and _SEPARATE_PYTHON_LINES.fullmatch("\n".join(texts)):
        return coloured(list(compress(texts, is_wanted)), language)
    return compress(coloured(texts, language), is_wanted)


def _lex_python(code: str) -> Iterator[Tokens]:
    for piece in _PYTHON_PIECE.finditer(code):
        yield from _lex_piece(piece[0])


@lru_cache(maxsize=5000)
def _lex_piece(code: str) -> tuple[Tokens, ...]:
    """Most lines come again: on a diff's other side, in the next step, or in another example on the same base."""
    # Past the last line, Pygments would try each of its rules once more.
    return tuple(islice(_lex(code, "python"), code.count("\n")))


def _lex(code: str, language: str) -> Iterator[Tokens]:
    line: Tokens = []
    style, run = "", ""
    for _, token, text in lexer_of(language).get_tokens_unprocessed(code):
        if (next_style := _class_of(token)) != style:
            if run:
                line.append((style, run))
            style, run = next_style, ""
        if "\n" in text:
            *ended, text = text.split("\n")
            for part in ended:
                yield [*line, (style, run + part)] if run or part else line
                line, run = [], ""
        run += text


def line_html(tokens: Tokens, marks: Sequence[WordRange] = (), names: Sequence[ApiName] = (), start: int = 0) -> str:
    """The line from column `start` on."""
    if not (marks or names or start):
        return _spans(tokens)
    html = []
    for first, last in marks:
        html += [_named(tokens, names, start, first), "<mark>", _named(tokens, names, first, last), "</mark>"]
        start = last
    return "".join(html) + _named(tokens, names, start, sys.maxsize)


def _named(tokens: Tokens, names: Sequence[ApiName], start: int, end: int) -> str:
    html = ""
    for name in names:
        first, last = max(name.start, start), min(name.end, end)
        if first < last:
            html += _spans(_between(tokens, start, first))
            html += f"{opening_tag(name.card)}{_spans(_between(tokens, first, last))}</a>"
            start = last
    return html + _spans(_between(tokens, start, end))


def _between(tokens: Tokens, start: int, end: int) -> Tokens:
    kept, column = [], 0
    for style, text in tokens:
        if column >= end:
            break
        if part := text[max(start - column, 0) : end - column]:
            kept.append((style, part))
        column += len(text)
    return kept


def _spans(tokens: Tokens) -> str:
    return "".join(
        [f'<span class="{style}">{code_text(text)}</span>' if style else code_text(text) for style, text in tokens]
    )
