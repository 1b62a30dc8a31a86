"""Code with its strings and comments blanked, so that plain patterns see only its structure."""

import re
from collections.abc import Sequence
from functools import lru_cache

_STRING = r"""\"\"\"(?:\\.|[^\\])*?\"\"\"|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*+"|'(?:\\.|[^\\'\n])*+'"""
_LITERAL = re.compile(rf"\#[^\n]*|{_STRING}", re.DOTALL)
# A regular expression between slashes may hold a lone quote.
_SLASHED = r"(?:(?<=[(=,!&|?])|(?<=[=,:&|?>] ))/(?![/*> ])(?:\\.|\[(?:\\.|[^\]\\\n]){0,99}+\]|[^/\\\n\[]){1,200}+/"
# Elsewhere `#` may be code, as in `#fff` and `#[test]`, and so may `//` and `/*`, as in addresses and paths.
_OTHER_LITERAL = re.compile(
    rf"(?<!\S)(?:\#(?!\S)|//)[^\n]*|(?<![\w/*.])/\*(?:.*?\*/|.*)|`(?:\\.|[^\\`])*+`|{_STRING}|{_SLASHED}", re.DOTALL
)
_SHORT_STRING = re.compile(r"""\"{3}|'{3}|(?:(?<!\w)|(?<=\b[rfb]))(["'])(?:\\.|(?!\1)[^\\])++\1(?!\1)""")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
IN_STRING = "\0"
"""Fills a string, and starts each of its further lines."""


def mask(lines: Sequence[str], language: str = "python") -> list[str]:
    """Each line without its comment and with its strings filled in. Columns keep their places."""
    literal = _LITERAL if language in ("python", "yaml", "toml") else _OTHER_LITERAL
    return [line.rstrip() for line in literal.sub(_blank, "\n".join(lines)).split("\n")] if lines else []


def with_double_quotes(texts: Sequence[str]) -> Sequence[str]:
    """Rewrites Python so that three double quotes bound each long string, and stand nowhere else."""
    texts = [_SHORT_STRING.sub(_without_quotes, text) if '"""' in text or "'''" in text else text for text in texts]
    return texts if any('"""' in text for text in texts) else [text.replace("'''", '"""') for text in texts]


def _without_quotes(found: re.Match[str]) -> str:
    return found[0] if not found[1] else found[1] + "_" * (len(found[0]) - 2) + found[1]


def _blank(found: re.Match[str]) -> str:
    literal = found[0]
    if literal[0] in "#/":
        if literal.startswith(("#", "//")):
            return ""
        if literal.startswith("/*"):
            return "\n".join(" " * len(line) for line in literal.split("\n"))
    if "\n" not in literal:
        return f'"{IN_STRING * (len(literal) - 2)}"'
    first, *rest = literal.split("\n")
    filled = "\n".join(['"' + IN_STRING * (len(first) - 1), *(IN_STRING * max(len(line), 2) for line in rest)])
    return filled[:-1] + '"'


def bracket_balance(masked: str) -> int:
    return sum(map(masked.count, "([{")) - sum(map(masked.count, ")]}"))


def unmatched_brackets(masked: Sequence[str]) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
    """The closers that nothing opens and the openers that nothing closes, each with its line's index."""
    closers: list[tuple[int, str]] = []
    openers: list[tuple[int, str]] = []
    for index, line in enumerate(masked):
        for bracket in re.findall(r"[()\[\]{}]", line):
            if bracket in CLOSERS:
                openers.append((index, bracket))
            elif openers:
                openers.pop()
            else:
                closers.append((index, bracket))
    return closers, openers


@lru_cache(maxsize=2000)
def depth_of(text: str) -> int:
    """The width of a line's indentation, counting a tab as four."""
    width = len(text) - len(text.lstrip(" \t"))
    return width + 3 * text.count("\t", 0, width)
