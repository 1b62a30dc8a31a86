"""What several commands take."""

from pathlib import Path

import click

EXISTING = click.Path(exists=True, path_type=Path)
examples_dir_flag = click.option(
    "--examples-dir",
    type=click.Path(exists=True, file_okay=False),
    help="The examples folder, instead of the config's.",
)
