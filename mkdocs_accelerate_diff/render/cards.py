"""The names that belong to an API: their marks in the code, their cards, and their links to the reference."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..model import ApiName, Card, Diff, Kind, Location
from .text import html_text

ReferenceUrl = Callable[[Card], str | None]
"""The URL of a card's entry in the site's reference, from the page in hand."""

_UNLINKED = ' role="button" tabindex="0">'


def names_in(diff: Diff, names: Sequence[ApiName]) -> tuple[ApiName, ...]:
    origins = {line.origin for line in diff.lines if line.kind is not Kind.REMOVED} if names else set()
    return tuple(name for name in names if name.line in origins)


def by_line(names: Iterable[ApiName]) -> dict[Location, list[ApiName]]:
    """The names on each line from left to right, less any that overlaps an earlier one."""
    lines: dict[Location, list[ApiName]] = {}
    for name in sorted(names):
        earlier = lines.setdefault(name.line, [])
        if not earlier or earlier[-1].end <= name.start:
            earlier.append(name)
    return lines


def cards_of(names: Iterable[ApiName]) -> list[Card]:
    return list(dict.fromkeys(name.card for name in names))


def opening_tag(card: Card, ending: str = _UNLINKED) -> str:
    return f'<a class="adiff-api" data-card="{html_text(card.names[-1])}"{ending}'


class PageCards:
    """Adds one page's reference links and cards to the HTML of its diffs, which all pages share."""

    def __init__(self, reference: ReferenceUrl | None, late_link: Callable[[str], str] | None = None) -> None:
        """`late_link` serves a host that resolves links after conversion: it gives its markup for a dotted name."""
        self._reference = reference
        self._late_link = late_link
        self._stored: set[str] = set()

    def finisher(self, cards: Sequence[Card]) -> Callable[[str], str]:
        """A function that adds links and new cards to the next diff's HTML. Call that once the whole site is read."""
        new = {card.names[-1]: card for card in reversed(cards) if card.names[-1] not in self._stored}
        self._stored.update(new)
        return partial(self._finish, cards, list(new.values())) if cards else str

    def _finish(self, cards: Sequence[Card], new: Sequence[Card], html: str) -> str:
        for card in cards:
            if url := self._reference and self._reference(card):
                linked = opening_tag(card, f' href="{html_text(url)}" draggable="false">')
                html = html.replace(opening_tag(card), linked)
        inside, end, _ = html.rpartition("</div>")
        return inside + "".join(map(self._card_html, new)) + end

    def _card_html(self, card: Card) -> str:
        """The card as a `template` element, which neither a search index nor the browser's own search reads."""
        name, signature, summary = map(html_text, (card.names[0], card.signature, card.summary))
        links = "".join(map(self._late_link, card.names)) if self._late_link else ""
        parts = {"<a>{}</a>": name, "<p>{}</p>": summary, "<pre>{}</pre>": signature, "<span hidden>{}</span>": links}
        body = "".join(markup.format(text) for markup, text in parts.items() if text)
        return f'<template data-card="{html_text(card.names[-1])}" data-search-exclude>{body}</template>'
