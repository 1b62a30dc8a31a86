"""Links to the site's reference, which mkdocstrings registers with autorefs."""

from contextlib import suppress
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from ...model import Card


def reference_url(config: MkDocsConfig, from_url: str, card: Card) -> str | None:
    """The URL of the card's entry, relative to the page at `from_url`. Call it once every page is converted."""
    autorefs: Any = config.plugins.get("autorefs")
    if not autorefs:
        return None
    # MkDocs gives the home page's file the URL `./`, which autorefs would count as a folder to climb out of.
    from_url = from_url.removeprefix("./")
    # Otherwise a name that is documented twice gets a warning, about a link that nobody wrote.
    was_set, autorefs.config.resolve_closest = autorefs.config.resolve_closest, True
    try:
        for name in card.names:
            with suppress(KeyError):
                found = autorefs.get_item_url(name, from_url)
                # autorefs before 1.4 gives the URL alone, and later ones a title too.
                return found if isinstance(found, str) else str(found[0])
        return None
    finally:
        autorefs.config.resolve_closest = was_set
