"""What the renderer hands to a host: a small tree, with the parts that only the host can finish."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..model import Diff, Example, Prose
from ..options import View


class Box(NamedTuple):
    """An element. A child that is a string is text."""

    tag: str
    attributes: Mapping[str, str]
    children: Sequence[Node]


class Html(NamedTuple):
    """Finished markup that only a web page needs, and that search need not index."""

    markup: str


class Code(NamedTuple):
    diff: Diff
    view: View = "diff"
    context: int | None = None


class Explanation(NamedTuple):
    """Markdown, for the host's own parser. Its relative links start from the file that it is in."""

    example: Example
    prose: Prose


class UsedOn(NamedTuple):
    """Links to the pages that show an example, which are known only once all pages are read."""

    name: str


Node = Box | Html | Code | Explanation | UsedOn | str
