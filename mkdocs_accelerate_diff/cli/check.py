"""The `check` command."""

import sys
from pathlib import Path
from typing import Any

import click

from ..collecting import seldom_collecting, skip_collection_at_exit
from ..languages import language_named
from ..model import InputError
from .checking import check_scope, finish
from .flags import EXISTING, FILE, FOLDER, examples_dir_flag
from .output import as_github, as_json, as_text
from .packages import packages_for
from .report import Report
from .scope import Coverage, Scope, scope_of
from .selection import Workspace, absolute


@click.command()
@click.argument("paths", nargs=-1, type=EXISTING)
@click.option("--run", is_flag=True, help="Also run each result.")
@click.option("--pages", is_flag=True, help="Check only the diffs of PATHS, as ordinary pages.")
@click.option("--blocks", is_flag=True, help="Check every block of PATHS, and take no file for an example.")
@click.option("--fix", is_flag=True, help="Mend in place each problem that has one sure mend.")
@click.option("--diff", is_flag=True, help="Print those mends as a patch, and write nothing.")
@click.option("--api", multiple=True, metavar="PACKAGE", help="A package to check against.")
@click.option(
    "--api-path", multiple=True, type=FOLDER, help="A folder to search first for `api` packages, such as src."
)
@click.option("--prelude", type=FILE, help="A Python file whose names any block or fragment may use.")
@click.option("--baseline", type=click.Path(dir_okay=False), help="A file of known problems, which fail nothing.")
@click.option("--update-baseline", is_flag=True, help="Write the problems that are found to the baseline.")
@click.option("--language", type=language_named, metavar="LANG", help="For diffs that state none.")
@click.option("--strict", is_flag=True, help="Also fail on advice, a missing `api` package, or nothing to check.")
@click.option("--verbose", "-v", is_flag=True, help="List each skip, with its line and reason.")
@click.option("--format", "output", type=click.Choice(["text", "json", "github"]), default="text")
@examples_dir_flag
@seldom_collecting()
def check(paths: tuple[Path, ...], pages: bool, blocks: bool, fix: bool, diff: bool, **flags: Any) -> None:
    """Check the examples and code blocks in PATHS, or else those of the project.

    Exits 0 when clean, 1 on problems, 2 on a wrong call.
    """
    run, verbose, output = (flags.pop(name) for name in ("run", "verbose", "output"))
    if (pages or blocks) and (run or not paths):
        raise click.UsageError(f"{'--blocks' if blocks else '--pages'} needs paths, and does not go with --run.")
    if diff and (fix or flags["update_baseline"] or output == "json"):
        raise click.UsageError("--diff only prints a patch. It does not go with --fix, --update-baseline or JSON.")
    skip_collection_at_exit()
    targets = list(map(absolute, paths))
    mode: Coverage = "blocks" if blocks else "diffs" if pages else "all"
    try:
        scope = scope_of(Workspace(**flags), targets, mode, run)
        scope = _with_packages(scope, verbose, to_stderr=diff or output == "json")
        if fix or diff:
            # Late, since most calls need none of it, and a hook pays for each import.
            from . import fixing
        if fix:
            scope, report = fixing.check_and_fix(scope, lambda workspace: scope_of(workspace, targets, mode, run))
        else:
            report = fixing.check_and_print_patch(scope) if diff else check_scope(scope)
        finish(scope, report, run)
        if flags["strict"]:
            report.refuse_gaps(targets[0] if targets else Path.cwd())
    except InputError as error:
        report = Report(problems=list(error.problems))
    formats = {"json": as_json, "github": as_github}
    on_terminal = (sys.stderr if diff else sys.stdout).isatty()
    for line in formats[output](report) if output in formats else as_text(report, verbose, on_terminal):
        click.echo(line, err=diff)
    sys.exit(1 if report.problems else 0)


def _with_packages(scope: Scope, verbose: bool, to_stderr: bool) -> Scope:
    packages = packages_for(scope)
    if packages.note:
        click.echo(packages.note, err=to_stderr)
    elif packages.absent and not scope.names:
        click.echo("Checking against no package: none that the blocks import is installed.", err=to_stderr)
    if verbose and packages.absent:
        click.echo(f"Imported, but not installed as Python source: {', '.join(packages.absent)}.", err=to_stderr)
    return scope.with_options(api=packages.api, api_path=packages.api_path)
