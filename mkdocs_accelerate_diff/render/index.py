"""The index of features: a contents list and all examples, which the script turns into an explorer."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..caching import Memo
from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..markup.prose import says_only
from ..model import Diff, Example, RunOutput, Showing
from ..usage import PageUse
from .anchors import anchor_of, claim
from .example import Facts, example_box
from .forms import Forms
from .listing import Listing, prose_in
from .nodes import Box, Html, Node, UsedOn
from .step import file_list, step_codes
from .text import ascii_text, code_spans, html_text, templates

FEATURE_CLASS = "adiff-feature"

_DEFAULTS = ExampleOptions.model_validate({})
# The theme's own markup, and what Markdown makes of the explanations, must fit in the rest of a megabyte.
_BYTES_A_PAGE = 650_000


class Paging(NamedTuple):
    """This page's part in an index that is too large for one."""

    elsewhere: Mapping[str, str] = {}
    """On the first page, which only lists: the URL of the page that shows each example."""
    only: Sequence[Example] = ()
    """On a later page: the examples that it shows."""
    home: str = ""
    whole_list: str = ""
    """The URL of the `whole_list_script`."""


class _Spot(NamedTuple):
    """Where a feature stands on its page."""

    anchor: str
    bare_anchor: str
    is_first: bool


def weight_of(showing: Showing, labels: Labels, memo: Memo) -> int:
    """About how many bytes the example adds to an index page."""
    example = showing.example
    codes = step_codes(showing, _DEFAULTS, anchor_of(example.name), set())
    markup = [memo(Forms, code, labels).html() for code in codes.values()]
    markup += (html.markup for html in file_list(showing, codes, labels))
    weight = 1400 + len("".join(markup).encode()) + 3 * len("".join(prose_in(example)).encode())
    return weight + (sum(map(_weight_of_run, showing.output.runs)) if showing.output else 0)


def split_into_pages(weighed: Iterable[tuple[Example, int]]) -> list[list[Example]]:
    pages: list[list[Example]] = [[]]
    size = 0
    for example, weight in weighed:
        if size + weight > _BYTES_A_PAGE and pages[-1]:
            pages.append([])
            size = 0
        pages[-1].append(example)
        size += weight
    return pages


def _weight_of_run(run: RunOutput) -> int:
    """A generous estimate of the bytes of a run's HTML: each line has its markup, and each colour a span."""
    lines = (*(run.before.lines if run.before else ()), *run.after.lines)
    return 900 + sum(110 + len(line.encode()) + 15 * line.count("\x1b") for line in lines)


def whole_list_script(listing: Listing, urls: Mapping[str, str]) -> str:
    """The script that gives each page of a split index the whole list of features. `urls` are relative to it.

    It is a script rather than data, which a site that is opened from disk could not fetch.
    """

    def entry(example: Example) -> str:
        return listing.entry(example, f"{urls[example.name]}#{listing.anchors[example]}", with_words=True)

    return f"document.currentScript.list = {json.dumps(listing.html(listing.groups, entry, {}))};\n"


def index_box(listing: Listing, about: Callable[[Example], tuple[Showing, Facts]], use: PageUse, paging: Paging) -> Box:
    taken = use.ids
    anchors = {example: claim(listing.anchors[example], taken) for example in paging.only or listing.examples}
    bare = {example: _bare_anchor(example, taken) for example in anchors}
    shown = listing.by_category(anchors)
    headings = {name: claim(anchor_of(f"category-{name.lower()}"), taken) for name in shown}
    if paging.elsewhere:
        # With nothing else on the page, the entries take the ids.
        def entry(example: Example) -> str:
            href = f"{paging.elsewhere[example.name]}#{listing.anchors[example]}"
            return listing.entry(example, href, (anchors[example], bare[example]))

        return _explorer(listing, listing.html(shown, entry, headings), [], paging)

    use.features |= {example.name: anchor for example, anchor in anchors.items()}
    first = next((examples[0] for examples in shown.values()), None)

    def feature(example: Example) -> Box:
        spot = _Spot(anchors[example], bare[example], example is first)
        parts = *about(example), tuple(listing.tags[example]), spot, listing.labels
        box, ids = listing.memo(_feature_with_ids, *parts)
        if not taken.isdisjoint(ids):
            return _feature(*parts, taken)
        taken.update(ids)
        return box

    sections: list[Node] = [
        Box("div", {"class": "adiff-category"}, [Box("h2", {"id": anchor}, [name]), *map(feature, shown[name])])
        for name, anchor in headings.items()
    ]
    entries = listing.html(shown, lambda example: listing.entry(example, f"#{anchors[example]}"), {})
    return _explorer(listing, entries, sections, paging)


def _bare_anchor(example: Example, taken: set[str]) -> str:
    """Claims the example's name without its folders as a second id. Empty if the page already has that id."""
    anchor = anchor_of(example.name.rpartition("/")[2])
    return "" if anchor in taken else claim(anchor, taken)


def _explorer(listing: Listing, entries: str, sections: list[Node], paging: Paging) -> Box:
    contents = templates.get_template("contents.html").render(
        labels=listing.labels,
        paging=paging,
        notice=Markup(ascii_text(listing.labels.unknown_feature)),
        categories=list(listing.groups) if len(listing.groups) > 1 else [],
        tags=listing.all_tags,
        entries=Markup(entries),
    )
    panes: list[Node] = [Html(contents), *([Box("div", {"class": "adiff-features"}, sections)] if sections else [])]
    return Box("div", {"class": "accelerate-index"}, [Box("div", {"class": "adiff-explorer"}, panes)])


def _feature_with_ids(
    showing: Showing, facts: Facts, tags: Sequence[str], spot: _Spot, labels: Labels
) -> tuple[Box, set[str]]:
    """The feature and the further ids in it, as on a page where none of those is taken yet."""
    ids: set[str] = set()
    return _feature(showing, facts, tags, spot, labels, ids), ids


def _feature(showing: Showing, facts: Facts, tags: Sequence[str], spot: _Spot, labels: Labels, taken: set[str]) -> Box:
    example = showing.example
    items = [Box("li", {}, [tag]) for tag in tags]
    about: list[Node] = [UsedOn(example.name), *([Box("ul", {"class": "adiff-tags"}, items)] if items else [])]
    mentioned = _calls_mentioned(example)
    is_all_that_is_said = example.is_summary_quoted and says_only(example.prose, example.summary)
    if is_all_that_is_said:
        # It stands for the summary, so it goes above the code.
        showing = showing._replace(parts=tuple(sorted(showing.parts, key=lambda part: isinstance(part, Diff))))
    children: list[Node] = [
        Box("h3", {"id": spot.anchor}, [example.title]),
        *([_summary(example)] if example.summary and not is_all_that_is_said else []),
        Box("div", {"class": "adiff-facts"}, about),
        example_box(showing, _DEFAULTS, labels, facts, taken, spot.anchor),
        *([Html("", mentioned)] if mentioned else []),
    ]
    # The first is open until the script starts.
    attributes = {"class": FEATURE_CLASS + " adiff-chosen" * spot.is_first, "data-name": example.name}
    return Box("div", attributes | ({"id": spot.bare_anchor} if spot.bare_anchor else {}), children)


def _summary(example: Example) -> Node:
    """The summary's paragraph. One that repeats the explanation is kept from search, which would show it twice."""
    if example.is_summary_quoted:
        return Html(f'<p class="adiff-summary">{html_text(example.summary)}</p>')
    return Box("p", {"class": "adiff-summary"}, [example.summary])


def _calls_mentioned(example: Example) -> str:
    """The code spans in the example's prose that are more than one name, for search to index as it does a diff."""
    return " ".join(span for span in code_spans("\n".join(prose_in(example))) if not span.isidentifier())
