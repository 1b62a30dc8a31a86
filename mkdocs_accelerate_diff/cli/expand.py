"""The `expand` command."""

import os
from pathlib import Path

import click

from ..catalog.withheld import is_example
from ..expand.output import write_copy
from ..expand.pages import Expansion
from ..model import InputError, Location, refusal, short_path
from ..reporting import once_each
from ..sources.privacy import Privacy
from .flags import examples_dir_flag
from .selection import Workspace, absolute, echo_notes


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
        echo_notes(project)
        if expansion.problems:
            raise InputError(*once_each(expansion.problems))
        files = _public_files(expansion)
        leftovers = write_copy(files, absolute(output))
    except OSError as error:
        raise refusal(
            Location(absolute(Path(error.filename or output))), f"It cannot be copied: {error.strerror}."
        ) from None
    for name in leftovers.removed:
        click.echo(f"Removed {short_path(absolute(output) / name)}, which the docs no longer give.")
    for name in leftovers.kept:
        click.echo(f"Kept {short_path(absolute(output) / name)}: the docs no longer give it, but it may be yours.")
    pages = sum(isinstance(content, bytes) for content in files.values())
    click.echo(f"Wrote {short_path(absolute(output))}: {pages} expanded, {len(files) - pages} copied.")


def _public_files(expansion: Expansion) -> dict[str, Path | bytes]:
    """The files of the copy, less the private ones, which it names on standard error."""
    docs, privacy = expansion.docs, Privacy(expansion.project.folder, is_example)
    from_docs = (name for name in expansion.files if os.path.lexists(docs / name))
    private = [name for name in from_docs if privacy.is_private_in_docs(docs, name)]
    if private:
        names = ", ".join(short_path(docs / name) for name in private)
        cause = "dot-files that git does not track, or links to what it would not commit"
        click.echo(f"These are not copied, as they are {cause}: {names}.", err=True)
    return {name: content for name, content in expansion.files.items() if name not in private}
