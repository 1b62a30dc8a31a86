"""An example as an admonition."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..model import Diff, Example, Location, Problem, Prose, Showing, short_path
from .anchors import box_anchor, claim
from .nodes import Box, Explanation, Neighbours, Node
from .notes import note_list
from .output import ONE_SWITCH, follows_code, output_panel
from .step import file_list, step_codes
from .text import markdown_text

# More than this are features that share a base, rather than a next step.
_MOST_NEXT_STEPS = 3


class Facts(NamedTuple):
    """The packages that an example was checked against, and the examples that build on it."""

    checked_against: Sequence[str]
    followers: Sequence[Example]


def example_box(
    showing: Showing, options: ExampleOptions, labels: Labels, facts: Facts, taken: set[str], feature: str = ""
) -> Box:
    """The example's title, diffs, explanation, output and links, in one box.

    `taken` holds the ids that the page has used. In an index, `feature` is the id of the example's heading.
    """
    example = showing.example
    anchor = feature or claim(box_anchor(example.name), taken)
    codes = step_codes(showing, options, anchor, taken)
    children: list[Node] = [
        Box("summary" if options.collapsed else "p", {"class": "admonition-title"}, [options.title or example.title])
    ]
    follows = follows_code(showing, list(codes.values()))
    for part in showing.parts:
        if isinstance(part, Diff):
            children += [*(file_list(showing, codes, labels) if part is next(iter(codes)) else []), codes[part]]
            children += note_list(example, part) if options.explanation else []
            children += output_panel(showing, options, labels, follows) if part is next(reversed(codes)) else []
        elif options.explanation:
            children.append(Box("div", {"class": "adiff-prose"}, [Explanation(example, part)]))
    if options.explanation and example.links:
        children.append(Box("div", {"class": "adiff-links"}, list(_links(example))))
    if options.explanation:
        children += _neighbours(example, facts.followers, bool(feature))
    if facts.checked_against:
        words = labels.checked.replace("{packages}", ", ".join(facts.checked_against))
        children.append(Box("p", {"class": "adiff-checked"}, [words]))
    attributes = {"class": "admonition accelerate-example", "data-example": example.name} | (
        ONE_SWITCH if follows else {}
    )
    return Box("details" if options.collapsed else "div", attributes | ({} if feature else {"id": anchor}), children)


def _neighbours(example: Example, followers: Sequence[Example], in_index: bool) -> list[Neighbours]:
    before = [example.base] if isinstance(example.base, Example) else []
    after = followers if in_index or len(followers) <= _MOST_NEXT_STEPS else []
    earlier, later = (tuple((step.name, step.title) for step in steps) for steps in (before, after))
    return [Neighbours(earlier, later, in_index)] if earlier or later else []


def error_box(problems: Iterable[Problem], labels: Labels, root: Path) -> Box:
    """A box that lists the problems. Its paths are relative to `root`, so that it gives away nothing of the machine."""
    lines = [
        Box("p", {}, [f"{short_path(path, root) if path.is_relative_to(root) else path.name}:{line}: {message}"])
        for (path, line, _), _, message, *_ in problems
    ]
    title = Box("p", {"class": "admonition-title"}, [labels.error])
    return Box("div", {"class": "admonition adiff-error"}, [title, Box("div", {"class": "adiff-prose"}, lines)])


def markdown_link(text: str, target: str) -> str:
    return f"[{markdown_text(text)}]({link_destination(target)})"


def link_destination(target: str) -> str:
    return re.sub(r"[\s<>()\\\"'`*\[\]\x00-\x1f]", lambda mark: quote(mark[0]), target)


def _links(example: Example) -> Iterator[Explanation]:
    for location, links in groupby(example.links, lambda link: Location(link.location.path)):
        items = "\n".join(f"- {markdown_link(link.text, link.target)}" for link in links)
        yield Explanation(example, Prose(items, location))
