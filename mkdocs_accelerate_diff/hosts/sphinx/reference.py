"""Linking API names to their entries in the Python domain and in intersphinx's inventories."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.ext import intersphinx

from ...model import Card
from ...render.cards import PageCards


class ApiReference:
    """The entries that one build can link to. Use it only once every document is read."""

    def __init__(self, app: Sphinx, card_of: Callable[[str], Card | None]) -> None:
        """`card_of` looks a dotted name up in the packages' source."""
        self._app = app
        self._card_of = cache(card_of)
        self._has_intersphinx = "sphinx.ext.intersphinx" in app.extensions

    def add_cards(self, diffs: Iterable[nodes.Element], docname: str, can_follow: Callable[[str], bool]) -> None:
        """Adds links and cards to the `markup` of a page's diffs, from the `cards` that each has."""
        urls: dict[Card, str | None] = {}
        page = PageCards(urls.get)
        for diff in diffs:
            cards: Sequence[Card] = diff.get("cards", ())
            for card in cards:
                found = chain(self._urls(card.names, docname), self._urls(self._other_names(card, cards), docname))
                urls[card] = next(filter(can_follow, found), None)
            diff["markup"] = page.finisher(cards)(diff["markup"])

    def _urls(self, names: Iterable[str], docname: str) -> Iterator[str]:
        """The site's own entries first, and then those of other sites."""
        env, text = self._app.env, nodes.literal()
        domain, elsewhere = env.get_domain("py"), []
        for name in names:
            wanted = addnodes.pending_xref(refdomain="py", reftype="obj", reftarget=name, refdoc=docname)
            if link := domain.resolve_xref(env, docname, self._app.builder, "obj", name, wanted, text):
                yield link.get("refuri") or f"#{link['refid']}"
            elif self._has_intersphinx:
                elsewhere.append(intersphinx.missing_reference(self._app, env, wanted, text))
        yield from (link["refuri"] for link in elsewhere if link)

    def _other_names(self, card: Card, beside: Sequence[Card]) -> Iterator[str]:
        """The documented names that lead to the card's definition, as `Engine.start` does to an inherited `Base.start`.

        Those of the classes in `beside`, which the same diff names, come first.
        """
        definition = card.names[-1]
        shown = {name for other in beside for name in other.names}
        namesakes = self._entries.get(_ends_of(definition), [])
        for name in sorted(namesakes, key=lambda name: name.rpartition(".")[0] not in shown):
            if (found := self._card_of(name)) and found.names[-1] == definition:
                yield name

    @cached_property
    def _entries(self) -> dict[tuple[str, str], list[str]]:
        """Every documented name, by its first and last part."""
        env = self._app.env
        names = {name for name, *_ in env.get_domain("py").get_objects()}
        if self._has_intersphinx:
            inventory = intersphinx.InventoryAdapter(env).main_inventory
            names.update(name for kind, entries in inventory.items() if kind.startswith("py:") for name in entries)
        entries: dict[tuple[str, str], list[str]] = {}
        for name in sorted(names):
            entries.setdefault(_ends_of(name), []).append(name)
        return entries


def _ends_of(dotted: str) -> tuple[str, str]:
    return dotted.partition(".")[0], dotted.rpartition(".")[2]
