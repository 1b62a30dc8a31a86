"""The MkDocs plugin: which of MkDocs' events does what, and in which order among other plugins."""

from functools import cached_property
from html import unescape
from typing import TYPE_CHECKING, Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from ...collecting import count_all_as_old, seldom_collecting

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from .build import Build
    from .builder import Builder


class AccelerateDiffPlugin(BasePlugin):  # type: ignore[type-arg]
    @cached_property
    def _builder(self) -> "Builder":
        """Loaded at the first event, since MkDocs also imports a plugin that is not `enabled`."""
        # Loading makes no garbage, so the collector need not go over the modules again and again.
        with seldom_collecting():
            from .builder import Builder

            count_all_as_old()
        return Builder()

    @property
    def _build(self) -> "Build":
        return self._builder.build

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        """Only stores the options. `on_config` validates them, together with any given to the extension."""
        self.config = dict(options)
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._builder.is_dirty, self._builder.is_serving = dirty, command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        self._builder.configure(config, self.config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._builder.start()

    def _add_files(self, files: Files, *, config: MkDocsConfig) -> None:
        self._builder.add_files(files, config)

    @event_priority(-101)
    def _settle_files(self, files: Files, *, config: MkDocsConfig) -> None:
        self._builder.settle_files(files, config)

    on_files = CombinedEvent(_add_files, _settle_files)

    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        """Tells the extension which page comes next, and forgets what that page showed before."""
        self._build.current, self._build.files = page.file, files
        self._build.usage.pages.pop(page.file.src_uri, None)

    @event_priority(200)
    def _fill_page(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Gives other plugins the page with plain diffs, before any of them reads it."""
        return self._build.with_plain_forms(html)

    def _note_page(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Notes the page's title for "Used on" links, and our ids for MkDocs' check of anchors."""
        if use := self._build.usage.pages.get(page.file.src_uri):
            use.title = unescape(str(page.title))
            page.present_anchor_ids = use.ids.union(page.present_anchor_ids or ())

    on_page_content = CombinedEvent(_fill_page, _note_page)

    @event_priority(100)
    def _enter_page(self, context: Any, *, page: Page, config: MkDocsConfig, nav: Any) -> None:
        """Adds the words that only search needs, just before it indexes the page."""
        # Material's blog converts its excerpts now, and their links must start from this page.
        self._build.current = page.file
        page.content = page.content and self._build.for_search(page.content)

    @event_priority(-90)
    def _finish_page(self, context: Any, *, page: Page, config: MkDocsConfig, nav: Any) -> None:
        """Swaps the coloured diffs in, now that search has read the plain ones."""
        self._build.finish_page(page)

    on_page_context = CombinedEvent(_enter_page, _finish_page)

    @event_priority(100)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        """Colours the diffs that a template took from other pages, such as a blog's excerpts."""
        self._build.release_page(page)
        return self._build.finish(output)

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._builder.finish_printed_site(config)
        self._builder.end()

    def on_build_error(self, *, error: Exception) -> None:
        self._builder.end()

    def on_serve(self, server: "LiveReloadServer", *, config: MkDocsConfig, builder: Any) -> None:
        self._builder.watch(server, config)

    def on_shutdown(self) -> None:
        self._builder.close()
