"""The ids that links lead to."""

import re

_NEEDS_ESCAPING = re.compile(r"[^\w./-]+")
_SIGN = re.compile(r"[^\w\s./-]")


def anchor_of(name: str) -> str:
    """An id for the name that needs no escaping in a URL, since MkDocs compares anchors without decoding them."""
    return _NEEDS_ESCAPING.sub("-", name)


def box_anchor(name: str) -> str:
    """The id of an example on an ordinary page, which no heading and no other example has.

    Signs are spelt as numbers, or `c++` and `c#` would share one.
    """
    return "adiff-" + anchor_of(_SIGN.sub(lambda sign: f".{ord(sign[0]):x}", name))


def claim(anchor: str, taken: set[str]) -> str:
    """Makes the id unique among `taken`, and adds it to them."""
    while anchor in taken:
        anchor += "_"
    taken.add(anchor)
    return anchor
