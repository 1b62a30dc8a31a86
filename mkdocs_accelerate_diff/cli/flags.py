"""What several commands take."""

from pathlib import Path

import click

EXISTING = click.Path(exists=True, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False)
FOLDER = click.Path(exists=True, file_okay=False)
examples_dir_flag = click.option(
    "--examples-dir",
    type=FOLDER,
    help="The examples folder, instead of the config's.",
)
