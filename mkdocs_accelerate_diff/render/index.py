"""The index of features: a contents list and all examples, which the script turns into an explorer."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ..model import Example, Kind, Location, Prose, name_key, refusal, short_path
from ..options import ExampleOptions, IndexOptions, Labels
from ..read.catalog import Catalog
from ..suggest import hint
from .diff import counts_of, diff_html
from .example import example_box, markdown_link
from .nodes import Box, Explanation, Html, Node, UsedOn
from .text import markdown_text, templates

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


def anchor_of(name: str) -> str:
    """Needs no escaping in a URL, which matters because MkDocs compares anchors without decoding them."""
    return re.sub(r"[^\w./-]+", "-", name)


def select_features(catalog: Catalog, options: IndexOptions, labels: Labels, asked_at: Location) -> Groups:
    groups: Groups = {}
    for category, examples in catalog.by_category().items():
        groups.setdefault(category or labels.general, []).extend(examples)
    tags = _tags(example for examples in groups.values() for example in examples)
    for kind, wanted, known in (("category", options.category, list(groups)), ("tag", options.tag, tags)):
        if wanted and name_key(wanted) not in map(name_key, known):
            advice = hint(wanted, known) if known else f"Give an example a {kind}."
            raise refusal(asked_at, f"No example has the {kind} '{wanted}'. {advice}")
    selected = {
        category: [e for e in examples if not options.tag or name_key(options.tag) in map(name_key, e.tags)]
        for category, examples in groups.items()
        if not options.category or name_key(category) == name_key(options.category)
    }
    return {category: examples for category, examples in selected.items() if examples}


def split_into_pages(catalog: Catalog, labels: Labels) -> list[list[Example]]:
    pages: list[list[Example]] = [[]]
    size = 0
    for example in (example for examples in catalog.by_category().values() for example in examples):
        weight = 1200 + sum(
            3 * len(part.markdown.encode())
            if isinstance(part, Prose)
            else len(diff_html(part, labels, "diff", None).encode())
            for part in example.parts
        )
        if size + weight > _BYTES_A_PAGE and pages[-1]:
            pages.append([])
            size = 0
        pages[-1].append(example)
        size += weight
    return pages


def index_box(
    groups: Groups, labels: Labels, checked_against: Callable[[Example], Sequence[str]], taken: set[str], paging: Paging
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
        heading = Box("h2", {"id": _unique(anchor_of(f"category-{category.lower()}"), taken)}, [category])
        features = [_feature(entry, labels, checked_against(entry.example), taken) for entry in listed]
        sections.append(Box("div", {"class": "adiff-category"}, [heading, *features]))
    tags = _tags(entry.example for listed in entries.values() for entry in listed)
    contents = templates.get_template("contents.html").render(
        groups=entries, tags=tags, labels=labels, home=paging.home
    )
    panes: list[Node] = [Html(contents), *([Box("div", {"class": "adiff-features"}, sections)] if sections else [])]
    return Box("div", {"class": "accelerate-index"}, [Box("div", {"class": "adiff-explorer"}, panes)])


def used_on_html(pages: Iterable[tuple[str, str]], labels: Labels) -> str:
    """`pages` are titles with their URLs."""
    links = Markup(", ").join(Markup('<a href="{1}">{0}</a>').format(*page) for page in pages)
    return str(Markup('<p class="adiff-used">{} {}</p>').format(labels.used_on, links)) if links else ""


def _tags(examples: Iterable[Example]) -> list[str]:
    return sorted({tag.lower(): tag for example in examples for tag in example.tags}.values(), key=str.lower)


def _unique(anchor: str, taken: set[str]) -> str:
    while anchor in taken:
        anchor += "_"
    taken.add(anchor)
    return anchor


def _entry(example: Example, labels: Labels, taken: set[str], paging: Paging) -> _Entry:
    counts = counts_of(example.count(Kind.ADDED), example.count(Kind.REMOVED), 0, labels)
    return _Entry(example, _unique(anchor_of(example.name), taken), counts, paging.elsewhere.get(example.name, ""))


def _feature(entry: _Entry, labels: Labels, checked_against: Sequence[str], taken: set[str]) -> Box:
    example = entry.example
    attributes = {"class": "adiff-feature", "data-name": example.name}
    # A bare file name serves in a link as it does in a directive.
    if (bare := anchor_of(example.name.rpartition("/")[2])) not in taken:
        attributes["id"] = _unique(bare, taken)
    return Box(
        "div",
        attributes,
        [
            Box("h3", {"id": entry.anchor}, [example.title]),
            *([Box("p", {"class": "adiff-summary"}, [example.summary])] if example.summary else []),
            Box("div", {"class": "adiff-facts"}, list(_facts(example, labels))),
            example_box(example, _DEFAULTS, labels, checked_against, Location(example.path)),
        ],
    )


def _facts(example: Example, labels: Labels) -> Iterator[Node]:
    if isinstance(example.base, Example):
        link = markdown_link(example.base.title, quote(short_path(example.base.path, example.path.parent)))
        yield Explanation(example, Prose(f"{markdown_text(labels.builds_on)} {link}", Location(example.path)))
    yield UsedOn(example.name)
    if example.tags:
        yield Box("ul", {"class": "adiff-tags"}, [Box("li", {}, [tag]) for tag in example.tags])
