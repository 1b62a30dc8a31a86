"""Making an example's record from its runs."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..model import Example, InputError, Location, Printed, Run, RunOutput, Skipped, refusal
from ..records.format import Record, Unreadable
from ..records.reading import read_record
from ..records.stamp import stamp_of
from ..records.writing import write_record
from .capture import Capture, capture
from .comparing import difference, recorded, with_old_lines
from .outcome import RunFailure
from .plan import IN_DOUBT, Plan, command_line, plan_result, plan_start
from .runner import lost_old_packages, problem_of, start_problem
from .scratch import Bench


class Taken(NamedTuple):
    """Both sides of one run."""

    command: str
    before: Capture | None
    after: Capture


def runs_to_take(example: Example, folder: Path, despite_skip: bool) -> dict[int, Run] | Skipped:
    """The runs to record now, by number, or why the example is skipped.

    Raises InputError if the example asks for output that it cannot have.
    """
    assert example.output
    runs = example.recorded_runs
    for run in runs.values():
        plan = plan_result(example, run)
        if plan == IN_DOUBT:
            return Skipped(Location(example.path), plan)
        if isinstance(plan, str):
            message = f"This example cannot be run, as {plan}. Make it a whole program, or set `output: false`."
            raise refusal(example.output.location, message, "output")
    reasons = {} if despite_skip else {number: reason for number, run in runs.items() if (reason := example.skip(run))}
    old = _old_record(example, folder)
    # What only another machine can record is not thrown away.
    would_lose = old and example.output.fault == "stale" and not reasons.keys().isdisjoint(old.runs)
    if would_lose or len(reasons) == len(runs):
        return Skipped(Location(example.path), f"{next(iter(reasons.values()))}. Name the file to record it here")
    return {number: run for number, run in runs.items() if number not in reasons}


def take(example: Example, run: Run, bench: Bench) -> Taken:
    """Captures each side of a run, twice. Raises InputError if it fails, or if its output is not fit for a record."""
    assert example.output
    plan = plan_result(example, run)
    assert isinstance(plan, Plan)
    start = plan_start(example, plan) if example.output.shows_before else None
    if start and (reason := lost_old_packages(example)):
        message = f"The starting code cannot run, as {reason}. Install it there."
        raise refusal(example.output.location, message, "output")
    after = _steady_capture(example, plan, run, bench)
    return Taken(command_line(plan, run), start and _steady_capture(example, start, run, bench), after)


def _steady_capture(example: Example, plan: Plan, run: Run, bench: Bench) -> Capture:
    assert example.output
    first, second = (_sound_capture(example, plan, run, bench) for _ in range(2))
    if differs := difference(first, second, run.varies):
        advice = "Make it steady, as with a seed, or match the text that varies with a pattern in `run.varies`."
        message = f"{plan.subject} gives other output each time that `{command_line(plan, run)}` runs: {differs}."
        raise refusal(example.output.location, f"{message} {advice}", "output")
    return first


def _sound_capture(example: Example, plan: Plan, run: Run, bench: Bench) -> Capture:
    outcome = capture(example, plan, run, bench)
    if not isinstance(outcome, RunFailure):
        return outcome
    if plan.is_start:
        raise InputError(start_problem(example, outcome))
    problem = problem_of(example, plan, run, bench, outcome)
    raise refusal(run.location, outcome.message, "run") if isinstance(problem, Skipped) else InputError(problem)


def _old_record(example: Example, folder: Path) -> Record | None:
    with suppress(Unreadable):
        return read_record(folder, example.name)
    return None


def save(example: Example, folder: Path, taken: Mapping[int, Taken], stamp: str) -> bool:
    """Merges the runs into the example's record, and returns whether its files changed.

    `stamp` is from before they ran.
    """
    old = _old_record(example, folder) or Record("", {})
    is_current = old.stamp == stamp
    runs = dict(old.runs) if is_current else {}
    pictures: dict[str, bytes] = {}

    def merged(new: Capture, was: Printed | None, varies: tuple[str, ...]) -> Printed:
        pictures.update(new.pictures)
        if was and is_current and not difference(recorded(was), new, varies):
            return was
        return with_old_lines(new.printed, was, varies) if was else new.printed

    for number, (command, before, after) in taken.items():
        was, varies = old.runs.get(number), example.recorded_runs[number].varies
        start = merged(before, was.before if was else None, varies) if before else None
        runs[number] = RunOutput(command, "", start, merged(after, was.after if was else None, varies))
    for run in old.runs.values():
        for printed in filter(None, (run.before, run.after)):
            pictures = recorded(printed).pictures | pictures
    versions = tuple(dict.fromkeys(version for one in taken.values() for version in one.after.versions))
    earlier = tuple(dict.fromkeys(version for one in taken.values() if one.before for version in one.before.versions))
    record = Record(stamp, runs, versions, () if set(earlier) <= set(versions) else earlier)
    # A new version that prints the same is no reason for a commit.
    return write_record(folder, example.name, old if is_current and runs == old.runs else record, pictures)


def current_stamp(example: Example) -> str:
    assert example.output
    return stamp_of(example, example.output.shows_before)
