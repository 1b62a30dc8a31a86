"""The `check` command."""

import atexit
import gc
import sys
from pathlib import Path
from typing import Any

import click

from ..collecting import seldom_collecting
from ..languages import language_named
from ..model import InputError
from .checking import check_examples, check_pages, finish
from .flags import EXISTING, FILE, FOLDER, examples_dir_flag
from .report import Report
from .selection import Workspace, absolute


@click.command()
@click.argument("paths", nargs=-1, type=EXISTING)
@click.option("--run", is_flag=True, help="Also run each result.")
@click.option("--pages", is_flag=True, help="Check the diff fences of ordinary Markdown pages instead.")
@click.option("--blocks", is_flag=True, help="As --pages, with every code block of pages and docstrings.")
@click.option("--api", multiple=True, metavar="PACKAGE", help="A package to check against.")
@click.option(
    "--api-path", multiple=True, type=FOLDER, help="A folder to search first for `api` packages, such as src."
)
@click.option("--prelude", type=FILE, help="A Python file whose names any block or fragment may use.")
@click.option("--baseline", type=click.Path(dir_okay=False), help="A file of known problems, which fail nothing.")
@click.option("--update-baseline", is_flag=True, help="Write the problems that are found to the baseline.")
@click.option("--language", type=language_named, metavar="LANG", help="For diffs that state none.")
@click.option("--strict", is_flag=True, help="Also fail on advice, a missing `api` package, or nothing to check.")
@click.option("--format", "output", type=click.Choice(["text", "json", "github"]), default="text")
@examples_dir_flag
@seldom_collecting()
def check(
    paths: tuple[Path, ...], run: bool, pages: bool, blocks: bool, strict: bool, output: str, **flags: Any
) -> None:
    """Check the examples in PATHS (default: all). Exits 0 when clean, 1 on problems, 2 on a wrong call."""
    if (pages or blocks) and (run or not paths):
        raise click.UsageError(f"{'--blocks' if blocks else '--pages'} needs paths, and does not go with --run.")
    # Else Python goes over all the syntax trees once more as it exits.
    atexit.register(gc.freeze)
    try:
        workspace = Workspace(strict=strict, **flags)
        if not paths and workspace.site().is_bundled and not workspace.has_config:
            raise click.UsageError("There is no site config or examples folder here. Give a path.")
        targets = list(map(absolute, paths)) or [workspace.site_folder()]
        report = check_pages(workspace, targets, blocks) if pages or blocks else check_examples(workspace, targets, run)
        finish(workspace, report)
        if strict:
            report.refuse_gaps(targets[0])
    except InputError as error:
        report = Report(problems=list(error.problems))
    for line in {"text": report.as_text, "json": report.as_json, "github": report.as_github}[output]():
        click.echo(line)
    sys.exit(1 if report.problems else 0)
