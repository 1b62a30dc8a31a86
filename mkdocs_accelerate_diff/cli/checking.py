"""The work of `check`: on examples, or on the blocks of ordinary pages."""

from collections.abc import Sequence
from pathlib import Path

import click

from ..markup.pages import BLOCK_SUFFIXES, MARKDOWN_SUFFIXES, files_under
from ..model import Example, Location, Skipped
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
            report.skipped.append(Skipped(Location(path), f"{path.name} holds no example"))
        chosen.setdefault(project, {}).update(dict.fromkeys(names))
    examples: list[Example] = []
    # Two paths may reach one file through different folders.
    seen: set[Path] = set()
    for project, listed in chosen.items():
        catalog = project.catalog
        for note in catalog.notes:
            click.echo(note, err=True)
        names = [name for name in listed if catalog.paths[name] not in seen]
        seen.update(catalog.paths[name] for name in names)
        sound = [catalog.examples[name] for name in names if name in catalog.examples]
        for example, verdict in project.checks.verdicts(sound).items():
            report.add(verdict, example.path)
            report.files.update(catalog.sources[example.name])
        report.checked += len(names) - len(sound)
        report.problems += [problem for name in names for problem in catalog.broken.get(name, ())]
        examples += sound
    if run:
        run_all(examples, report)
    return report


def check_pages(workspace: Workspace, paths: Sequence[Path], every_block: bool) -> Report:
    report = Report("block" if every_block else "fence")
    site = workspace.site()
    suffixes = BLOCK_SUFFIXES if every_block else MARKDOWN_SUFFIXES
    files = dict.fromkeys(page for top in paths for page in files_under(top, suffixes))
    pages = [site.page_code(path, every_block) for path in files]
    for page, verdict in zip(pages, site.checks.page_verdicts(pages), strict=True):
        report.add(verdict, page.path, page.count)
        # Without its other blocks, nothing can be said of all the problems that a page has.
        report.files.update([page.path] if every_block else [])
    return report


def finish(workspace: Workspace, report: Report) -> None:
    """The prelude and the baseline, which belong to no one path."""
    checks = workspace.site().checks
    if checks.prelude_file:
        report.add(checks.prelude_verdict(), checks.prelude_file, count=0)
        report.files.add(checks.prelude_file)
    notes = checks.notes()
    if baseline := workspace.baseline:
        codes = workspace.looked_for()
        notes += [baseline.write(report.files, codes)] if baseline.takes_all else baseline.notes(report.files, codes)
    for note in notes:
        click.echo(note, err=True)
