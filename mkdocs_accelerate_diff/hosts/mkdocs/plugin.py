"""The MkDocs plugin. The Markdown extension renders examples; this adds assets, the index page and watching."""

import gc
from contextlib import ExitStack
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page

from ...collecting import seldom_collecting, skip_collection_at_exit

# Loading these makes no garbage, so the collector need not go over them again and again.
with seldom_collecting():
    from ...caching import Memo
    from ...checks.api.checker import TypeChecker
    from ...config.finding import site_options
    from ...model import InputError
    from ...project import Project
    from ...render.assets import SCRIPT, STYLESHEET, write_assets
    from ...usage import Usage
    from ..markdown.standalone import source_pages, theme_locale
    from .build import ASSETS, Build, BuildExtension, has_stand_ins
    from .dirty import refresh_pages
    from .index_page import add_index_pages, shows_examples
    from .internals import extension_options, printed_site, reuse_search_entries, translation_in_hand

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from .watching import Watcher

_BUILDS_BETWEEN_COLLECTIONS = 10


class AccelerateDiffPlugin(BasePlugin):  # type: ignore[type-arg]
    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(prefix="accelerate-diff-")
        self._dirty = self._is_serving = False
        self._watcher: Watcher | None = None
        self._builds = 0
        self._memo = Memo()
        self._checker = TypeChecker()
        self._during_build = ExitStack()
        self._usage: dict[str, Usage] = {}
        """For `--dirty`, what each page showed in the last build. By language, as static-i18n builds each apart."""

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        """Only stores the options. `on_config` validates them, together with any given to the extension."""
        self.config = dict(options)
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._dirty, self._is_serving = dirty, command == "serve"

    def on_shutdown(self) -> None:
        if self._watcher:
            self._watcher.poller.stop()
        self._scratch.cleanup()
        self._checker.close()
        skip_collection_at_exit()

    def on_config(self, config: MkDocsConfig) -> None:
        """Starts a build, and adds our extension, stylesheet and script to the config."""
        # A config that also serves Zensical lists the extension, perhaps with options.
        values = extension_options(config).get("accelerate_diff", {}) | self.config
        config_file = Path(config.config_file_path or "mkdocs.yml")
        translation = translation_in_hand(config)
        locale = translation.language if translation else theme_locale(config.theme)
        try:
            options = site_options(values, config_file)
            project = Project(config_file, options, self._memo, locale, checker=self._checker)
        except InputError as error:
            raise PluginError(str(error)) from None
        self._build = Build(project, config, Usage(), self._is_serving)
        extensions: list[Any] = config.markdown_extensions
        extensions[:] = [
            other for other in extensions if other != "accelerate_diff" and not isinstance(other, BuildExtension)
        ]
        extensions.append(BuildExtension(self._build))
        # First, so that the site's own styles win.
        if (stylesheet := f"{ASSETS}/{STYLESHEET}") not in config.extra_css:
            config.extra_css.insert(0, stylesheet)
            config.extra_javascript.append(f"{ASSETS}/{SCRIPT}")

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Pauses polling and most garbage collection until the build ends."""
        self._builds += 1
        if self._builds % _BUILDS_BETWEEN_COLLECTIONS == 0:
            # Else the pages of old builds, which refer to each other, pile up for hundreds of edits.
            gc.collect()
        self._during_build.enter_context(seldom_collecting())
        if self._watcher:
            # A change would have to wait for this build anyway.
            self._during_build.enter_context(self._watcher.poller.pause)

    def on_build_error(self, *, error: Exception) -> None:
        self._during_build.close()

    def _add_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """Reports the examples' problems, and adds the assets and the index page to the site's files."""
        build = self._build
        build.files = files
        if shows_examples(build):
            build.log.report_project(build.project)
        build.log.report_pages(build.project, source_pages(files))
        for asset in write_assets(Path(self._scratch.name, ASSETS)):
            if f"{ASSETS}/{asset.name}" not in files.src_uris:
                build.add_file(f"{ASSETS}/{asset.name}", asset)
        # The index is added now, so that literate-nav's globs find it. With static-i18n it has to wait.
        if not translation_in_hand(config):
            add_index_pages(build, Path(self._scratch.name))

    @event_priority(-101)
    def _settle_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """Finishes the file list once static-i18n, which refuses generated pages, and literate-nav have run."""
        build = self._build
        build.files = files
        if translation := translation_in_hand(config):
            add_index_pages(build, Path(self._scratch.name), translation.url_prefix)
        if build.index and config.nav:
            build.index.inclusion = InclusionLevel.NOT_IN_NAV
        if self._dirty:
            build.usage = self._usage.setdefault(translation.language if translation else "", build.usage)
            refresh_pages(build)
        if self._watcher:
            self._watcher.watch(build.project)
        if self._is_serving:
            reuse_search_entries(config, self._memo, lambda page: has_stand_ins(page.content or ""))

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
        page.content = page.content and self._build.finish(page.content)

    on_page_context = CombinedEvent(_enter_page, _finish_page)

    @event_priority(100)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        """Colours the diffs that a template took from other pages, such as a blog's excerpts."""
        return self._build.finish(output)

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Colours the diffs on print-site's page, and ends the build."""
        if (path := printed_site(config)) and path.is_file():
            path.write_text(self._build.finish(path.read_text("utf-8")), "utf-8")
        self._during_build.close()

    def on_serve(self, server: "LiveReloadServer", *, config: MkDocsConfig, builder: Any) -> None:
        """Starts watching the examples, and all that they read."""
        from .watching import Watcher  # A plain build need not load the server.

        theirs = [config.docs_dir, config.config_file_path, *config.watch]
        self._watcher = Watcher(server, theirs, Path(self._scratch.name))
        self._watcher.watch(self._build.project)
