"""Checking again as if some files had been mended, while the real ones stay as they are."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..checks.verdict import Verdict
from ..mending.choosing import Findings, finding
from ..model import Problem
from ..project import Project
from ..reporting import once_each
from .scope import Scope


class MendChecker:
    """Checks the scope as if some files had other contents.

    Pages are read from memory. Examples name other files, so they are read from a scratch copy.
    """

    def __init__(self, scope: Scope, projects: Iterable[Project], edited: set[Path], scratch: Path) -> None:
        """`edited` are the real paths of the files that may be mended."""
        self.scope = scope
        self.scratch = scratch.resolve()
        # A baseline would hide a problem that a mend adds to a known line.
        self.workspace = scope.workspace.again(baseline=None)
        self.names: dict[Project, list[str]] = {}
        self.copies: dict[Path, list[Path]] = {}
        for project in projects:
            sources = project.catalog.sources
            if names := [name for name in sources if any(path.resolve() in edited for path in sources[name])]:
                self.names[project] = names
                self._copy(project)

    def findings(self, contents: Mapping[Path, bytes]) -> Findings:
        pages = [self.scope.page_code(path, contents.get(path.resolve())) for path in self.scope.pages]
        verdicts = self.workspace.site().checks.page_verdicts(pages)
        for real, copies in self.copies.items():
            for copy in copies:
                copy.write_bytes(contents[real]) if real in contents else shutil.copyfile(real, copy)
        verdicts += (verdict for project in self.names for verdict in self._verdicts(project))
        problems = once_each(self._as_real(one) for verdict in verdicts for one in (*verdict.problems, *verdict.advice))
        found = Findings(finding(*problem[:3]) for problem in problems)
        # A mend that keeps code from being read also makes its problem go.
        return found + Findings(
            finding(place, "skipped", why) for verdict in verdicts for place, why in verdict.skipped
        )

    def _verdicts(self, project: Project) -> Iterator[Verdict]:
        options, root = project.options, project.root
        twin = self.workspace.project_from(
            self._copy_of(project.config_file),
            examples_dir=str(self._copy_of(project.folder)),
            api_path=tuple(str(root / folder) for folder in options.api_path),
            prelude=options.prelude and str(root / options.prelude),
        )
        # The scripts that commands start are not copied.
        twin.checks.commands.top = project.checks.commands.top
        catalog, names = twin.catalog, self.names[project]
        yield from twin.checks.verdicts([catalog.examples[name] for name in names if name in catalog.examples]).values()
        yield Verdict(tuple(catalog.problems))

    def _copy(self, project: Project) -> None:
        catalog = project.catalog
        old_versions = (example.api_path_before for example in catalog.examples.values())
        for folder in filter(None, {*old_versions}):
            shutil.copytree(folder, self._copy_of(folder), dirs_exist_ok=True)
        for path in {project.folder, *catalog.watched, *catalog.texts}.union(*catalog.sources.values()):
            copy = self._copy_of(path)
            if os.path.isdir(path):
                copy.mkdir(parents=True, exist_ok=True)
            elif os.path.isfile(path):
                copy.parent.mkdir(parents=True, exist_ok=True)
                self.copies.setdefault(path.resolve(), []).append(copy)
        for folder in {above for path in (project.folder, *catalog.git_folders) for above in (path, *path.parents)}:
            self._lend_history(folder)

    def _lend_history(self, folder: Path) -> None:
        """Gives the copy of a repository's root a `.git` file that leads to the real one, for its revisions."""
        mark, copy = folder / ".git", self._copy_of(folder / ".git")
        if os.path.exists(mark):
            named = mark.read_text("utf-8").removeprefix("gitdir:").strip() if mark.is_file() else mark
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(f"gitdir: {folder / named}\n", "utf-8")

    def _copy_of(self, path: Path) -> Path:
        return self.scratch.joinpath(*path.parts[1:])

    def _as_real(self, problem: Problem) -> Problem:
        path = problem.location.path
        if path.is_relative_to(self.scratch):
            path = Path(self.scope.workspace.config_file.anchor, path.relative_to(self.scratch))
        return Problem(problem.location._replace(path=path), problem.code, problem.message)
