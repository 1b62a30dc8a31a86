"""What the extension needs to know of the page that it is converting."""

import base64
import logging
import mimetypes
import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from ...model import InputError, Problem, short_path
from ...project import Project
from ...read.files import read_text
from ...render.index import Paging, anchor_of, used_on_html
from .survey import Survey

# Under this name, MkDocs and ProperDocs count our warnings in strict mode.
log = logging.getLogger("mkdocs.plugins.accelerate_diff")


def warn_once(problems: Iterable[Problem], warned: set[Problem]) -> None:
    for problem in problems:
        if problem not in warned:
            warned.add(problem)
            log.warning("%s", problem)


class Page:
    """A page whose host lends no help. The MkDocs plugin overrides what it can do better."""

    needs_assets = True
    paging = Paging()

    def __init__(
        self,
        project: Project,
        source: Path,
        docs_dir: Path | None,
        warned: set[Problem],
        to_url: Callable[[str], str] = str,
    ) -> None:
        """`to_url` does for raw HTML what the host does for Markdown links."""
        self.project = project
        self.source = source
        self.docs_dir = docs_dir
        self.warned = warned
        self.to_url = to_url
        self.ids: set[str] = set()

    @cached_property
    def text(self) -> str:
        """The page's file, for finding line numbers. Empty if there is none."""
        try:
            return read_text(self.source)
        except InputError:
            return ""

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.docs_dir, self.project.catalog)

    def report(self, problems: Iterable[Problem]) -> None:
        warn_once(problems, self.warned)

    def note_directive(self) -> None:
        self.report(self.project.problems())

    def note_use(self, name: str) -> None:
        """Without a host to keep count, the survey finds the uses."""

    def deliver(self, html: Callable[[], str], plain: str) -> str:
        return html()

    def href(self, path: Path) -> str:
        """A Markdown link from this page to a file of the project."""
        if self.docs_dir and not path.is_relative_to(self.docs_dir) and os.path.isfile(path):
            return self.attachment(path)
        return quote(short_path(path, self.source.parent))

    def attachment(self, path: Path) -> str:
        """An extension cannot add files to a site, so one from outside the docs folder goes into the page."""
        media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"

    def index_page(self, name: str) -> Path | None:
        return self._survey.index_page

    def feature_href(self, name: str) -> str | None:
        anchor = anchor_of(name)
        if anchor in self.ids:
            return f"#{anchor}"
        index = self.index_page(name)
        return f"{self.href(index)}#{anchor}" if index else None

    def used_on(self, name: str) -> str:
        pages = [(title, self.to_url(self.href(path))) for path, title in self._survey.uses.get(name, {}).items()]
        return used_on_html(pages, self.project.options.labels)
