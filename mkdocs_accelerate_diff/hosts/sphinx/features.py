"""Keeping each feature's headings and footnotes its own, on a page that shows one feature at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from docutils import nodes

from ...render.index import FEATURE_CLASS
from .internals import drop_myst_slug, myst_headings, point_myst_links, set_heading_level

_FEATURE_LEVEL = 3


def features_in(root: nodes.Element) -> list[nodes.Element]:
    boxes = (element for element in root.findall(nodes.Element) if "html" in element.attributes)
    return [element for element in boxes if FEATURE_CLASS in element["html"].get("class", "").split()]


@contextmanager
def ids_reserved(document: nodes.document, holder: nodes.Element, ids: Iterable[str]) -> Iterator[None]:
    """Keeps docutils from giving `ids` to headings.

    Inside the block, docutils' spellings of them (`a-b` for `a_b`) are reserved too: to the explorer, both are one.
    """
    own = dict.fromkeys(ids, holder)
    alike = {nodes.make_id(anchor) for anchor in own}.difference(own, document.ids)
    document.ids.update(own | dict.fromkeys(alike, holder) | document.ids)
    yield
    for anchor in alike:
        del document.ids[anchor]


def settle_headings(root: nodes.Element) -> None:
    """Ranks and links the headings of the explanations in `root`, which holds one example or one index."""
    features = features_in(root)
    for feature in features:
        _rank_below_title(feature)
    for example in features or [root]:
        _link_own_headings(example)


def _rank_below_title(feature: nodes.Element) -> None:
    headings = myst_headings(feature)
    drop = max([0, *(_FEATURE_LEVEL + 1 - level for _, level in headings)])
    for heading, level in headings:
        set_heading_level(heading, min(6, level + drop))
        # The slug may be the id of another feature.
        drop_myst_slug(heading)


def _link_own_headings(example: nodes.Element) -> None:
    """Points an explanation's `#links` at its own headings, rather than at namesakes elsewhere on the page."""
    targets: dict[str, str] = {}
    for heading, _ in myst_headings(example):
        # docutils 0.21 puts its remark on a repeated heading inside that heading.
        shown = "".join(part.astext() for part in heading.children if not isinstance(part, nodes.system_message))
        # A translated heading has its original words in `rawsource`.
        for words in filter(None, (heading.rawsource, shown)):
            targets.setdefault(nodes.make_id(words), heading["ids"][0])
    point_myst_links(example, lambda written: targets.get(nodes.make_id(written)))


def hand_out_footnotes(doctree: nodes.document) -> None:
    """Moves each footnote from the end of the page into its feature, and numbers each feature's from 1."""
    notes = {anchor: note for note in doctree.findall(nodes.footnote) for anchor in note["ids"]}
    for feature in features_in(doctree) if notes else ():
        numbers: dict[str, str] = {}
        for mark in list(feature.findall(nodes.footnote_reference)):
            if note := notes.get(mark.get("refid")):
                if mark["refid"] not in numbers:
                    number = numbers[mark["refid"]] = str(len(numbers) + 1)
                    note[0] = nodes.label("", number)
                    note.parent.remove(note)
                    feature.append(note)
                mark[:] = [nodes.Text(numbers[mark["refid"]])]
    if doctree.children and isinstance(rule := doctree[-1], nodes.transition) and "footnotes" in rule["classes"]:
        doctree.remove(rule)
