"""The command, and its smaller subcommands."""

import importlib
import io
import json
import sys
from pathlib import Path
from typing import Any

import click

from ..config.front_matter import FrontMatter
from ..config.site import SiteOptions
from ..model import InputError, Kind, short_path
from .flags import EXISTING, examples_dir_flag
from .selection import Workspace, absolute, echo_notes, names_under
from .starter import write_starter

# Each is a function in the module of its name, which is imported only when it is called.
_LARGER_COMMANDS = ("check", "expand", "record", "show")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *_LARGER_COMMANDS})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            # For an unknown name all are loaded, so that click can suggest one.
            for name in [cmd_name] if cmd_name in _LARGER_COMMANDS else _LARGER_COMMANDS:
                self.add_command(getattr(importlib.import_module(f".{name}", __package__), name))
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands)
@click.version_option(package_name="mkdocs-accelerate-diff")
def main() -> None:
    """Show, check, record, list, start and expand examples. Options come from the working directory's site config."""
    # A pipe on Windows has a code page, which lacks most of the letters that users' files may hold.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command("list")
@click.argument("folder", metavar="[DIR]", required=False, type=EXISTING)
def list_examples(folder: Path | None) -> None:
    """List the examples, by category."""
    workspace = Workspace()
    path = absolute(folder) if folder else workspace.site_folder()
    project = workspace.project_of(path)
    echo_notes(project)
    names = set(names_under(project, path))
    width = max(map(len, names), default=0)
    for category, examples in project.catalog.by_category.items():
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
@examples_dir_flag
def new(name: str, base: str | None, examples_dir: str | None) -> None:
    """Write a starter example to edit."""
    click.echo(short_path(write_starter(Workspace(examples_dir=examples_dir).site(), name, base)))


@main.command()
@click.argument("subject", type=click.Choice(["front-matter", "options"]))
def schema(subject: str) -> None:
    """Print a JSON Schema, for editors."""
    click.echo(json.dumps((FrontMatter if subject == "front-matter" else SiteOptions).model_json_schema(), indent=2))
