"""`check --run`: every run, in parallel."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import click

from ..model import Example, Problem
from ..run.runner import run_example
from .report import Report

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_all(examples: list[Example], report: Report) -> None:
    jobs = [(example, run) for example in examples for run in example.runs]
    reported = {problem.location for problem in report.problems}
    report.passed_runs = 0
    pool, stop = ThreadPoolExecutor(os.cpu_count()), Event()
    # These would end this process at once, and leave the runs and their folders behind.
    handlers = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in _ENDINGS}
    try:
        outcomes = pool.map(lambda job: run_example(job[0], job[1], stop), jobs)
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
        stop.set()
        pool.shutdown(cancel_futures=True)
        for number, handler in handlers.items():
            signal.signal(number, handler)
