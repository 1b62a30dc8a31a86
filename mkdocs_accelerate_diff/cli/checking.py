"""The work of `check`: on examples, or on the fences of ordinary pages."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from ..checks.run import run_example
from ..checks.static import StaticChecks
from ..model import Example, InputError, Problem, Skipped
from ..read.pages import markdown_files, read_page
from .report import Report
from .selection import Workspace, names_under


def check_examples(workspace: Workspace, paths: Sequence[Path], run: bool) -> Report:
    report = Report()
    examples: dict[Path, Example | None] = {}
    for path in paths:
        project = workspace.project_of(path)
        catalog = project.catalog
        names = names_under(project, path)
        strays = [problem for problem in catalog.strays if problem.location.path.is_relative_to(path)]
        report.problems += strays
        if not names and not strays:
            report.skipped.append(Skipped(path, f"{path.name} holds no example"))
        for name in names:
            if catalog.paths[name] in examples:
                continue
            example = examples[catalog.paths[name]] = catalog.examples.get(name)
            if example:
                report.add(project.checks.verdict(example))
            else:
                report.checked += 1
                report.problems += catalog.broken[name]
    if run:
        _run_all([example for example in examples.values() if example], report)
    return report


def _run_all(examples: list[Example], report: Report) -> None:
    jobs = [(example, run) for example in examples for run in example.runs]
    reported = {problem.location for problem in report.problems}
    report.passed_runs = 0
    pool = ThreadPoolExecutor(os.cpu_count())
    outcomes = pool.map(lambda job: run_example(*job), jobs)
    try:
        with click.progressbar(outcomes, len(jobs), "Running", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            for outcome in bar:
                if outcome is None:
                    report.passed_runs += 1
                elif not isinstance(outcome, Problem):
                    report.skipped.append(outcome)
                elif outcome.location not in reported:
                    reported.add(outcome.location)
                    report.problems.append(outcome)
    finally:
        pool.shutdown(cancel_futures=True)


def check_pages(workspace: Workspace, paths: Sequence[Path]) -> Report:
    report = Report("fence")
    checks = StaticChecks(workspace.options.checks, workspace.options.api, ())
    for page in dict.fromkeys(page for path in paths for page in markdown_files(path)):
        for fence in read_page(page, workspace.options.language):
            if isinstance(fence, InputError):
                report.problems += fence.problems
                continue
            report.add(checks.verdict(fence))
    return report
