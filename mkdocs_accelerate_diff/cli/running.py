"""Runs in parallel, for `check --run` and `record`."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import TypeVar

import click

from ..model import Problem
from ..project import Project
from ..run.runner import run_example
from ..run.scratch import Bench
from .report import Report
from .scope import Scope

Result = TypeVar("Result")
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def bench_for(project: Project, stop: Event) -> Bench:
    return Bench(project.root, project.options.api, project.checks.api_path, stop)


@contextmanager
def in_parallel(jobs: Sequence[Callable[[], Result]], label: str, stop: Event) -> Iterator[Iterator[Result]]:
    """Runs the jobs in threads, behind a progress bar, and gives their results in order.

    `stop` is set when the context ends, also by a signal.
    """
    pool = ThreadPoolExecutor(os.cpu_count())
    # These would end this process at once, and leave the runs and their folders behind.
    handlers = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in _ENDINGS}
    try:
        results = pool.map(lambda job: job(), jobs)
        is_hidden = not (jobs and sys.stderr.isatty())
        with click.progressbar(results, len(jobs), label, hidden=is_hidden, file=sys.stderr) as bar:
            yield iter(bar)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for number, handler in handlers.items():
            signal.signal(number, handler)


def run_all(scope: Scope, report: Report) -> None:
    stop, jobs = Event(), []
    for project in scope.names:
        for example in scope.examples(project):
            unrecorded = [(0, run) for run in example.runs if not run.is_recorded]
            for number, run in (*example.recorded_runs.items(), *unrecorded):
                jobs.append(partial(run_example, example, run, number, bench_for(project, stop)))
    reported = {problem.location for problem in report.problems}
    report.passed_runs = 0
    with in_parallel(jobs, "Running", stop) as outcomes:
        for outcome in outcomes:
            if outcome is None:
                report.passed_runs += 1
            elif not isinstance(outcome, Problem):
                report.skipped.append(outcome)
            elif outcome.location not in reported:
                reported.add(outcome.location)
                report.problems.append(outcome)
