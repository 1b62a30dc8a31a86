"""The index of features: a contents list and all examples, which the script turns into an explorer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..model import Example, Kind, Prose, Showing
from .anchors import anchor_of, claim
from .diff import counts_of
from .example import Facts, example_box
from .nodes import Box, Code, Html, Node, UsedOn
from .step import file_list, step_codes
from .text import templates

Groups = dict[str, list[Example]]

_DEFAULTS = ExampleOptions.model_validate({})
# The theme's own markup, and what Markdown makes of the explanations, must fit in the rest of a megabyte.
_BYTES_A_PAGE = 650_000


class Paging(NamedTuple):
    """This page's part in an index that is too large for one."""

    elsewhere: Mapping[str, str] = {}
    """On the first page, which only lists: the URL of the page that shows each example."""
    only: Sequence[Example] = ()
    """On a later page: what it shows."""
    home: str = ""


class _Entry(NamedTuple):
    example: Example
    anchor: str
    counts: Markup
    elsewhere: str


def split_into_pages(
    showings: Iterable[Showing], labels: Labels, html_of: Callable[[Code], str]
) -> list[list[Example]]:
    pages: list[list[Example]] = [[]]
    size = 0
    for showing in showings:
        example = showing.example
        codes = step_codes(showing, _DEFAULTS, anchor_of(example.name), set())
        markup = [*map(html_of, codes.values()), *(html.markup for html in file_list(showing, codes, labels))]
        prose = [part.markdown for part in example.parts if isinstance(part, Prose)]
        weight = 1400 + len("".join(markup).encode()) + 3 * len("".join(prose).encode())
        if size + weight > _BYTES_A_PAGE and pages[-1]:
            pages.append([])
            size = 0
        pages[-1].append(example)
        size += weight
    return pages


def index_box(
    groups: Groups, labels: Labels, about: Callable[[Example], tuple[Showing, Facts]], taken: set[str], paging: Paging
) -> Box:
    """`taken` holds the ids that the page has used, and gains this index's."""
    only = set(paging.only)
    entries = {
        category: [_entry(example, labels, taken, paging) for example in examples if not only or example in only]
        for category, examples in groups.items()
    }
    entries = {category: listed for category, listed in entries.items() if listed}
    sections: list[Node] = []
    for category, listed in entries.items() if not paging.elsewhere else ():
        heading = Box("h2", {"id": claim(anchor_of(f"category-{category.lower()}"), taken)}, [category])
        features = [_feature(entry, *about(entry.example), labels, taken) for entry in listed]
        sections.append(Box("div", {"class": "adiff-category"}, [heading, *features]))
    tags = _tags(entry.example for listed in entries.values() for entry in listed)
    contents = templates.get_template("contents.html").render(
        groups=entries, tags=tags, labels=labels, home=paging.home
    )
    panes: list[Node] = [Html(contents), *([Box("div", {"class": "adiff-features"}, sections)] if sections else [])]
    return Box("div", {"class": "accelerate-index"}, [Box("div", {"class": "adiff-explorer"}, panes)])


def _tags(examples: Iterable[Example]) -> list[str]:
    return sorted({tag.lower(): tag for example in examples for tag in example.tags}.values(), key=str.lower)


def _entry(example: Example, labels: Labels, taken: set[str], paging: Paging) -> _Entry:
    counts = counts_of(example.count(Kind.ADDED), example.count(Kind.REMOVED), 0, labels)
    return _Entry(example, claim(anchor_of(example.name), taken), counts, paging.elsewhere.get(example.name, ""))


def _feature(entry: _Entry, showing: Showing, facts: Facts, labels: Labels, taken: set[str]) -> Box:
    example = entry.example
    attributes = {"class": "adiff-feature", "data-name": example.name}
    # A bare file name serves in a link as it does in a directive.
    if (bare := anchor_of(example.name.rpartition("/")[2])) not in taken:
        attributes["id"] = claim(bare, taken)
    tags = [Box("ul", {"class": "adiff-tags"}, [Box("li", {}, [tag]) for tag in example.tags])] if example.tags else []
    return Box(
        "div",
        attributes,
        [
            Box("h3", {"id": entry.anchor}, [example.title]),
            *([Box("p", {"class": "adiff-summary"}, [example.summary])] if example.summary else []),
            Box("div", {"class": "adiff-facts"}, [UsedOn(example.name), *tags]),
            example_box(showing, _DEFAULTS, labels, facts, taken, entry.anchor),
        ],
    )
