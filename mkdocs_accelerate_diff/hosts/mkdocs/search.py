"""Helping MkDocs' search plugins to find names in code, and to index it only once."""

import re
from collections.abc import Callable
from functools import partial
from html import unescape
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from ...caching import Memo

_DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_SHORTEST = 3
# The indexes that read no more of a page than `_add_page` goes by, each with where it keeps its entries.
_ENTRY_LISTS = {"material.plugins.search.plugin": "entries", "mkdocs.contrib.search.search_index": "_entries"}


def buried_names(plain: str) -> str:
    """The names in some HTML's code that never stand as words of their own, with and without their dots.

    Search splits text only at spaces and hyphens, so that `a.name(x)` is one word.
    """
    code = unescape(re.sub("<[^>]*>", " ", plain))
    names = (name for dotted in dict.fromkeys(_DOTTED_NAME.findall(code)) for name in (dotted, *dotted.split(".")))
    words = set(code.split())
    return " ".join(name for name in dict.fromkeys(names) if len(name) >= _SHORTEST and name not in words)


def reuse_search_entries(config: MkDocsConfig, memo: Memo) -> None:
    """Indexing the examples of unchanged pages would be the largest part of a rebuild."""
    for plugin in config.plugins.values():
        index: Any = getattr(plugin, "search_index", None)
        if hasattr(index, _ENTRY_LISTS.get(type(index).__module__, "")) and "add_entry_from_context" not in vars(index):
            index.add_entry_from_context = partial(_add_page, index, index.add_entry_from_context, memo)


def _add_page(index: Any, add: Callable[[Page], None], memo: Memo, page: Page) -> None:
    entries = getattr(index, _ENTRY_LISTS[type(index).__module__])
    about = repr((type(index), index.config, page.url, page.title, page.meta, str(page.toc)))
    count = len(entries)

    def indexed(_: object) -> list[list[dict[str, Any]]]:
        add(page)
        return [entries[count:]]

    if "data-adiff=" in (page.content or ""):
        [own] = memo.each([(_add_page, about, page.content)], indexed)
        # Copies, since other plugins alter entries in place.
        entries[count:] = map(dict, own)
    else:
        add(page)
