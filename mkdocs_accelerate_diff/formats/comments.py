"""The words of a comment or docstring, and telling a description from a licence, a pragma or old code."""

import re
import textwrap
from collections.abc import Sequence

from ..syntax import python

_SIGNS = re.compile(r"^\s*(?:#+|//[/!]?|/\*+|\*+(?!/)|--+|%+|;+)|\s*\*+/\s*$|\s#+\s*$")
_RULE_BESIDE_WORDS = re.compile(r"^\s*([-=*~#_])\1{2,}\s|\s([-=*~#_])\2{2,}\s*$")
_CREDIT = re.compile(
    r"\W*(?:(?:Copyright|COPYRIGHT)\b|(?i:copyright:? (?:\(c\)|©|\d{4})|(?:\(c\)|©) ?\d{4}|SPDX-|all rights reserved"
    r"|(?:authors?|licen[sc]e|maintainers?)(?:\(s\))? ?:))"
)
_LICENCE = re.compile(
    r"licen[sc]ed (?:under|to|as)\b|under (?:the|an?) [^.]{0,60}(?:\.\d[^.]{0,20})?licen[sc]e|/licenses\b"
    r"|permission (?:is hereby|to use, copy)|copyright notice|redistributions? (?:and use|of source|in binary)"
    r"|(?:without|any|no|implied) warrant|is free software|general public license|(?-i:LICENSE|COPYING)\b"
    r"|endorse or promote|public domain|^\W*[\w.-]+(?: [\w.-]+)? licen[sc]e\W*$",
    re.IGNORECASE,
)
# Comments that a tool reads.
_PRAGMA = re.compile(
    r"#!|\W*(?:-\*-|noqa\b|eslint|shellcheck |@[\w-]+|\+build |%%|<reference |[a-z][\w.-]*(?::(?!//)|=))|.*8<-"
)


def words_of(comment: Sequence[str]) -> list[str]:
    """Returns each line without its comment signs. A rule becomes an empty line."""
    texts = (_RULE_BESIDE_WORDS.sub(" ", _SIGNS.sub("", text)) for text in comment)
    return textwrap.dedent("\n".join(text.rstrip() if re.search(r"[^\W_]", text) else "" for text in texts)).split("\n")


def is_credit(text: str) -> bool:
    """Whether the line names an author, a copyright holder or a licence."""
    return bool(_CREDIT.match(text))


def is_licence(paragraph: str) -> bool:
    return bool(_LICENCE.search(" ".join(paragraph.split())))


def is_pragma(comment: str) -> bool:
    return bool(_PRAGMA.match(comment.strip()))


def is_old_code(paragraph: str) -> bool:
    """Whether it is code that was commented out."""
    if all(text.rstrip().endswith((";", "{", "}")) for text in paragraph.split("\n")):
        return True
    has_signs_of_code = re.search(r"=|\w\(|\bimport ", paragraph)
    return bool(has_signs_of_code and python.tree_of(textwrap.dedent(paragraph)))
