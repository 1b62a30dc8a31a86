"""The page that the extension is converting, and what its host does for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from ...files import read_bytes, source_of
from ...model import InputError, short_path
from ...presenter import Presenter
from ...project import Project
from ...render.cards import ReferenceUrl
from ...render.index import Paging
from ...usage import PageUse
from .log import BuildLog


class Host(Protocol):
    """What the extension needs to know of the site: from the MkDocs plugin, or else from a survey of the sources."""

    def when_site_is_read(self, html: Callable[[], str], plain: str) -> str:
        """The markup to put on the page for `html`. A host may call that later, and show search `plain` instead."""

    def publish(self, path: Path) -> Path | str:
        """Makes a linked file part of the site, and gives its path in the docs folder, or a URL."""

    def index_page(self, name: str) -> Path | None:
        """The source of the index page that shows the example."""

    def pages_showing(self, name: str, seen_from: "CurrentPage") -> list[tuple[str, str]]:
        """The title and URL of each page that shows the example. The URL of `seen_from` itself is empty."""


@dataclass
class CurrentPage:
    """The page that is being converted."""

    presenter: Presenter
    host: Host
    log: BuildLog
    source: Path
    to_url: Callable[[str], str] = str
    """Turns a link to a source file into a URL. The host does that itself for Markdown links, but not for raw HTML."""
    use: PageUse = field(default_factory=PageUse)
    paging: Paging = field(default_factory=Paging)
    reference: ReferenceUrl | None = None
    """None if the host cannot say where its reference is."""
    needs_assets: bool = True
    is_preview: bool = False
    """Whether `serve` is converting it, so that no reader will see it."""
    markdown_setup: str = ""
    """The site's extensions with their options, if the host can tell them."""
    before_first_directive: Callable[[], None] = lambda: None
    """For a host with no start-of-build event, at which to report on the examples."""

    @property
    def project(self) -> Project:
        return self.presenter.project

    @cached_property
    def text(self) -> str:
        """The page's file, for finding line numbers. Empty if there is none."""
        try:
            return self.project.memo(source_of, read_bytes(self.source), self.source).text
        except InputError:
            return ""

    def href(self, path: Path) -> str:
        """A Markdown link from this page to a file of the project."""
        target = self.host.publish(path)
        return target if isinstance(target, str) else quote(short_path(target, self.source.parent))

    def feature_href(self, name: str) -> str | None:
        if name in self.use.features:
            return f"#{self.use.features[name]}"
        index = self.host.index_page(name)
        return f"{self.href(index)}#{self.presenter.feature_anchor(name)}" if index else None

    def feature_url(self, name: str) -> str | None:
        href = self.feature_href(name)
        return href if not href or href.startswith("#") else self.to_url(href)

    def pages_showing(self, name: str) -> list[tuple[str, str]]:
        return self.host.pages_showing(name, self)
