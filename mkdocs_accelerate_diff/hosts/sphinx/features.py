"""Keeping each feature's headings and footnotes its own, on a page that shows one feature at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from docutils import nodes

from ...render.index import FEATURE_CLASS

_FEATURE_LEVEL = 3


def features_in(root: nodes.Element) -> list[nodes.Element]:
    boxes = (element for element in root.findall(nodes.Element) if "html" in element.attributes)
    return [element for element in boxes if FEATURE_CLASS in element["html"].get("class", "").split()]


@contextmanager
def ids_reserved(document: nodes.document, holder: nodes.Element, ids: Iterable[str]) -> Iterator[None]:
    """No later heading takes one of `ids`, and none that is parsed meanwhile takes another spelling of one."""
    own = dict.fromkeys(ids, holder)
    alike = {nodes.make_id(anchor) for anchor in own}.difference(own, document.ids)
    document.ids.update(own | dict.fromkeys(alike, holder) | document.ids)
    yield
    for anchor in alike:
        del document.ids[anchor]


def settle_headings(root: nodes.Element) -> None:
    """An explanation's headings go below the feature's title, and its `#links` to them rather than to namesakes."""
    for feature in features_in(root):
        headings = [heading for heading in feature.findall(nodes.rubric) if "level" in heading]
        drop = max((_FEATURE_LEVEL + 1 - heading["level"] for heading in headings), default=0)
        targets: dict[str, str] = {}
        for heading in headings:
            heading["level"] = heading["heading-level"] = min(6, heading["level"] + max(0, drop))
            # MyST would add it as a second id, which may spell an example.
            heading.attributes.pop("slug", None)
            targets.setdefault(nodes.make_id(heading.astext()), heading["ids"][0])
        for link in feature.findall(nodes.reference) if targets else ():
            if link.get("id_link") and link.children and (target := targets.get(nodes.make_id(link["refuri"]))):
                del link["id_link"], link["refuri"]
                link["refid"] = target


def hand_out_footnotes(doctree: nodes.document) -> None:
    """MyST gathers a page's footnotes at its end, and docutils numbers them through."""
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
