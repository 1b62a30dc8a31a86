"""Finding the page without the plugin: on Zensical, on MkDocs, or in bare Python-Markdown."""

import os
from pathlib import Path
from typing import Any

from markdown import Markdown

from ...model import Problem, short_path
from ...project import Project
from ...read.config import locate_option, site_options
from .page import Page, log

# These hosts make the extension anew for each page, so what has been said is kept here, by project.
_warned: dict[Path, set[Problem]] = {}
_noted: set[tuple[Path, str]] = set()


def link_converter(md: Markdown) -> Any:
    """The part of MkDocs that turns links into URLs, if MkDocs is converting this page."""
    return md.treeprocessors["relpath"] if "relpath" in md.treeprocessors else None  # noqa: SIM401 (no dict)


class _StandalonePage(Page):
    watched: list[Path] | None = None

    def note_directive(self) -> None:
        super().note_directive()
        project = self.project
        for note in project.notes():
            if (project.root, note) not in _noted:
                _noted.add((project.root, note))
                log.info("%s", note)
        if self.watched is None or project.is_bundled or not self.docs_dir:
            return
        if not any(project.folder.is_relative_to(path) for path in self.watched):
            folder = short_path(project.folder, project.root)
            message = f"Add '{folder}' to `watch`, or Zensical keeps stale pages after an example changes."
            self.report([Problem(locate_option(project.config_file, ()), "format", message)])


def standalone_page(md: Markdown, values: dict[str, Any], warned: set[Problem]) -> Page:
    """`warned` serves where there is no host."""
    config_file, source, docs_dir, watched = Path("mkdocs.yml").absolute(), Path("page").absolute(), None, None
    converter = link_converter(md)
    if "rendering_context" in md.preprocessors:
        context: Any = md.preprocessors["rendering_context"]
        root = Path(os.path.abspath(context.config["root_dir"]))
        config_file = root / ("zensical.toml" if (root / "zensical.toml").exists() else "mkdocs.yml")
        docs_dir = Path(os.path.normpath(root / context.config["docs_dir"]))
        source = docs_dir / context.page.path
        watched = [Path(os.path.normpath(root / path)) for path in context.config.get("watch", [])]
    elif converter:
        config_file = Path(converter.config.config_file_path or config_file)
        docs_dir = Path(converter.config.docs_dir)
        source = docs_dir / converter.file.src_uri
    if docs_dir:
        warned = _warned.setdefault(config_file, set())
    project = Project(config_file, site_options(values, config_file))
    page = _StandalonePage(project, source, docs_dir, warned, converter.path_to_url if converter else str)
    page.watched = watched
    return page
