"""Keeping each feature's headings and footnotes its own, on a page that shows one feature at a time."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import unique

from ...model import name_key
from ...render.index import FEATURE_CLASS
from .internals import heading_slug, heading_text

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_FEATURE_LEVEL = 3


def keep_features_apart(md: Markdown, root: Element, names: Iterable[str]) -> None:
    """Lowers each feature's headings and gives it its footnotes. No heading takes one of `names` as its id."""
    features = _with_class(root, "div", FEATURE_CLASS)
    headings = {feature: [h for part in feature for h in _headings(part) if h is not part] for feature in features}
    if any(headings.values()):
        _lower(headings.values())
        if "toc" in md.treeprocessors:
            _give_ids(md, root, headings, {name_key(n) for name in names for n in (name, name.rpartition("/")[2])})
    for holder in _with_class(root, "div", "footnote") if features else ():
        _hand_out_footnotes(root, holder, features)


def first_index_at(root: Element) -> int:
    """The position of the first child that holds a feature, or else the end."""
    return next((at for at, child in enumerate(root) if _with_class(child, "div", FEATURE_CLASS)), len(root))


def _with_class(root: Element, tag: str, name: str) -> list[Element]:
    return [element for element in root.iter(tag) if name in element.get("class", "").split()]


def _headings(root: Element) -> Iterator[Element]:
    return (element for element in root.iter() if element.tag in _HEADINGS)


def _lower(groups: Iterable[list[Element]]) -> None:
    """Moves headings below the level of a feature's title, or the table of contents would nest features in them."""
    for headings in filter(None, groups):
        drop = max(0, _FEATURE_LEVEL + 1 - min(_HEADINGS[heading.tag] for heading in headings))
        for heading in headings:
            heading.tag = f"h{min(6, _HEADINGS[heading.tag] + drop)}"


def _give_ids(md: Markdown, root: Element, headings: dict[Element, list[Element]], reserved: set[str]) -> None:
    """Gives headings the ids that `toc` would, avoiding `reserved`, and points each feature's links at its own."""
    owners = {heading: feature for feature, own in headings.items() for heading in own}
    used = {element.get("id", "") for element in root.iter() if element not in owners}
    moved: dict[Element, dict[str, str]] = {feature: {} for feature in headings}
    for heading in _headings(root):
        if heading.get("id") and heading not in owners:
            continue
        wanted = heading.get("id") or heading_slug(md, heading_text(md, heading))
        if heading in owners and name_key(wanted) in reserved:
            used.add(wanted)
        heading.set("id", anchor := unique(wanted, used))
        if heading in owners:
            moved[owners[heading]].setdefault(f"#{wanted}", f"#{anchor}")
    for feature, targets in moved.items():
        for link in feature.iter("a"):
            if target := targets.get(link.get("href", "")):
                link.set("href", target)


def _hand_out_footnotes(root: Element, holder: Element, features: list[Element]) -> None:
    """A note goes to the feature that cites it, unless another part of the page does too."""
    owners = {mark: feature for feature in features for mark in _with_class(feature, "a", "footnote-ref")}
    marks: dict[str, list[Element]] = {}
    for mark in _with_class(root, "a", "footnote-ref") if owners else ():
        marks.setdefault(mark.get("href", "")[1:], []).append(mark)
    for page_list in holder.findall("ol") if owners else ():
        notes: dict[Element, list[Element]] = {}
        for note in page_list:
            citers = {owners.get(mark, root) for mark in marks.get(note.get("id", ""), ())}
            notes.setdefault(citers.pop() if len(citers) == 1 else root, []).append(note)
        page_list[:] = notes.get(root, [])
        for owner, own in notes.items():
            if owner is not root:
                own_holder = SubElement(owner, "div", {"class": "footnote"})
                SubElement(own_holder, "ol").extend(own)
            for number, note in enumerate(own, 1):
                for mark in marks.get(note.get("id", ""), ()):
                    mark.text = re.sub(r"\d+", str(number), mark.text or "")
                for link in _with_class(note, "a", "footnote-backref"):
                    link.set("title", re.sub(r"\d+", str(number), link.get("title", "")))
        if root not in notes:
            holder.clear()
