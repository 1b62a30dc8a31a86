"""Where new lines go in a base when no unchanged line stands beside them."""

import re
from collections.abc import Sequence

from ..syntax.masking import IN_STRING, bracket_balance, mask
from .base import Base
from .scoring.nesting import PROSE

_FIRST_LINE = re.compile(r"#!(?!\[)|#.*coding[:=]|# syntax=|<\?(?:php|xml)|(?i:<!doctype )|@charset ")
# Masked, a docstring and JavaScript's `"use strict"` look alike.
_ABOVE_CODE = re.compile(
    rf'{IN_STRING}|[ru]?"{IN_STRING}*"?;?$|from __future__ |package [\w.]+;?$|#!\[|declare\(|%YAML |---$'
)
_TABLE = re.compile(r"\s*\[\[?[\w\"'][^,]*\]\s*(?:[#;].*)?$")
_STAGE = re.compile(r"(?i:FROM (?:--\S+ )*\S+(?: +AS \S+)?\s*)$")
_SECTIONS = {"toml": _TABLE, "ini": _TABLE, "docker": _STAGE}


def top_of(base: Base, new: Sequence[str], limit: int) -> int:
    """Below what works only at the very top, such as a shebang, a docstring and `from __future__`."""
    if not new or _FIRST_LINE.match(new[0]):
        return 0
    top = next((at for at in range(limit) if not _FIRST_LINE.match(base.lines[at].text)), limit)
    first_code = next(filter(None, mask(new, base.language)), "")
    is_preamble = _ABOVE_CODE.match(first_code) and "__future__" not in first_code
    if not first_code or is_preamble or base.language in PROSE:
        return top
    brackets = 0
    for at, code in enumerate(base.masked[top:limit], top):
        if brackets or _ABOVE_CODE.match(code) or base.lines[at].text.startswith("//!"):
            top, brackets = at + 1, brackets + bracket_balance(code)
        elif code:
            break
    return top


def end_of_block(base: Base, start: int, depth: int, limit: int) -> int:
    """The latest place from `start` on at which a line of this depth is still in the same block."""
    end, is_outside = start, False
    for index in range(start, limit) if start and depth else ():
        if text := base.lines[index].text.strip():
            is_outside = base.depth(index) < depth and not base.in_string(index) and not text.startswith("#endif")
            if not is_outside:
                end = index + 1
            # A comment or a preprocessor's line may stand flush inside a block.
            elif base.is_code(index) and text[0] != "#":
                break
    return end if is_outside else limit


def end_of_section(base: Base, start: int, new: Sequence[str], limit: int) -> int:
    """The same where headings divide the file, unless the new lines open a section of their own."""
    heading = _SECTIONS.get(base.language)
    if not heading or not start or heading.match(next((text for text in new if text[0] not in "#;"), "")):
        return limit
    if heading is _STAGE and not any(heading.match(line.text) for line in base.lines[:start]):
        return limit
    end, brackets = start, 0
    for index in range(start, limit):
        text = base.lines[index].text
        if heading.match(text) and not base.in_string(index) and not brackets:
            return end
        brackets += bracket_balance(base.masked[index])
        end = index + 1 if text.strip()[:1] not in "#;" else end
    return limit
