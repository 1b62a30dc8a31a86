"""The ids that links lead to."""

import re

_NEEDS_ESCAPING = re.compile(r"[^\w./-]+")


def anchor_of(name: str) -> str:
    """An id for the name that needs no escaping in a URL, since MkDocs compares anchors without decoding them."""
    return _NEEDS_ESCAPING.sub("-", name)


def box_anchor(name: str) -> str:
    """The id of an example on an ordinary page. The prefix keeps it apart from a heading of the same name."""
    return f"adiff-{anchor_of(name)}"


def claim(anchor: str, taken: set[str]) -> str:
    """Makes the id unique among `taken`, and adds it to them."""
    while anchor in taken:
        anchor += "_"
    taken.add(anchor)
    return anchor
