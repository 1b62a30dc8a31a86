"""`check --run`: the result must run, and both sides must print what was recorded."""

from dataclasses import replace

from ..checks.blame import LineFault, blame
from ..model import (
    Diff,
    Example,
    InputError,
    Location,
    Printed,
    Problem,
    Run,
    RunOutput,
    Skipped,
    as_unchanged,
    short_path,
)
from ..records.sides import undone, whole
from .capture import Capture, capture
from .comparing import difference, recorded
from .outcome import RunFailure
from .plan import Plan, plan_result, plan_start
from .scratch import Bench, executed


def run_example(example: Example, run: Run, number: int, bench: Bench) -> Problem | Skipped | None:
    """Checks one run, and returns None if it passed. `number` is its number among the recorded runs, or 0."""
    plan = example.skip(run) or plan_result(example, run)
    if isinstance(plan, str):
        return Skipped(Location(example.path), f"run: {plan}")
    outputs = example.output.runs if example.output and "output" not in example.ignore else ()
    if record := next((output for output in outputs if output.number == number), None):
        try:
            return _compare(example, plan, run, record, bench)
        except InputError as error:
            return error.problems[0]
    failure = _failure(example, plan, run, bench)
    return problem_of(example, plan, run, bench, failure) if failure else None


def _failure(example: Example, plan: Plan, run: Run, bench: Bench) -> RunFailure | None:
    with executed(example, plan, run, bench) as execution:
        return execution.failure


def _compare(example: Example, plan: Plan, run: Run, record: RunOutput, bench: Bench) -> Problem | Skipped | None:
    after = capture(example, plan, run, bench)
    if isinstance(after, RunFailure):
        return problem_of(example, plan, run, bench, after)
    if problem := _drift(example, plan, record, record.after, after):
        return problem
    start = plan_start(example, plan)
    if not (start and record.before):
        return None
    if reason := lost_old_packages(example):
        return Skipped(Location(example.path), f"run: the starting code was not run, as {reason}")
    before = capture(example, start, run, bench)
    if isinstance(before, RunFailure):
        return start_problem(example, before)
    return _drift(example, start, record, record.before, before)


def _drift(example: Example, plan: Plan, record: RunOutput, was: Printed, now: Capture) -> Problem | None:
    assert example.output
    differs = difference(recorded(was), now, record.varies)
    if not differs:
        return None
    message = f"{plan.subject} no longer gives the recorded output of `{record.command}`: {differs}."
    advice = f"If that is right, run `accelerate-diff record {short_path(example.path)}`."
    return Problem(example.output.location, "output", f"{message} {advice}")


def lost_old_packages(example: Example) -> str:
    """A reason not to run the starting code, if `api_path_before` is missing or empty. Otherwise empty.

    That code would otherwise run against the new version unnoticed.
    """
    old = example.api_path_before
    is_lost = old and not (old.is_dir() and any(old.iterdir()))
    return f"{short_path(old)} does not hold the old version" if old and is_lost else ""


def start_problem(example: Example, failure: RunFailure) -> Problem:
    """The problem for starting code that gave no output to show. It may fail, but it must start and end."""
    assert example.output
    advice = "To show only the result's, use `output: after`."
    message = f"The starting code has no output to show. {failure.message.rstrip('.')}. {advice}"
    return Problem(example.output.location, "output", message)


def problem_of(example: Example, plan: Plan, run: Run, bench: Bench, failure: RunFailure) -> Problem | Skipped:
    """The failure as a problem at the line to edit, or a skip if it lies in a base that ignores `run`."""
    own = list(map(whole, example.diffs))
    known = {*plan.files.values(), *(piece for script in plan.scripts for piece in script)}
    frames = [(diff, line) for diff, line in failure.frames if diff in known]
    if not frames:
        return Problem(failure.frames[0][1].origin if failure.frames else run.location, "run", failure.message)
    diff, line = next((frame for frame in reversed(frames) if frame[0] in own), frames[-1])
    if diff is None or diff not in own:
        # It failed in a file that this step leaves alone.
        [line] = as_unchanged([line])
        diff = replace(own[0], lines=(*own[0].lines, line), reading=own[0].reading._replace(based=True))

    def in_base() -> list[LineFault]:
        earlier = _failure(example, _without_changes(plan, own), run._replace(assertions=()), bench)
        same = earlier and earlier.message == failure.message
        return [LineFault(line, failure.message) for _, line in earlier.frames] if earlier and same else []

    problems = blame(example, diff, "run", [LineFault(line, failure.message)], in_base)
    return problems[0] if problems else Skipped(Location(example.path), "run: it fails in a base that ignores `run`")


def _without_changes(plan: Plan, own: list[Diff]) -> Plan:
    """The same run on only the code that comes from the base."""
    earlier = {diff: undone(diff) if diff.reading.based else replace(diff, lines=()) for diff in own}
    files = {name: earlier.get(diff, diff) for name, diff in plan.files.items()}
    scripts = [[earlier.get(piece, piece) for piece in script] for script in plan.scripts]
    return plan._replace(files=files, scripts=scripts, has_old_packages=True)
