"""What the renderer hands to a host: a small tree, with the parts that only the host can finish."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.directive_options import View
from ..model import ApiName, Diff, Example, Prose, RunOutput


class Box(NamedTuple):
    """An element. A child that is a string is text."""

    tag: str
    attributes: Mapping[str, str]
    children: Sequence[Node]


class Html(NamedTuple):
    """Finished markup that only a web page needs, and that search need not index."""

    markup: str
    searched: str = ""
    """Code that search should find in its place."""


class NoteMark(NamedTuple):
    row: int
    """The index of its line."""
    number: int


class Download(NamedTuple):
    """What a Patch button gives."""

    patch: str
    name: str
    """Of the example or file that it is for."""
    left_out: tuple[str, ...] = ()


class Code(NamedTuple):
    diff: Diff
    view: View = "diff"
    context: int | None = None
    download: Download | None = None
    anchor: str = ""
    """Its id, as one of a step's several files, each of which can be closed."""
    is_closed: bool = False
    notes: tuple[NoteMark, ...] = ()
    names: tuple[ApiName, ...] = ()


class Printout(NamedTuple):
    """A run's command line, and the diff of what it prints."""

    run: RunOutput
    context: int | None = None


class Image(NamedTuple):
    """A file for the host to publish. It is only ever shown as an image, in which an SVG's scripts do not run."""

    path: Path
    alt: str


class Preview(NamedTuple):
    """Shown to the author under `serve`, and left out of any build."""

    box: Box


class Explanation(NamedTuple):
    """Markdown, for the host's own parser. Its relative links start from the file that it is in."""

    example: Example
    prose: Prose


class UsedOn(NamedTuple):
    """Links to the pages that show an example, which are known only once all pages are read."""

    name: str


class Neighbours(NamedTuple):
    """Links to the steps before and after an example, given by name and title."""

    before: tuple[tuple[str, str], ...]
    after: tuple[tuple[str, str], ...]
    in_index: bool


class Use(NamedTuple):
    name: str
    title: str
    summary: str
    line: tuple[str, str, str]
    """The code before the API's name, the name, and the code after it."""
    is_new: bool


class Uses(NamedTuple):
    """The examples that use a name of an API."""

    heading: str
    first: tuple[Use, ...]
    folded: tuple[Use, ...]

    def __str__(self) -> str:
        titles = ", ".join(use.title for use in (*self.first, *self.folded))
        return f"{self.heading}: {titles}" if titles else self.heading


Node = Box | Html | Code | Printout | Image | Preview | Explanation | UsedOn | Neighbours | Uses | str
