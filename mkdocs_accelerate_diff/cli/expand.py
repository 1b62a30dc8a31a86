"""The `expand` command."""

from pathlib import Path

import click

from ..expand.output import write_copy
from ..expand.pages import Expansion
from ..model import InputError, Location, refusal, short_path
from ..project import once_each
from .flags import examples_dir_flag
from .selection import Workspace, absolute


@click.command()
@click.argument("docs", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write."
)
@examples_dir_flag
def expand(docs: Path, output: Path, examples_dir: str | None) -> None:
    """Copy a docs folder, with each directive replaced by plain Markdown."""
    project = Workspace(examples_dir=examples_dir).site()
    for name, folder in (("docs", docs.resolve()), ("examples", project.own_folder.resolve())):
        if output.resolve().is_relative_to(folder) or folder.is_relative_to(output.resolve()):
            raise click.BadParameter(f"it overlaps the {name} folder. Give a folder beside that.", param_hint="-o")
    expansion = Expansion(project, absolute(docs))
    try:
        expansion.plan()
        if expansion.problems:
            raise InputError(*once_each(expansion.problems))
        write_copy(expansion.files, absolute(output))
    except OSError as error:
        raise refusal(
            Location(absolute(Path(error.filename or output))), f"It cannot be copied: {error.strerror}."
        ) from None
    pages = sum(isinstance(content, bytes) for content in expansion.files.values())
    click.echo(f"Wrote {short_path(absolute(output))}: {pages} expanded, {len(expansion.files) - pages} copied.")
