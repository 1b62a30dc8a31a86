"""The work of `check`: examples, pages, and what belongs to neither."""

import click

from .report import Report
from .scope import Scope


def check_scope(scope: Scope) -> Report:
    """Runs the static checks on the scope's examples and pages."""
    report = Report("fence" if scope.mode == "diffs" else "block", problems=[*scope.problems], skipped=[*scope.skipped])
    _check_examples(scope, report)
    checks = scope.workspace.site().checks
    pages = list(map(scope.page_code, scope.pages))
    pages = [
        page
        for page in pages
        if page.path not in scope.example_files or page.documents or page.shell or page.references or page.skipped
    ]
    for page, verdict in zip(pages, checks.page_verdicts(pages), strict=True):
        report.add(verdict, page.path)
        report.blocks += verdict.checked
        # Without its other blocks, nothing can be said of all the problems that a page has.
        report.files.update([page.path] if scope.mode != "diffs" else [])
    report.has_pages = scope.mode != "all" or any(page not in scope.example_files for page in scope.pages)
    if not (report.examples or pages):
        near = scope.skipped[0].location.path if scope.skipped else scope.workspace.config_file
        report.problems += checks.option_problems(near)
    if checks.prelude_file:
        report.add(checks.prelude_verdict(), checks.prelude_file)
        report.files.add(checks.prelude_file)
    return report


def _check_examples(scope: Scope, report: Report) -> None:
    for project, names in scope.names.items():
        catalog = project.catalog
        for example, verdict in project.checks.verdicts(scope.examples(project)).items():
            report.add(verdict, example.path)
            report.files.update(catalog.sources[example.name])
        report.examples += len(names)
        report.problems += [problem for name in names for problem in catalog.broken.get(name, ())]


def finish(scope: Scope, report: Report, run: bool) -> None:
    """Does what comes once, after any mends: runs the examples if asked, settles the baseline and prints the notes."""
    workspace = scope.workspace
    if run:
        # Late, since a hook pays for each import.
        from .running import run_all

        run_all(scope, report)
    notes = [note for project, names in scope.names.items() if names for note in project.catalog.notes]
    notes += workspace.site().checks.notes()
    if baseline := workspace.baseline:
        codes = workspace.looked_for()
        notes += [baseline.write(report.files, codes)] if baseline.takes_all else baseline.notes(report.files, codes)
    for note in notes:
        click.echo(note, err=True)
