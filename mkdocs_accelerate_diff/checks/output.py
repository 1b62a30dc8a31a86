"""`output`: an example that asks for its output must have a record that is up to date."""

from ..model import Example, Problem, short_path


def record_problem(example: Example) -> Problem | None:
    output = example.output
    if not output or not output.fault:
        return None
    is_skipped = any(map(example.skip, example.recorded_runs.values()))
    command = "`accelerate-diff record`"
    if is_skipped:
        command = f"`accelerate-diff record {short_path(example.path)}` where it can run"
    messages = {
        "missing": f"This example's output is not recorded. Run {command}, and commit the result.",
        "stale": f"The recorded output is stale, as the code or its `run` has changed. Run {command}.",
        "damaged": f"The record of this example's output {output.damage}. To record it again, run {command}.",
    }
    return Problem(output.location, "output", messages[output.fault])
