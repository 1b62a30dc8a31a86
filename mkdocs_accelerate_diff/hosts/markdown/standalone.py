"""Finding the page without the plugin: on Zensical, on MkDocs, or in bare Python-Markdown."""

import os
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
from .log import BuildLog
from .page import CurrentPage
from .survey import SurveyedSite

_KEY = "accelerate_diff_session"


def link_converter(md: Markdown) -> Any:
    """The part of MkDocs that turns links into URLs, if MkDocs is converting this page."""
    return md.treeprocessors["relpath"] if "relpath" in md.treeprocessors else None  # noqa: SIM401 (no dict)


def theme_locale(theme: Any) -> str:
    """Material and Zensical call it `language`."""
    return str(theme.get("language") or theme.get("locale") or "")


def source_pages(files: Any) -> list[Path]:
    """The files of MkDocs' pages, without those that are left out or generated."""
    return [
        Path(file.abs_src_path) for file in files.documentation_pages() if file.abs_src_path and not file.generated_by
    ]


class Session:
    """What outlasts a page. A host makes the extension anew for each, so this is kept on an object of the host's."""

    def __init__(self) -> None:
        self.memo = Memo()
        self.checker = TypeChecker()
        self.log = BuildLog()
        self._site: SurveyedSite | None = None
        self._converted: dict[Path, object] = {}
        self._started = time.time()

    def enter(self, source: Path, conversion: object) -> None:
        """Zensical's server gives no sign of a new build, other than a page that comes again or was saved since."""
        if self._converted.get(source) is conversion:
            return
        if source in self._converted or (source.is_file() and source.stat().st_mtime > self._started):
            self.log, self._site, self._converted, self._started = BuildLog(), None, {}, time.time()
        self._converted[source] = conversion

    def site(
        self, values: dict[str, Any], config_file: Path, docs_dir: Path | None, locale: str, keep: bool
    ) -> SurveyedSite:
        """`keep` says that the host shows where a build starts, so the files need reading only then."""
        if not (keep and self._site):
            self._site = SurveyedSite(
                Project(config_file, site_options(values, config_file), self.memo, locale, checker=self.checker),
                docs_dir,
            )
        return self._site


def session_of(md: Markdown, own: Session) -> Session:
    """`own` serves where there is no host."""
    session: Session = own
    if "rendering_context" in md.preprocessors:
        context: Any = md.preprocessors["rendering_context"]
        session = context.config.setdefault(_KEY, own)
        session.enter(Path(context.config["root_dir"], context.config["docs_dir"], context.page.path), context.page)
    elif converter := link_converter(md):
        # MkDocs collects its files anew for each build.
        session = vars(converter.files).setdefault(_KEY, own)
    return session


def standalone_page(md: Markdown, values: dict[str, Any], session: Session) -> CurrentPage:
    config_file, source, docs_dir, watched = Path("mkdocs.yml").absolute(), Path("page").absolute(), None, None
    converter, locale = link_converter(md), ""
    if "rendering_context" in md.preprocessors:
        context: Any = md.preprocessors["rendering_context"]
        root = Path(os.path.abspath(context.config["root_dir"]))
        config_file = root / ("zensical.toml" if (root / "zensical.toml").exists() else "mkdocs.yml")
        docs_dir = Path(os.path.normpath(root / context.config["docs_dir"]))
        source = docs_dir / context.page.path
        locale = theme_locale(context.config.get("theme", {}))
        watched = [Path(os.path.normpath(root / path)) for path in context.config.get("watch", [])]
    elif converter:
        config_file = Path(converter.config.config_file_path or config_file)
        docs_dir = Path(converter.config.docs_dir)
        source = docs_dir / converter.file.src_uri
        locale = theme_locale(converter.config.theme)
    site = session.site(values, config_file, docs_dir, locale, keep=docs_dir is not None)
    page = CurrentPage(site.presenter, site, session.log, source, converter.path_to_url if converter else str)
    page.before_first_directive = lambda: _report(site.project, session.log, watched)
    return page


def report_pages(md: Markdown, page: CurrentPage) -> None:
    """All of them at once, since a host converts only the pages that have changed."""
    if converter := link_converter(md):
        page.log.report_pages(page.project, source_pages(converter.files))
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
