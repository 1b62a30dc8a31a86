"""What one MkDocs build knows, and its help to the extension."""

import hashlib
import os
import re
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from ...caching import Memo
from ...model import Example
from ...presenter import Presenter
from ...project import Project
from ...render.index import Paging
from ...usage import PageUse, Usage
from ..markdown.extension import AccelerateDiffExtension
from ..markdown.internals import mkdocs_page
from ..markdown.log import BuildLog
from ..markdown.page import CurrentPage
from ..markdown.survey import SurveyedSite
from .internals import extension_options
from .reference import reference_url
from .search import buried_names

ASSETS = "assets/accelerate-diff"
_STAND_IN = re.compile(r'<div data-adiff="(\d+)">([^<]*+(?:<(?!/div>)[^<]*+)*+)</div>')


def has_stand_ins(html: str) -> bool:
    return '<div data-adiff="' in html


class Build:
    """One build's files and pages. The Markdown extension asks it about the site, as its `Host`."""

    def __init__(self, project: Project, config: MkDocsConfig, usage: Usage, is_preview: bool) -> None:
        self.project = project
        self.presenter = Presenter(project)
        self.config = config
        self.usage = usage
        self.is_preview = is_preview
        self._docs_path = config.docs_dir
        self.docs_dir = Path(config.docs_dir)
        self.log = BuildLog()
        self.files = Files([])
        self.current: File | None = None
        self.index: File | None = None
        self.index_parts: dict[str, list[Example]] = {}
        """For an index that is too large for one page: the examples on each further page, by its source URI."""
        self.whole_list: File | None = None
        self.part_of: dict[str, str] = {}
        self._survey = SurveyedSite(project, self.docs_dir)
        self._finished: list[Callable[[], str]] = []
        self._plain: list[str] = []
        self._unfinished: str | None = None
        """The content of the page in hand, with its stand-ins."""

    def add_file(self, uri: str, source: Path, inclusion: InclusionLevel = InclusionLevel.INCLUDED) -> File:
        file = File(uri, None, self.config.site_dir, self.config.use_directory_urls, inclusion=inclusion)
        file.abs_src_path, file.generated_by = str(source), "accelerate-diff"
        self.files.append(file)
        return file

    def page(self, md: Markdown) -> CurrentPage:
        converting, file = mkdocs_page(md), self.current
        # The last build's own path is quicker to find in the memo's keys than an equal one.
        source = self.project.memo(Path, self._docs_path, file.src_uri if file else "index.md")
        page = CurrentPage(
            self.presenter, self, self.log, source, converting.to_url if converting else str, needs_assets=False
        )
        page.markdown_setup, page.is_preview = self._markdown_setup, self.is_preview
        if file:
            page.use = self.usage.pages.setdefault(file.src_uri, PageUse())
            page.paging = self._paging(file)
            page.reference = partial(reference_url, self.config, file.url)
        return page

    @cached_property
    def _markdown_setup(self) -> str:
        extensions: list[object] = list(self.config.markdown_extensions)
        return repr(
            [[name if isinstance(name, str) else type(name) for name in extensions], extension_options(self.config)]
        )

    def _paging(self, file: File) -> Paging:
        if not (self.index and self.whole_list and (file is self.index or file.src_uri in self.index_parts)):
            return Paging()
        paging = Paging(whole_list=self.whole_list.url_relative_to(file))
        if file is not self.index:
            return paging._replace(only=self.index_parts[file.src_uri], home=self.index.url_relative_to(file))
        urls = {part: self.files.src_uris[part].url_relative_to(file) for part in self.index_parts}
        return paging._replace(elsewhere={name: urls[part] for name, part in self.part_of.items()})

    def when_site_is_read(self, html: Callable[[], str], plain: str) -> str:
        """Gives a numbered stand-in. Search gets `plain` in it, as parsing coloured HTML costs as much as colouring."""
        self._finished.append(html)
        self._plain.append(plain)
        return f'<div data-adiff="{len(self._finished) - 1}"></div>'

    def with_plain_forms(self, html: str) -> str:
        """Puts the plain diffs into the stand-ins. Any earlier, each of Markdown's postprocessors would read them."""
        return _STAND_IN.sub(lambda found: f'<div data-adiff="{found[1]}">{self._plain[int(found[1])]}</div>', html)

    def for_search(self, html: str) -> str:
        """Adds to each stand-in the names in its code, so that search finds them."""
        return self.project.memo(_with_buried_names, html, self.project.memo) if has_stand_ins(html) else html

    def finish(self, html: str) -> str:
        """Replaces each stand-in with its coloured HTML."""
        return _STAND_IN.sub(lambda found: self._finished[int(found[1])](), html) if has_stand_ins(html) else html

    def finish_page(self, page: Page) -> None:
        self._unfinished = page.content
        page.content = page.content and self.finish(page.content)
        if page.file.src_uri in self.index_parts:
            # Only search needed these entries. The page has its own list, of all features and not just this part's.
            for title in page.toc:
                title.children.clear()

    def release_page(self, page: Page) -> None:
        """Under `serve`, frees a written page's coloured HTML, so that the next page can use the same memory."""
        if self.is_preview and has_stand_ins(self._unfinished or ""):
            page.content = self._unfinished

    def publish(self, path: Path) -> Path:
        if path.is_relative_to(self.docs_dir):
            # Examples may be kept in the docs folder and excluded from it, with their images.
            file = self.files.src_uris.get(path.relative_to(self.docs_dir).as_posix())
            if not file or not file.inclusion.is_excluded() or file.is_documentation_page():
                return path
        elif not os.path.isfile(path):
            return path
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:10]
        # As text, a Markdown file from outside the docs folder does not become a page.
        uri = f"{ASSETS}/{digest}/{path.name.lstrip('.')}" + ".txt" * (path.suffix.lower() in (".md", ".markdown"))
        if uri not in self.files.src_uris:
            self.add_file(uri, path)
        return self.docs_dir / uri

    def index_page(self, name: str) -> Path | None:
        return (
            self.docs_dir / self.part_of.get(name, self.index.src_uri) if self.index else self._survey.index_page(name)
        )

    def pages_showing(self, name: str, seen_from: CurrentPage) -> list[tuple[str, str]]:
        memo = self.project.memo
        here = self.files.src_uris.get(memo(_uri_of, seen_from.source, self._docs_path))
        return [
            (title, "" if file is here else memo(get_relative_url, file.url, here.url))
            for title, file in self._pages_by_example.get(name, ())
            if here
        ]

    @cached_property
    def _pages_by_example(self) -> dict[str, list[tuple[str, File]]]:
        """The title and file of each page that shows an example. It is asked for once all pages are read."""
        pages: dict[str, list[tuple[str, File]]] = {}
        for uri, use in sorted(self.usage.pages.items()):
            file = self.files.src_uris.get(uri)
            if file and file.inclusion.is_included():
                for name in use.examples:
                    pages.setdefault(name, []).append((use.title or file.name, file))
        return pages


def _with_buried_names(html: str, memo: Memo) -> str:
    def with_names(found: re.Match[str]) -> str:
        return f"{found[0].removesuffix('</div>')}<p>{memo(buried_names, found[2])}</p></div>"

    return _STAND_IN.sub(with_names, html)


def _uri_of(source: Path, docs_dir: str) -> str:
    return source.relative_to(docs_dir).as_posix()


class BuildExtension(AccelerateDiffExtension):
    def __init__(self, build: Build) -> None:
        super().__init__(fences=build.project.options.fences)
        self.build = build

    def __deepcopy__(self, memo: object) -> "BuildExtension":
        """Other plugins copy the config, but there is only one build."""
        return self

    def build_log(self, md: Markdown) -> BuildLog:
        return self.build.log

    def page(self, md: Markdown) -> CurrentPage:
        return self.build.page(md)
