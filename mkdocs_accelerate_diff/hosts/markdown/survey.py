"""Finding out from a site's Markdown files which pages show which examples, where no plugin can tell."""

import base64
import mimetypes
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ...config.directive_options import IndexOptions
from ...files import read_text
from ...markup.directive import directives_in, read_directive
from ...markup.pages import markdown_files
from ...model import InputError, Location
from ...presenter import Presenter
from ...project import Project
from ...render.assets import is_served_from
from ...usage import PageUse, Usage
from .page import CurrentPage


class _Surveyed(NamedTuple):
    title: str
    names: tuple[str, ...]
    """As written."""
    has_full_index: bool


def _survey(text: str, page: Path) -> _Surveyed:
    names, has_full_index = [], False
    for _, written in directives_in(text):
        # Each page reports its own faults when it is converted.
        with suppress(InputError):
            directive = read_directive(written, Location(page))
            if isinstance(directive, IndexOptions):
                has_full_index |= not directive.model_fields_set
            else:
                names.append(directive.name)
    heading = re.search(r"\A---\n(?:.+\n)*?title: *(.+)|^# +(.+)", text, re.MULTILINE)
    return _Surveyed((heading[1] or heading[2]).strip("\"' #") if heading else page.stem, tuple(names), has_full_index)


class SurveyedSite:
    def __init__(self, project: Project, docs_dir: Path | None) -> None:
        self.project = project
        self.presenter = Presenter(project)
        self.docs_dir = docs_dir

    @cached_property
    def _pages(self) -> dict[Path, _Surveyed]:
        pages = {}
        for page in markdown_files(self.docs_dir) if self.docs_dir else ():
            with suppress(InputError):
                pages[page] = self.project.memo(_survey, read_text(page), page)
        return pages

    @cached_property
    def _usage(self) -> Usage:
        names = self.project.catalog.names
        return Usage(
            {
                str(path): PageUse(
                    page.title, {found[0] for found in map(names.matches, page.names) if len(found) == 1}
                )
                for path, page in self._pages.items()
            }
        )

    def when_site_is_read(self, html: Callable[[], str], plain: str) -> str:
        return html()

    def publish(self, path: Path) -> Path | str:
        """An extension cannot add files to a site, so one from outside the docs folder goes into the page."""
        if not self.docs_dir or is_served_from(self.docs_dir, path) or not os.path.isfile(path):
            return path
        media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"

    def index_page(self, name: str) -> Path | None:
        return next((path for path, page in self._pages.items() if page.has_full_index), None)

    def pages_showing(self, name: str, seen_from: CurrentPage) -> list[tuple[str, str]]:
        if not self.docs_dir:
            return [("", "")] if name in seen_from.use.examples else []
        return [
            (self._pages[path].title, "" if path == seen_from.source else seen_from.to_url(seen_from.href(path)))
            for path in map(Path, self._usage.pages_showing(name))
        ]
