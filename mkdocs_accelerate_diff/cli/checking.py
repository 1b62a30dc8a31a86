"""The work of `check`: on examples, or on the fences of ordinary pages."""

from collections.abc import Sequence
from pathlib import Path

from ..caching import Memo
from ..checks.static import Checks
from ..formats.page_fence import read_page
from ..markup.pages import markdown_files
from ..model import Example, InputError, Skipped
from ..project import Project
from .report import Report
from .running import run_all
from .selection import Workspace, names_under


def check_examples(workspace: Workspace, paths: Sequence[Path], run: bool) -> Report:
    report = Report()
    chosen: dict[Project, dict[str, None]] = {}
    for path in paths:
        project = workspace.project_of(path)
        names = names_under(project, path)
        strays = [problem for problem in project.catalog.strays if problem.location.path.is_relative_to(path)]
        report.problems += strays
        if not names and not strays:
            report.skipped.append(Skipped(path, f"{path.name} holds no example"))
        chosen.setdefault(project, {}).update(dict.fromkeys(names))
    examples: list[Example] = []
    # Two paths may reach one file through different folders.
    seen: set[Path] = set()
    for project, listed in chosen.items():
        catalog = project.catalog
        names = [name for name in listed if catalog.paths[name] not in seen]
        seen.update(catalog.paths[name] for name in names)
        sound = [catalog.examples[name] for name in names if name in catalog.examples]
        report.add(project.checks.verdicts(sound))
        report.checked += len(names) - len(sound)
        report.problems += [problem for name in names for problem in catalog.broken.get(name, ())]
        examples += sound
    if run:
        run_all(examples, report)
    return report


def check_pages(workspace: Workspace, paths: Sequence[Path]) -> Report:
    report = Report("fence")
    pages = dict.fromkeys(page for path in paths for page in markdown_files(path))
    fences = [fence for page in pages for fence in read_page(page, workspace.options.language)]
    report.problems += [problem for fence in fences if isinstance(fence, InputError) for problem in fence.problems]
    checks = Checks(workspace.options, workspace.config_file, (), Memo())
    report.add(checks.verdicts(fence for fence in fences if isinstance(fence, Example)))
    return report
