"""The list of an index's features, which the reader filters."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import groupby

from ..caching import Memo
from ..config.labels import Labels
from ..model import Example, Kind, name_key
from .anchors import anchor_of, claim
from .diff import counts_of
from .text import html_text

Groups = dict[str, list[Example]]

_LONGEST_SUMMARY = 160


class Listing:
    """The examples of one index, by category. All pages of a split index share it."""

    def __init__(self, groups: Groups, labels: Labels, memo: Memo) -> None:
        self.groups = groups
        self._categories = {example: category for category, examples in groups.items() for example in examples}
        self.examples = list(self._categories)
        self.labels = labels
        self.memo = memo

    @cached_property
    def tags(self) -> dict[Example, list[str]]:
        """Each example's tags. Of a tag's several spellings, the first in the index is used throughout."""
        spellings: dict[str, str] = {}
        return {
            example: list(dict.fromkeys(spellings.setdefault(name_key(tag), tag) for tag in example.tags))
            for example in self.examples
        }

    @cached_property
    def anchors(self) -> dict[Example, str]:
        """A unique id for each example, also for names such as `c++` and `c#` that give the same one."""
        taken: set[str] = set()
        return {example: claim(anchor_of(example.name), taken) for example in self.examples}

    @cached_property
    def all_tags(self) -> list[str]:
        return sorted({tag for tags in self.tags.values() for tag in tags}, key=str.lower)

    def by_category(self, examples: Iterable[Example]) -> Groups:
        """Groups some of the examples, which are given in the list's order."""
        return {category: list(own) for category, own in groupby(examples, self._categories.__getitem__)}

    def html(self, shown: Groups, entry: Callable[[Example], str], ids: Mapping[str, str]) -> str:
        """The entries of the `shown` examples. `ids` gives a category's id by its name."""
        groups = []
        for category, examples in shown.items():
            attributes = _attributes({"data-category": category, "id": ids.get(category, "")})
            entries = "\n".join(map(entry, examples))
            groups.append(f"<div{attributes}><b>{html_text(category)}</b><ul>\n{entries}\n</ul></div>")
        return "\n".join(groups)

    def entry(self, example: Example, href: str, ids: tuple[str, str] = ("", ""), with_words: bool = False) -> str:
        """One example's item in the list. `ids` are for the item and its link.

        `with_words` adds the text to filter by, for a feature that is on another page.
        """
        return self.memo(_entry, example, href, ids, "\n".join(self.tags[example]), with_words, self.labels)


def _entry(example: Example, href: str, ids: tuple[str, str], tags: str, with_words: bool, labels: Labels) -> str:
    item = {
        "data-name": example.name,
        "data-tags": tags,
        "data-words": _words(example) if with_words else "",
        "id": ids[0],
    }
    link = _attributes({"href": href, "id": ids[1]})
    return f"<li{_attributes(item)}><a{link}>{_label(example, labels)}</a></li>"


def prose_in(example: Example) -> list[str]:
    return [part.markdown for part in example.prose]


def _attributes(values: Mapping[str, str]) -> str:
    return "".join(f' {key}="{html_text(value)}"' for key, value in values.items() if value)


def _label(example: Example, labels: Labels) -> str:
    counts = counts_of(example.count(Kind.ADDED), example.count(Kind.REMOVED), 0, labels)
    summary = example.summary
    if len(summary) > _LONGEST_SUMMARY:
        summary = summary[:_LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    return f"<span>{html_text(example.title)}</span> {counts} <small>{html_text(summary)}</small>"


def _words(example: Example) -> str:
    """The words of an example's prose, titles and changed lines, each once, for the filter to match."""
    texts: Iterable[str] = (
        *prose_in(example),
        *(diff.title for diff in example.diffs),
        *(line.text for diff in example.diffs for line in diff.lines if line.kind in (Kind.ADDED, Kind.REMOVED)),
    )
    return " ".join(dict.fromkeys(" ".join(texts).split()))
