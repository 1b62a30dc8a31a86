"""The file that `new` writes."""

import json
import os
from pathlib import Path

import click

from ..catalog.gallery import how_to_keep_gallery
from ..files import is_inside, read_source
from ..formats.template import read_template
from ..model import File, Location, name_key, short_path
from ..project import Project

_EXPLANATION = "Say what the change does, and why."


def write_starter(project: Project, name: str, base: str | None) -> Path:
    """Writes the example `name`, in a new examples folder if there is none, and returns its path."""
    folder = project.root / "examples" if project.is_bundled else project.folder
    name = name.removesuffix(".md")
    path = Path(os.path.normpath(folder / f"{name}.md"))
    if not path.is_relative_to(folder) or path.name.startswith(".") or not is_inside(path, (folder.resolve(),)):
        raise click.BadParameter("give a plain name, or a path inside the examples folder.", param_hint="NAME")
    known = {} if project.is_bundled else project.catalog.paths
    if taken := next((file for other, file in known.items() if name_key(other) == name_key(name)), None):
        raise click.ClickException(f"{short_path(taken)} already has that name. Choose another.")
    front_matter, lines = "tags: []\n", ["- old_call()", "+ new_call()"]
    if base:
        written, start = _find_base(project, base, path.parent)
        front_matter += f"base: {json.dumps(written, ensure_ascii=False)}\n"
        last = [line.text for line in start.lines if line.text.strip()][-3:]
        lines = [*(f"  {text}" for text in last), "+ # Your change goes here."]
    body = "\n".join(lines)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(f"---\n{front_matter}---\n\n```diff gutter=2\n{body}\n```\n\n{_EXPLANATION}\n")
    except OSError as error:
        raise click.ClickException(f"{short_path(path)} cannot be written: {error.strerror}.") from None
    if project.is_bundled:
        replaced = f"The new folder '{folder.name}' takes the place of the bundled Accelerate gallery."
        click.echo(f"{replaced} {how_to_keep_gallery(folder, may_name_paths=True)}", err=True)
    return path


def _find_base(project: Project, base: str, folder: Path) -> tuple[str, File]:
    """What the new file in `folder` must write as its `base`, and the code that the base leaves."""
    for template in (Path(os.path.abspath(start / base)) for start in (folder, project.folder, project.root)):
        if template.is_file() and template not in project.catalog.names_by_path and is_inside(template, project.roots):
            return short_path(template, folder), read_template(
                read_source(template), project.options.language
            ).step.after[0]
    if project.is_bundled:
        raise click.ClickException(f"There is no file '{base}', and no examples folder yet.")
    name = project.catalog.name_for(base, Location(project.folder))
    files = project.catalog.example(name).step.after
    if not files:
        raise click.ClickException(f"'{name}' leaves no file to build on. Choose another base.")
    return name, files[0]
