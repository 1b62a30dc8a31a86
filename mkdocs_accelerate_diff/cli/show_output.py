"""`show --output`: an example's recorded output, as text."""

import click

from ..checks.output import record_problem
from ..config.labels import Labels
from ..model import Example, InputError, Location, Side, refusal, without_colour
from ..render.printed import output_text


def print_output(example: Example, side: Side | None) -> None:
    """Prints the diff of the recorded output, or one side. Of a side, only the program's text goes to stdout."""
    output = example.output
    if not output:
        message = "This example shows no output. Add `output: true` to its front matter, and record it."
        raise refusal(Location(example.path), message, "output")
    if problem := record_problem(example):
        raise InputError(problem)
    if not side:
        click.echo(output_text(output, Labels()).encode(), nl=False)
        return
    sides = [(run, printed) for run in output.runs if (printed := run.before if side == "before" else run.after)]
    if not sides:
        cause = "there is no starting program that can run" if output.shows_before else "it has `output: after`"
        raise refusal(output.location, f"This example has no output from before its change, as {cause}.", "output")
    for run, printed in sides:
        if len(sides) > 1:
            click.echo(f"==> {run.command} <==", err=True)
        click.echo("".join(f"{without_colour(line)}\n" for line in printed.lines).encode(), nl=False)
        if printed.status:
            click.echo(f"It exits with status {printed.status}.", err=True)
