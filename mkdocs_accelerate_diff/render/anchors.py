"""The ids that links lead to."""

import re


def anchor_of(name: str) -> str:
    """Needs no escaping in a URL, which matters because MkDocs compares anchors without decoding them."""
    return re.sub(r"[^\w./-]+", "-", name)


def box_anchor(name: str) -> str:
    """For an example on an ordinary page, where its bare name may be a heading's."""
    return f"adiff-{anchor_of(name)}"


def claim(anchor: str, taken: set[str]) -> str:
    while anchor in taken:
        anchor += "_"
    taken.add(anchor)
    return anchor
