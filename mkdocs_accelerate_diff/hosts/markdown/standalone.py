"""Finding the page without the plugin: on Zensical, on MkDocs, or in bare Python-Markdown."""

import time
from pathlib import Path
from typing import Any

from markdown import Markdown

from ...caching import Memo
from ...checks.api.checker import TypeChecker
from ...config.finding import locate_option, site_options
from ...markup.pages import markdown_files
from ...model import Problem, short_path
from ...project import Project
from .internals import mkdocs_page, zensical_page
from .log import BuildLog
from .page import CurrentPage
from .survey import SurveyedSite


def theme_locale(theme: Any) -> str:
    """The theme's locale, which Material and Zensical call `language`."""
    return str(theme.get("language") or theme.get("locale") or "")


def source_pages(files: Any) -> list[Path]:
    """The files of MkDocs' pages, without those that are left out or generated."""
    return [
        Path(file.abs_src_path) for file in files.documentation_pages() if file.abs_src_path and not file.generated_by
    ]


class Session:
    """The memo, ty and the log, shared by all pages. A host makes the extension anew for each page."""

    def __init__(self) -> None:
        self.memo = Memo()
        self.checker = TypeChecker()
        self.log = BuildLog()
        self._site: SurveyedSite | None = None
        self._converted: dict[Path, object] = {}
        self._started = time.time()

    def enter(self, source: Path, conversion: object) -> None:
        """Starts a new build if this page comes again, or was saved since the last began. Zensical gives no sign."""
        if self._converted.get(source) is conversion:
            return
        if source in self._converted or (source.is_file() and source.stat().st_mtime > self._started):
            self.log, self._site, self._converted, self._started = BuildLog(), None, {}, time.time()
        self._converted[source] = conversion

    def site(
        self, values: dict[str, Any], config_file: Path, docs_dir: Path | None, locale: str, keep: bool
    ) -> SurveyedSite:
        """The site, read anew for each page unless `keep` says that `enter` or the host marks each build's start."""
        if not (keep and self._site):
            self._site = SurveyedSite(
                Project(config_file, site_options(values, config_file), self.memo, locale, checker=self.checker),
                docs_dir,
            )
        return self._site


def session_of(md: Markdown, own: Session) -> Session:
    """The session that the host's pages share, or `own` where there is no host."""
    if zensical := zensical_page(md):
        session = zensical.kept_for_the_process(own)
        session.enter(zensical.source, zensical.conversion)
        return session
    mkdocs = mkdocs_page(md)
    return mkdocs.kept_for_the_build(own) if mkdocs else own


def standalone_page(md: Markdown, values: dict[str, Any], session: Session) -> CurrentPage:
    config_file, source, docs_dir, watched = Path("mkdocs.yml").absolute(), Path("page").absolute(), None, None
    mkdocs, locale = mkdocs_page(md), ""
    if zensical := zensical_page(md):
        config_file = zensical.root / ("zensical.toml" if (zensical.root / "zensical.toml").exists() else "mkdocs.yml")
        docs_dir, source, watched = zensical.docs_dir, zensical.source, zensical.watched
        locale = theme_locale(zensical.theme)
    elif mkdocs:
        config_file = Path(mkdocs.config.config_file_path or config_file)
        docs_dir = Path(mkdocs.config.docs_dir)
        source = docs_dir / mkdocs.file.src_uri
        locale = theme_locale(mkdocs.config.theme)
    site = session.site(values, config_file, docs_dir, locale, keep=docs_dir is not None)
    page = CurrentPage(site.presenter, site, session.log, source, mkdocs.to_url if mkdocs else str)
    page.before_first_directive = lambda: _report(site.project, session.log, watched)
    return page


def report_pages(md: Markdown, page: CurrentPage) -> None:
    """Checks and reports on all the site's pages, since a host may convert only those that have changed."""
    if mkdocs := mkdocs_page(md):
        page.log.report_pages(page.project, source_pages(mkdocs.files))
    elif isinstance(page.host, SurveyedSite) and page.host.docs_dir:
        page.log.report_pages(page.project, markdown_files(page.host.docs_dir))


def _report(project: Project, log: BuildLog, watched: list[Path] | None) -> None:
    if watched is not None:
        # Zensical shows nothing of a log below a warning.
        log.tell(project.catalog.notes)
    log.report_project(project)
    if watched is not None and not project.is_bundled and not any(map(project.folder.is_relative_to, watched)):
        folder = short_path(project.folder, project.root)
        message = f"Add '{folder}' to `watch`, or Zensical keeps stale pages after an example changes."
        log.warn([Problem(locate_option(project.config_file, ()), "format", message)])
