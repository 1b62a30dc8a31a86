"""Keeping a feature's finished heading under `serve`, with its entry in the table of contents.

A large index is then a few elements to Markdown's processors, and not two for each feature.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown

TocToken = dict[str, Any]


class KeptHeading(NamedTuple):
    html: str
    """The feature's opening tag and its heading."""
    token: TocToken | None
    """None if the table of contents leaves it out."""


def kept_heading(md: Markdown, feature: Element, tokens: Mapping[str, TocToken]) -> KeptHeading:
    """`tokens` are the page's, by id."""
    opened = copy(feature)
    opened[:] = [heading := copy(feature[0])]
    opened.tail = heading.tail = None
    return KeptHeading(md.serializer(opened).removesuffix(f"</{feature.tag}>"), tokens.get(heading.get("id", "")))


def tokens_by_id(md: Markdown) -> dict[str, TocToken]:
    tokens = list(getattr(md, "toc_tokens", ()))
    for token in tokens:
        tokens += token["children"]
    return {token["id"]: token for token in tokens}


def add_to_contents(md: Markdown, following: Mapping[str, Sequence[KeptHeading]]) -> None:
    """Lists kept headings in the table of contents, each group after the heading with the given id."""

    def with_kept(tokens: Sequence[TocToken]) -> Iterator[TocToken]:
        for token in tokens:
            yield token | {"children": list(with_kept(token["children"]))}
            yield from (kept.token for kept in following.get(token["id"], ()) if kept.token)

    if following and (tokens := getattr(md, "toc_tokens", None)):
        tokens[:] = list(with_kept(tokens))
