"""The `show` command."""

from pathlib import Path

import click

from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..diff.saving import exact_text, resavings
from ..diff.unified import APPLY, has_git_header, joined_patches
from ..diff.unpatched import changes_file, left_out_of_patch
from ..diff.withholding import diff_text, spoiler_of_patch
from ..model import Diff, InputError, Location, Showing, refusal
from .flags import examples_dir_flag
from .selection import Workspace, absolute, echo_notes


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--before", is_flag=True, help="Print the starting code.")
@click.option("--after", is_flag=True, help="Print the resulting code.")
@click.option("--patch", is_flag=True, help="Print a patch of every file, for `git apply`.")
@click.option("--output", is_flag=True, help="Print the diff of the recorded output, or one side of it.")
@click.option("--file", "only", metavar="NAME", default="", help="Print only this file of the example.")
@examples_dir_flag
def show(file: Path, before: bool, after: bool, patch: bool, output: bool, only: str, examples_dir: str | None) -> None:
    """Print an example's whole diff, with its base applied. FILE may also be an example's name."""
    if before + after + patch > 1:
        raise click.UsageError("Give only one of --before, --after and --patch.")
    if output and (patch or only):
        raise click.UsageError("--output does not go with --patch or --file.")
    showing = _find(Workspace(examples_dir=examples_dir), file, only)
    if output:
        # Late, since most calls need none of it.
        from .show_output import print_output

        print_output(showing.example, "before" if before else "after" if after else None)
        return
    for advice in (advice for diff in showing.example.diffs for advice in diff.reading.advice):
        if advice.code not in showing.example.ignore:
            click.echo(str(advice), err=True)
    if patch:
        _print(_patch_of(showing))
    for diff in showing.net if before or after else ():
        if not diff.offers("before" if before else "after"):
            raise refusal(diff.location, _why_withheld(diff, "starting code" if before else "result"))
    for diff in () if patch else showing.net:
        if len(showing.net) > 1:
            click.echo(f"==> {diff.title or diff.language} <==", err=True)
        if before or after:
            _print(exact_text(diff, "before" if before else "after"))
        else:
            _print_diff(diff)


def _print_diff(diff: Diff) -> None:
    if remarks := [getattr(Labels(), name) for name in resavings(diff)]:
        click.echo(f"{diff.title or diff.language}: {', '.join(remarks)}", err=True)
    if diff.shown_lines:
        _print(diff_text(diff) + "\n")


def _why_withheld(diff: Diff, subject: str) -> str:
    if diff.reading.advice:
        line = diff.reading.advice[0].location.line
        return f"The {subject} is in doubt, as this diff is unclear. Settle it at line {line}."
    return f"The {subject} cannot be told from this diff. Give the example a `base`."


def _find(workspace: Workspace, file: Path, only: str) -> Showing:
    path = absolute(file)
    project, name = workspace.project_of(path) if path.is_file() else workspace.site(), file.as_posix()
    echo_notes(project)
    if path.is_file():
        if path not in project.catalog.names_by_path:
            problems = [problem for problem in project.catalog.strays if problem.location.path == path]
            message = "This is no example. It needs a ```diff fence, a <pre> block, a file pair or a patch."
            raise InputError(*problems) if problems else refusal(Location(path), message)
        name = project.catalog.names_by_path[path]
    return project.showing(name, ExampleOptions.model_validate({"file": only}), Location(path))


def _patch_of(showing: Showing) -> str:
    if spoiler := spoiler_of_patch(showing.net):
        raise refusal(spoiler.location, _why_withheld(spoiler, "patch"))
    lacking = [diff for diff in showing.net if not diff.patch and changes_file(diff)]
    patch = joined_patches(showing.net)
    if lacking and not patch:
        raise refusal(lacking[0].location, f"No patch can be made, as {_why_no_patch(lacking[0])}")
    for name in [
        *left_out_of_patch(showing),
        *(diff.title or "an untitled diff" for diff in lacking if not diff.file.name),
    ]:
        click.echo(f"The patch leaves out {name}.", err=True)
    if has_git_header(patch):
        click.echo(f"Below the root of a repository, apply this patch with `{APPLY}`.", err=True)
    return patch


def _why_no_patch(diff: Diff) -> str:
    if diff.file.is_opaque:
        return f"{diff.file.name} has no diff. For a binary file, make the example with `git diff --binary`."
    if diff.is_whole:
        return f"a change that no patch holds has left the reader's {diff.file.name} unknown. Use --after."
    if diff.extent == "hunks" and diff.file.name and not diff.reading.based:
        return "`git apply` needs unchanged lines around a change. Give the example a `base`, or leave out `-U0`."
    return "only a fragment of the file is known. Give the example a `base`."


def _print(text: str) -> None:
    # As bytes, so that the code is UTF-8 and keeps its escape sequences wherever it is piped.
    click.echo(text.encode(), nl=False)
