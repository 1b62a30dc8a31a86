"""The `record` command."""

import sys
from pathlib import Path
from typing import Any

import click

from .flags import FOLDER, examples_dir_flag
from .selection import Workspace


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--all", "again", is_flag=True, help="Also record those that are up to date.")
@click.option("--api", multiple=True, metavar="PACKAGE", help="A package whose version the record names.")
@click.option("--api-path", multiple=True, type=FOLDER, help="A folder to search first for packages, such as src.")
@examples_dir_flag
def record(paths: tuple[Path, ...], again: bool, **flags: Any) -> None:
    """Run the examples that have `output`, and save what they print and draw.

    With no PATHS, records what is missing or stale, and removes the records of examples that are gone. An example that
    is given by its file or name is recorded even if it has `skip`.

    Exits 0 when clean, 1 on problems, 2 on a wrong call.
    """
    # Late, since no other command needs it.
    from .recording import record_examples

    tally = record_examples(Workspace(**flags), paths, again)
    for line in tally.lines():
        click.echo(line)
    sys.exit(1 if tally.problems else 0)
