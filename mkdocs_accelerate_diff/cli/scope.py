"""What one call of `check` covers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import click

from ..config.finding import listed_blocks
from ..config.yaml_text import load_yaml
from ..files import read_text
from ..formats.settings import META_FILES, split_front_matter
from ..markup.ignoring import CODES
from ..markup.pages import BLOCK_SUFFIXES, DIFF_SUFFIXES, PYTHON_SUFFIXES, distinct_files, files_under
from ..model import Example, InputError, Location, PageCode, Problem, Skipped
from ..project import Project
from .layout import own_packages, pages_of_project, readmes_below
from .selection import Workspace, names_under

Coverage = Literal["all", "blocks", "diffs"]
"""Examples and blocks alike, `--blocks`, or `--pages`."""
_ONLY_EXAMPLES_HAVE = {"base", "before", "after", "each", "commits", "select", "setup", "given", "run", "api"}


@dataclass
class Scope:
    workspace: Workspace
    mode: Coverage
    names: dict[Project, list[str]] = field(default_factory=dict)
    """The names of each project's examples, sound or broken."""
    pages: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """The problems in an examples folder that belong to no example."""
    skipped: list[Skipped] = field(default_factory=list)
    example_files: set[Path] = field(default_factory=set)

    def examples(self, project: Project) -> list[Example]:
        return [project.catalog.examples[name] for name in self.names[project] if name in project.catalog.examples]

    def with_options(self, **changes: Any) -> "Scope":
        """This scope with some options changed. Its examples are not read again."""
        if all(getattr(self.workspace.options, key) == value for key, value in changes.items()):
            return self
        workspace, names = self.workspace.again(**changes), {}
        for project, listed in self.names.items():
            twin = workspace.project_at(project.folder)
            twin.catalog, names[twin] = project.catalog, listed
        return replace(self, workspace=workspace, names=names)

    def page_code(self, path: Path, data: bytes | None = None) -> PageCode:
        """The code to check in a page. `data`, if given, is read in place of the file."""
        page = self.workspace.site().page_code(path, self.mode != "diffs", data)
        if self.mode == "all" and any(problem[:2] == (Location(path), "limit") for problem in page.problems):
            # Nobody said that this file is a page.
            return PageCode(path, skipped=(Skipped(Location(path), "a file is too large to read"),))
        return _explanation_of(page) if path in self.example_files else page


def scope_of(workspace: Workspace, paths: Sequence[Path], mode: Coverage, run: bool) -> Scope:
    scope = Scope(workspace, mode)
    if mode != "all":
        scope.pages = distinct_files(paths, BLOCK_SUFFIXES if mode == "blocks" else DIFF_SUFFIXES)
    elif paths:
        _add_paths(scope, paths, run)
    else:
        _add_project(scope)
    return scope


def _add_project(scope: Scope) -> None:
    workspace, site = scope.workspace, scope.workspace.site()
    # Many projects have a folder of that name, with plain scripts in it.
    has_examples = not site.is_bundled and bool(site.catalog.paths or workspace.options.examples_dir)
    if has_examples or (workspace.has_config and not site.is_bundled):
        _add_examples(scope, site, site.folder, set())
    if workspace.options.blocks or not has_examples:
        tops = listed_blocks(workspace.options, site.config_file)
        tops = tops or [
            *pages_of_project(site.root),
            *readmes_below(site.root),
            *distinct_files(own_packages(site.root).values(), PYTHON_SUFFIXES),
        ]
        scope.pages = [page for page in distinct_files(tops, BLOCK_SUFFIXES) if page not in scope.example_files]
    if not (scope.pages or scope.names or workspace.has_config):
        raise click.UsageError("There is no site config, examples folder, docs folder or README here. Give a path.")
    if not (scope.pages or scope.example_files or scope.problems):
        scope.skipped.append(Skipped(Location(site.own_folder), "the project has no example and no page"))


def _add_paths(scope: Scope, paths: Sequence[Path], run: bool) -> None:
    site = scope.workspace.site()
    own_pages = [] if run else pages_of_project(site.root)
    outside: list[Path] = []
    for path in paths:
        files = list(files_under(path, (*BLOCK_SUFFIXES, ".patch", ".diff")))
        files = [file for file in files if not file.is_relative_to(site.folder)]
        pages = [file for file in files if file.suffix.lower() in (*BLOCK_SUFFIXES, ".txt") or file in own_pages]
        plain = {page for page in pages if any(map(page.is_relative_to, own_pages)) and not _has_our_keys(page)}
        is_all_plain = files and len(plain) == len(files) and not site.folder.is_relative_to(path)
        has_examples = False
        if site.folder.is_relative_to(path) and not site.is_bundled:
            has_examples = _add_examples(scope, site, path, set())
        if not is_all_plain:
            # In the docs folder, such a file belongs to Material's meta plugin.
            metas = {folder / name for page in plain for folder in page.parents for name in META_FILES}
            has_examples |= _add_examples(scope, scope.workspace.project_of(path), path, plain | metas)
        if not (has_examples or pages):
            scope.skipped.append(Skipped(Location(path), f"{path.name} holds no example and no page"))
        outside += (page for page in pages if page.suffix.lower() != ".txt" or page not in scope.example_files)
    scope.pages = distinct_files(outside, BLOCK_SUFFIXES)


def _add_examples(scope: Scope, project: Project, path: Path, left_out: set[Path]) -> bool:
    """Adds the project's examples and stray files under `path` to the scope. Returns whether there are any."""
    catalog = project.catalog
    names = [name for name in names_under(project, path) if catalog.paths[name] not in left_out]
    strays = [stray for stray in catalog.strays if stray.location.path.is_relative_to(path)]
    strays = [stray for stray in strays if stray.location.path not in left_out]
    # Two paths may reach one file through different folders.
    scope.names.setdefault(project, []).extend(name for name in names if catalog.paths[name] not in scope.example_files)
    scope.example_files.update(catalog.paths[name] for name in names)
    scope.problems += strays
    return bool(names or strays)


def _has_our_keys(page: Path) -> bool:
    """Whether its front matter shows that it is an example, and not a page that has a diff."""
    with suppress(InputError):
        front_matter, start, _, _ = split_front_matter(read_text(page) if page.suffix.lower() == ".md" else "", page)
        values = load_yaml(front_matter, start)[0] if front_matter else None
        return isinstance(values, dict) and not _ONLY_EXAMPLES_HAVE.isdisjoint(values)
    return False


def _explanation_of(page: PageCode) -> PageCode:
    """The blocks of an example's file other than its diffs. They may use the names of a base, which they cannot see."""
    documents = tuple(
        tuple(one._replace(ignore=CODES if one.is_diff else (*one.ignore, "name", "undefined")) for one in snippets)
        for snippets in page.documents
        if not all(one.is_diff for one in snippets)
    )
    return replace(page, documents=documents, fences=(), problems=())
