"""Pygments' lexers, with shortcuts in Python's, since lexing is the largest part of a build."""

import builtins
import keyword
from functools import cache
from typing import Any, ClassVar

from pygments.lexer import Lexer, combined, include, inherit
from pygments.lexers import get_lexer_by_name
from pygments.lexers.python import PythonLexer
from pygments.regexopt import regex_opt
from pygments.token import Comment, Keyword, Number, Operator, String, Text

# Pygments may know a newer Python than the one that runs.
_WORDS = {*keyword.kwlist, *dir(builtins), "match", "case", "lazy", "self", "cls", "sentinel", "frozendict"}
_MAY_BE_COLOURED = regex_opt(sorted(_WORDS), suffix=r"\b") + r"|__|[A-Z]\w*(?:Error|Warning|Group)\b"
_PLAIN_NAME = rf"""(?!{_MAY_BE_COLOURED})[A-Za-z_]\w*+(?!["'])"""
# Pygments lists every letter that a name may have, which is slow to compile. Any beyond ASCII will do for a colour.
_NAME = r"[^\0-@\[-^`{-\x7f][^\0-/:-@\[-^`{-\x7f]*"


def _with_short_names(state: str) -> list[Any]:
    rules = PythonLexer.tokens[state]
    return [(x[0].replace(PythonLexer.uni_name, _NAME), *x[1:]) if isinstance(x, tuple) else x for x in rules]


class _PythonLexer(PythonLexer):
    """Pygments tries dozens of rules on each token. The commonest come first here, and a plain run is one step."""

    tokens: ClassVar[Any] = {
        "root": [
            (rf"(?: *+(?:{_PLAIN_NAME}|[-+*/%=<>&|^~,:;()\[\]{{}}]|\.(?!\d)))++ *+\n?|(?<=.) +", Text),
            (r"\d+(?:\.\d+)?(?![\w.])", Number),
            (r"""'[^'\\%{\n]+'|"[^"\\%{\n]+\"""", String),
            (r"(?:in|is|and|or|not)\b", Operator.Word),
            (r"(?:for|if|elif|else|return|with|as|while|try|except)\b", Keyword),
            (r"(?:True|False|None)\b", Keyword.Constant),
            # The rules for docstrings and soft keywords take in the line's indentation.
            (r"""\n| +(?!\s|[A-Za-z]{0,2}["']|match|case|lazy)""", Text),
            (r"#[^!\n].*", Comment),
            (r'f"(?!"")', String, combined("fstringescape", "dqf")),
            include("builtins"),
            inherit,
        ],
        "expr-inside-fstring": [(_PLAIN_NAME, Text), inherit],
        **{state: _with_short_names(state) for state in ("name", "funcname", "classname", "import", "fromimport")},
    }


@cache
def lexer_of(language: str) -> Lexer:
    return _PythonLexer(stripnl=False) if language == "python" else get_lexer_by_name(language, stripnl=False)
