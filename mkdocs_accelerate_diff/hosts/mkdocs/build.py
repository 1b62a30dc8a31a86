"""What one MkDocs build knows, and its help to the extension."""

import hashlib
import re
from collections.abc import Callable
from html import unescape
from pathlib import Path

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from ...model import Example, Problem
from ...project import Project
from ...render.index import Paging, used_on_html
from ..markdown.extension import AccelerateDiffExtension
from ..markdown.page import Page
from ..markdown.standalone import link_converter

ASSETS = "assets/accelerate-diff"
_STAND_IN = re.compile(r'<pre data-adiff="(\d+)">[^<]*</pre>')


class Build:
    def __init__(self, project: Project, config: MkDocsConfig) -> None:
        self.project = project
        self.config = config
        self.files = Files([])
        self.current: File | None = None
        self.warned: set[Problem] = set()
        self.uses: dict[str, dict[str, File]] = {}
        self.pages_with_directives: set[str] = set()
        self.index: File | None = None
        self.index_parts: dict[str, list[Example]] = {}
        """For an index that is too large for one page: the examples on each further page, by its source URI."""
        self.part_of: dict[str, str] = {}
        self._finished: list[Callable[[], str]] = []

    def add_file(self, uri: str, source: Path, inclusion: InclusionLevel = InclusionLevel.INCLUDED) -> File:
        file = File(uri, None, self.config.site_dir, self.config.use_directory_urls, inclusion=inclusion)
        file.abs_src_path, file.generated_by = str(source), "accelerate-diff"
        self.files.append(file)
        return file

    def stand_in(self, html: Callable[[], str], plain: str) -> str:
        """Search plugins take as long over coloured HTML as colouring it does, so they get the plain form."""
        self._finished.append(html)
        return f'<pre data-adiff="{len(self._finished) - 1}">{plain}</pre>'

    def finish(self, html: str) -> str:
        return _STAND_IN.sub(lambda found: self._finished[int(found[1])](), html) if "data-adiff=" in html else html


class BuildExtension(AccelerateDiffExtension):
    def __init__(self, build: Build) -> None:
        super().__init__(fences=build.project.options.fences)
        self.build = build

    def __deepcopy__(self, memo: object) -> "BuildExtension":
        """Other plugins copy the config, but there is only one build."""
        return self

    def _page(self, md: Markdown) -> Page:
        return _BuildPage(self.build, md)


class _BuildPage(Page):
    needs_assets = False

    def __init__(self, build: Build, md: Markdown) -> None:
        converter = link_converter(md)
        docs_dir = Path(build.config.docs_dir)
        self.build = build
        self.file = build.current
        uri = self.file.src_uri if self.file else "index.md"
        super().__init__(
            build.project, docs_dir / uri, docs_dir, build.warned, converter.path_to_url if converter else str
        )
        if build.index and build.index_parts and self.file:
            if self.file is build.index:
                urls = {part: build.files.src_uris[part].url_relative_to(self.file) for part in build.index_parts}
                self.paging = Paging(elsewhere={name: urls[part] for name, part in build.part_of.items()})
            elif uri in build.index_parts:
                self.paging = Paging(only=build.index_parts[uri], home=build.index.url_relative_to(self.file))

    def note_directive(self) -> None:
        if self.file:
            self.build.pages_with_directives.add(self.file.src_uri)

    def note_use(self, name: str) -> None:
        if self.file:
            self.build.uses.setdefault(name, {})[self.file.src_uri] = self.file

    def deliver(self, html: Callable[[], str], plain: str) -> str:
        return self.build.stand_in(html, plain)

    def href(self, path: Path) -> str:
        docs_dir = Path(self.build.config.docs_dir)
        file = path.is_relative_to(docs_dir) and self.build.files.src_uris.get(path.relative_to(docs_dir).as_posix())
        # Examples may be kept in the docs folder and excluded from it, with their images.
        if file and file.inclusion.is_excluded() and not file.is_documentation_page():
            return self.attachment(path)
        return super().href(path)

    def attachment(self, path: Path) -> str:
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:10]
        # As text, a Markdown file from outside the docs folder does not become a page.
        uri = f"{ASSETS}/{digest}/{path.name.lstrip('.')}" + ".txt" * (path.suffix.lower() in (".md", ".markdown"))
        if uri not in self.build.files.src_uris:
            self.build.add_file(uri, path)
        return super().href(Path(self.build.config.docs_dir, uri))

    def index_page(self, name: str) -> Path | None:
        if not self.build.index:
            return super().index_page(name)
        return Path(self.build.config.docs_dir, self.build.part_of.get(name, self.build.index.src_uri))

    def used_on(self, name: str) -> str:
        files = [file for _, file in sorted(self.build.uses.get(name, {}).items()) if file.inclusion.is_included()]
        here = self.file
        pages = [(_title(file), file.url_relative_to(here)) for file in files if here and file is not here]
        return used_on_html(pages, self.project.options.labels)


def _title(file: File) -> str:
    """MkDocs keeps a title as HTML."""
    return unescape(str((file.page and file.page.title) or file.name))
