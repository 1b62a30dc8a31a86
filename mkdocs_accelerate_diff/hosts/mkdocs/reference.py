"""Links to the site's reference, which mkdocstrings registers with autorefs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    with _taking_the_closest(autorefs):
        for name in card.names:
            with suppress(KeyError):
                found = autorefs.get_item_url(name, from_url)
                # autorefs before 1.4 gives the URL alone, and later ones a title too.
                return found if isinstance(found, str) else str(found[0])
    return None


@contextmanager
def _taking_the_closest(autorefs: Any) -> Iterator[None]:
    """Has autorefs choose among a name's entries without a warning, which would be about a link that nobody wrote.

    A name has several if it is documented twice, or if it is a method that several documented classes inherit.
    """
    logs = [logging.getLogger(f"{host}.plugins.{type(autorefs).__module__}") for host in ("mkdocs", "properdocs")]
    was_set, autorefs.config.resolve_closest = autorefs.config.resolve_closest, True
    for log in logs:
        log.addFilter(_drop_record)
    try:
        yield
    finally:
        autorefs.config.resolve_closest = was_set
        for log in logs:
            log.removeFilter(_drop_record)


def _drop_record(record: logging.LogRecord) -> bool:
    return False
