"""Every use of the undocumented parts of MkDocs and of other plugins. Each says which result or saving needs it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from ...caching import Memo

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# The indexes that read no more of a page than `_search_page` goes by, each with where it keeps its entries.
_ENTRY_LISTS = {"material.plugins.search.plugin": "entries", "mkdocs.contrib.search.search_index": "_entries"}


def extension_options(config: MkDocsConfig) -> dict[str, dict[str, Any]]:
    """The options of each Markdown extension. Ours may be written there, in a config that also serves Zensical."""
    return config.mdx_configs


def mark_modified(file: File) -> None:
    """Has `--dirty` redo the page. It goes by the page's own time, and would keep an edited example stale."""
    file.is_modified = lambda: True  # type: ignore[method-assign]


class Translation(NamedTuple):
    language: str
    url_prefix: str


def translation_in_hand(config: MkDocsConfig) -> Translation | None:
    """Which of its builds static-i18n is making, which decides the labels, the examples and the index's URL."""
    i18n: Any = config.plugins.get("i18n")
    if not i18n:
        return None
    language = str(i18n.current_language or i18n.default_language)
    return Translation(language, "" if language == i18n.default_language else f"{language}/")


def printed_site(config: MkDocsConfig) -> Path | None:
    """The page that print-site has written. It joins the others before their diffs are coloured."""
    printer: Any = next((plugin for plugin in config.plugins.values() if hasattr(plugin, "print_page")), None)
    return Path(printer.print_page.file.abs_dest_path) if printer else None


def reuse_search_work(config: MkDocsConfig, memo: Memo, is_worth_keeping: Callable[[Page], bool]) -> None:
    """Has MkDocs' and Material's search go over an unchanged page only once.

    It saves over a quarter of a rebuild with 1,000 examples and the index.
    """
    handlers = config.plugins.events["page_context"]
    for at, handler in enumerate(handlers):
        index = getattr(getattr(handler, "__self__", None), "search_index", None)
        if hasattr(index, _ENTRY_LISTS.get(type(index).__module__, "")):
            handlers[at] = partial(_search_page, handler, memo, is_worth_keeping)


def _search_page(
    handler: Any, memo: Memo, is_worth_keeping: Callable[[Page], bool], context: Any, *, page: Page, **more: Any
) -> None:
    """Does what a search plugin's `on_page_context` does: it adds entries, and Material's also edits the content."""
    if not is_worth_keeping(page):
        handler(context, page=page, **more)
        return
    index = handler.__self__.search_index
    entries = getattr(index, _ENTRY_LISTS[type(index).__module__])
    about = repr((type(index), index.config, page.url, page.title, page.meta, str(page.toc)))
    count = len(entries)

    def searched(_: object) -> list[tuple[list[dict[str, Any]], str | None]]:
        handler(context, page=page, **more)
        return [(entries[count:], page.content)]

    [(own, page.content)] = memo.each([(_search_page, about, page.content)], searched)
    # Copies, since other plugins alter entries in place.
    entries[count:] = map(dict, own)


def rebuild_trigger(server: "LiveReloadServer", idle_folder: Path) -> Callable[[Path], None]:
    """A function that tells the server of a changed file which it does not watch itself.

    The server rebuilds on the events of a folder that it watches, so ours are queued in the name of an idle one.
    Touching a file there instead would add up to half a second to a rebuild of about one.
    """
    # A plain build need not load watchdog.
    from watchdog.events import FileModifiedEvent, FileSystemEventHandler

    server.watch(str(idle_folder))
    watch = server.observer.schedule(FileSystemEventHandler(), str(idle_folder), recursive=True)
    return lambda path: server.observer.event_queue.put((FileModifiedEvent(str(path)), watch))
