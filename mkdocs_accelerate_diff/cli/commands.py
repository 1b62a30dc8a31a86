"""The commands and their flags."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from ..diff.unified import plain_diff, unified_patch
from ..model import Diff, InputError, Kind, Location, refusal, short_path, text_of
from ..options import FrontMatter, SiteOptions, language_named
from ..project import GALLERY_NOTE
from ..read.assemble import patch_name
from .checking import check_examples, check_pages
from .report import Report
from .selection import Workspace, absolute, names_under
from .starter import write_starter

_EXISTING = click.Path(exists=True, path_type=Path)
_examples_dir = click.option(
    "--examples-dir",
    type=click.Path(exists=True, file_okay=False),
    help="The examples folder, instead of the config's.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands)
@click.version_option(package_name="mkdocs-accelerate-diff")
def main() -> None:
    """Show, check, list and start examples. Options come from the site config in the working directory."""


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--before", is_flag=True, help="Print the starting code.")
@click.option("--after", is_flag=True, help="Print the resulting code.")
@click.option("--patch", is_flag=True, help="Print a patch for `git apply`.")
@_examples_dir
def show(file: Path, before: bool, after: bool, patch: bool, examples_dir: str | None) -> None:
    """Print an example's whole diff, with its base applied. FILE may also be an example's name."""
    if before + after + patch > 1:
        raise click.UsageError("Give only one of --before, --after and --patch.")
    workspace, path = Workspace(examples_dir=examples_dir), absolute(file)
    if path.is_file():
        catalog = workspace.project_of(path).catalog
        if path not in catalog.names_by_path:
            problems = [problem for problem in catalog.strays if problem.location.path == path]
            message = "This is no example. It needs a ```diff fence, a <pre> block, a file pair or a patch."
            raise InputError(*problems) if problems else refusal(Location(path), message)
        name = catalog.names_by_path[path]
    else:
        catalog = workspace.site().catalog
        name = catalog.name_for(file.as_posix(), Location(path))
    diffs = catalog.example(name).diffs
    for diff in diffs:
        if len(diffs) > 1 and not patch:
            click.echo(f"==> {diff.title or diff.language} <==", err=True)
        # As bytes, so that the code is UTF-8 and keeps its escape sequences wherever it is piped.
        click.echo(_printed(diff, before, after, patch).encode(), nl=False)


def _printed(diff: Diff, before: bool, after: bool, patch: bool) -> str:
    if patch:
        return diff.patch or unified_patch(diff.lines, patch_name(diff))
    return text_of(diff.before if before else diff.after) if before or after else plain_diff(diff.lines) + "\n"


@main.command()
@click.argument("paths", nargs=-1, type=_EXISTING)
@click.option("--run", is_flag=True, help="Also run each Python result.")
@click.option("--pages", is_flag=True, help="Check the diff fences of ordinary Markdown pages instead.")
@click.option("--api", multiple=True, metavar="PACKAGE", help="An installed package to check against.")
@click.option("--language", type=language_named, metavar="LANG", help="For diffs that state none.")
@click.option("--format", "output", type=click.Choice(["text", "json", "github"]), default="text")
@_examples_dir
def check(paths: tuple[Path, ...], run: bool, pages: bool, output: str, **flags: Any) -> None:
    """Check the examples in PATHS (default: all). Exits 0 when clean, 1 on problems, 2 on a wrong call."""
    if pages and (run or not paths):
        raise click.UsageError("--pages needs paths, and does not go with --run.")
    try:
        workspace = Workspace(**flags)
        if not paths and workspace.site().is_bundled and not workspace.has_config:
            raise click.UsageError("There is no site config or examples folder here. Give a path.")
        targets = list(map(absolute, paths)) or [_site_folder(workspace)]
        report = check_pages(workspace, targets) if pages else check_examples(workspace, targets, run)
    except InputError as error:
        report = Report(problems=list(error.problems))
    for line in {"text": report.as_text, "json": report.as_json, "github": report.as_github}[output]():
        click.echo(line)
    sys.exit(1 if report.problems else 0)


def _site_folder(workspace: Workspace) -> Path:
    if workspace.site().is_bundled:
        click.echo(GALLERY_NOTE, err=True)
    return workspace.site().folder


@main.command("list")
@click.argument("folder", metavar="[DIR]", required=False, type=_EXISTING)
def list_examples(folder: Path | None) -> None:
    """List the examples, by category."""
    workspace = Workspace()
    path = absolute(folder) if folder else _site_folder(workspace)
    project = workspace.project_of(path)
    names = set(names_under(project, path))
    width = max(map(len, names), default=0)
    for category, examples in project.catalog.by_category().items():
        listed = [example for example in examples if example.name in names]
        if listed:
            click.echo(category or project.options.labels.general)
        for example in listed:
            counts = f"+{example.count(Kind.ADDED)} -{example.count(Kind.REMOVED)}"
            click.echo(f"  {example.name:{width}}  {counts:9}  {example.title}")
    if project.catalog.problems:
        raise InputError(*project.catalog.problems)


@main.command()
@click.argument("name")
@click.option("--base", help="The template file or example to start from.")
@_examples_dir
def new(name: str, base: str | None, examples_dir: str | None) -> None:
    """Write a starter example to edit."""
    click.echo(short_path(write_starter(Workspace(examples_dir=examples_dir).site(), name, base)))


@main.command()
@click.argument("subject", type=click.Choice(["front-matter", "options"]))
def schema(subject: str) -> None:
    """Print a JSON Schema, for editors."""
    click.echo(json.dumps((FrontMatter if subject == "front-matter" else SiteOptions).model_json_schema(), indent=2))
