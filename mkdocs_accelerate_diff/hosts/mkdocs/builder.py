"""Starting and ending MkDocs' builds, and what lasts from one to the next."""

import gc
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files, InclusionLevel

from ...caching import Memo
from ...checks.api.checker import TypeChecker
from ...collecting import count_all_as_old, seldom_collecting, skip_collection_at_exit
from ...config.finding import site_options
from ...model import InputError
from ...project import Project
from ...render.assets import SCRIPT, STYLESHEET, write_assets
from ...usage import Usage
from ..markdown.standalone import source_pages, theme_locale
from .build import ASSETS, Build, BuildExtension, has_stand_ins
from .dirty import refresh_pages
from .index_page import add_index_pages, shows_examples
from .internals import extension_options, printed_site, reuse_search_work, translation_in_hand

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from .watching import Watcher

_BUILDS_BETWEEN_COLLECTIONS = 10


class Builder:
    """Makes each `Build`, and keeps the memo, ty and the watcher between them."""

    build: Build
    """The one in hand."""

    def __init__(self) -> None:
        self.is_dirty = self.is_serving = False
        self._scratch = TemporaryDirectory(prefix="accelerate-diff-")
        self._watcher: Watcher | None = None
        self._builds = 0
        self._memo = Memo()
        self._checker = TypeChecker()
        self._during_build = ExitStack()
        self._usage: dict[str, Usage] = {}
        """For `--dirty`, what each page showed in the last build. By language, as static-i18n builds each apart."""

    def configure(self, config: MkDocsConfig, plugin_options: dict[str, Any]) -> None:
        """Makes the next build, and adds our extension, stylesheet and script to the config."""
        # A config that also serves Zensical lists the extension, perhaps with options.
        values = extension_options(config).get("accelerate_diff", {}) | plugin_options
        config_file = Path(config.config_file_path or "mkdocs.yml")
        translation = translation_in_hand(config)
        locale = translation.language if translation else theme_locale(config.theme)
        try:
            options = site_options(values, config_file)
            project = Project(config_file, options, self._memo, locale, checker=self._checker)
        except InputError as error:
            raise PluginError(str(error)) from None
        self.build = Build(project, config, Usage(), self.is_serving)
        extensions: list[Any] = config.markdown_extensions
        extensions[:] = [
            other for other in extensions if other != "accelerate_diff" and not isinstance(other, BuildExtension)
        ]
        extensions.append(BuildExtension(self.build))
        # First, so that the site's own styles win.
        if (stylesheet := f"{ASSETS}/{STYLESHEET}") not in config.extra_css:
            config.extra_css.insert(0, stylesheet)
            config.extra_javascript.append(f"{ASSETS}/{SCRIPT}")

    def start(self) -> None:
        """Pauses polling and most garbage collection until `end`."""
        self._builds += 1
        if self._builds % _BUILDS_BETWEEN_COLLECTIONS == 0:
            # Else the pages of old builds, which refer to each other, pile up for hundreds of edits.
            gc.collect()
        self._during_build.enter_context(seldom_collecting())
        self._during_build.callback(count_all_as_old)
        if self._watcher:
            # A change would have to wait for this build anyway.
            self._during_build.enter_context(self._watcher.poller.pause)

    def add_files(self, files: Files, config: MkDocsConfig) -> None:
        """Reports the examples' problems, and adds the assets and the index page to the site's files."""
        build = self.build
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

    def settle_files(self, files: Files, config: MkDocsConfig) -> None:
        """Finishes the file list once static-i18n, which refuses generated pages, and literate-nav have run."""
        build = self.build
        build.files = files
        if translation := translation_in_hand(config):
            add_index_pages(build, Path(self._scratch.name), translation.url_prefix)
        if build.index and config.nav:
            build.index.inclusion = InclusionLevel.NOT_IN_NAV
        if self.is_dirty:
            build.usage = self._usage.setdefault(translation.language if translation else "", build.usage)
            refresh_pages(build)
        if self._watcher:
            self._watcher.watch(build.project)
        if self.is_serving:
            reuse_search_work(config, self._memo, lambda page: has_stand_ins(page.content or ""))

    def finish_printed_site(self, config: MkDocsConfig) -> None:
        """Colours the diffs on print-site's page."""
        if (path := printed_site(config)) and path.is_file():
            path.write_text(self.build.finish(path.read_text("utf-8")), "utf-8")

    def end(self) -> None:
        self._during_build.close()

    def watch(self, server: "LiveReloadServer", config: MkDocsConfig) -> None:
        """Starts watching the examples, and all that they read."""
        from .watching import Watcher  # A plain build need not load the server.

        theirs = [config.docs_dir, config.config_file_path, *config.watch]
        self._watcher = Watcher(server, theirs, Path(self._scratch.name))
        self._watcher.watch(self.build.project)

    def close(self) -> None:
        if self._watcher:
            self._watcher.poller.stop()
        self._scratch.cleanup()
        self._checker.close()
        skip_collection_at_exit()
