"""Helping MkDocs' search plugins to find names in code."""

import re
from html import unescape

_DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_SHORTEST = 3


def buried_names(plain: str) -> str:
    """The names in some HTML's code that never stand as words of their own, with and without their dots.

    Search splits text only at spaces and hyphens, so that `a.name(x)` is one word.
    """
    words = dict.fromkeys(unescape(re.sub("<[^>]*>", " ", plain)).split())
    found = dict.fromkeys(_DOTTED_NAME.findall(" ".join(words)))
    names = (name for dotted in found for name in (dotted, *dotted.split(".")))
    return " ".join(name for name in dict.fromkeys(names) if len(name) >= _SHORTEST and name not in words)
