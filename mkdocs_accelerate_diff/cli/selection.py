"""From the command's paths and flags to projects and their examples."""

import os
from copy import copy
from pathlib import Path
from typing import Any

import click

from ..caching import Memo
from ..checks.api.checker import TypeChecker
from ..checks.baseline import Baseline
from ..config.finding import find_config
from ..config.site import SiteOptions
from ..model import ADVICE, FAULTS
from ..project import GALLERY_NOTE, Project


class Workspace:
    """The working directory, with its site's options if it has a site."""

    def __init__(self, strict: bool = False, update_baseline: bool = False, **flags: Any) -> None:
        config = find_config(Path.cwd())
        self.has_config = config is not None
        self.config_file = config.path if config else Path.cwd() / "mkdocs.yml"
        options = config.options if config else SiteOptions.model_validate({})
        flags = {key: value for key, value in flags.items() if value}
        self.is_api_set = "api" in flags or "api" in options.model_fields_set
        flags["api"] = options.api + flags.get("api", ())
        flags["api_path"] = flags.get("api_path", ()) + options.api_path
        # `checks` spares a build the time. The command is there to run them.
        checks = (*FAULTS, *(code for code in ADVICE if strict or code in options.checks))
        self.options = options.model_copy(update=flags | {"checks": checks, "api_cards": False})
        if update_baseline and not self.options.baseline:
            raise click.UsageError("--update-baseline needs a file: give --baseline, or set `baseline` in the config.")
        self.baseline = (
            self.options.baseline and Baseline(absolute(Path(self.options.baseline)), update_baseline)
        ) or None
        self._memo, self._checker = Memo(), TypeChecker()
        self._site: Project | None = None
        self._projects: dict[Path, Project] = {}

    def site(self) -> Project:
        self._site = self._site or self._project(self.options)
        return self._site

    def _project(self, options: SiteOptions) -> Project:
        return Project(self.config_file, options, self._memo, baseline=self.baseline, checker=self._checker)

    def project_from(self, config_file: Path, **changes: Any) -> Project:
        """A project for another config file, with these options changed and no baseline."""
        return Project(config_file, self.options.model_copy(update=changes), self._memo, checker=self._checker)

    def again(self, **changes: Any) -> "Workspace":
        """A copy that reads the files anew, with these options changed."""
        other = copy(self)
        other.options = self.options.model_copy(update=changes)
        has_baseline = self.baseline and other.options.baseline
        other.baseline = (
            Baseline(self.baseline.path, self.baseline.takes_all) if self.baseline and has_baseline else None
        )
        other._site, other._projects = None, {}
        return other

    def looked_for(self) -> set[str]:
        """The codes whose every problem has been found."""
        checks = [project.checks for project in (self.site(), *self._projects.values())]
        codes = {code for one in checks for code in one.looked_for}
        return codes if all(one.runner.is_complete for one in checks) else codes - {"api", "deprecated"}

    def site_folder(self) -> Path:
        if self.site().is_bundled:
            click.echo(GALLERY_NOTE, err=True)
        return self.site().folder

    def project_of(self, path: Path) -> Project:
        """The project for a path: the site if its examples folder holds it, or else one for the path's own folder."""
        site = self.site()
        if path.is_relative_to(site.folder) or (path == site.root and not site.is_bundled):
            return site
        folder = path if path.is_dir() else path.parent
        # Defaults from higher up still apply, as they will on the site.
        above = [parent for parent in folder.parents if parent.is_relative_to(site.root)]
        folder = next((parent for parent in reversed(above) if (parent / ".meta.yml").is_file()), folder)
        return self.project_at(folder)

    def project_at(self, folder: Path) -> Project:
        """The project that has this examples folder."""
        site = self.site()
        if folder not in self._projects and folder != site.folder:
            self._projects[folder] = self._project(self.options.model_copy(update={"examples_dir": str(folder)}))
        return self._projects.get(folder, site)


def absolute(path: Path) -> Path:
    """The absolute path, with symlinks not followed, since an example is named by where it stands."""
    return Path(os.path.abspath(path))


def echo_notes(project: Project) -> None:
    """Prints the catalog's notes, such as which files were left out, on standard error."""
    for note in project.catalog.notes:
        click.echo(note, err=True)


def names_under(project: Project, path: Path) -> list[str]:
    """The names of the examples at or below `path`, or else of those that are made from it."""
    catalog = project.catalog
    names = [name for name, file in catalog.paths.items() if file.is_relative_to(path)]
    return names or [name for name, sources in catalog.sources.items() if path in sources]
