"""The console scripts and the extras of the packages in `api`, from their metadata."""

import configparser
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from .tracing.sources import Files, Sources
from .tracing.tracer import Finished, Tracer
from .tracing.values import Arguments, Native, Table, items_of, strings_of

MARKS = ("pyproject.toml", "setup.cfg", "setup.py")


class Distribution(NamedTuple):
    name: str
    scripts: Mapping[str, str]
    """Each console script's entry point, such as `kit.cli:main`."""
    extras: tuple[str, ...] | None
    """The names of its extras. None if they are not all known."""
    folder: Path | None = None
    """The folder of its source. None if it was read from installed metadata."""


def normal_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def distributions_of(
    name: str, roots: Sequence[Path], files: Files, installed: Sequence[Path]
) -> Iterator[Distribution]:
    """The distributions that provide a package: from a `.dist-info` beside it, or else from its project's files."""
    for root in roots:
        folders = [] if root.parent in installed and root.parent.name.endswith("-packages") else root.parents[:2]
        recorded = list(_recorded(name, root.parent, files))
        folder = next((one for one in folders if any(os.path.isfile(one / mark) for mark in MARKS)), None)
        yield from recorded or ([in_source(folder, files)] if folder else [])


def _recorded(package: str, folder: Path, files: Files) -> Iterator[Distribution]:
    records = sorted(folder.glob("*.dist-info"))
    named = [one for one in records if normal_name(one.name.partition("-")[0]) == normal_name(package)]
    for record in named or (one for one in records if f"\n{package}/__init__.py," in files.text_of(one / "RECORD")):
        with suppress(OSError, ValueError, TypeError):
            found = PathDistribution(record)
            scripts = {point.name: point.value for point in found.entry_points.select(group="console_scripts")}
            extras = tuple(found.metadata.get_all("Provides-Extra") or ())
            yield Distribution(record.name.partition("-")[0], scripts, extras)


def in_source(folder: Path, files: Files) -> Distribution:
    data: dict[str, Any] = {}
    with suppress(tomli.TOMLDecodeError):
        data = tomli.loads(files.text_of(folder / "pyproject.toml"))
    project, poetry = _table(data, "project"), _table(data, "tool", "poetry")
    older = _in_setup_script(folder, files) or _in_setup_config(files.text_of(folder / "setup.cfg"))
    scripts = {**older.scripts, **_table(poetry, "scripts"), **_table(project, "scripts")}
    extras: tuple[str, ...] | None = (*_table(project, "optional-dependencies"), *_table(poetry, "extras"))
    if not (project or poetry) or "optional-dependencies" in str(project.get("dynamic")):
        extras = older.extras if older.extras or not project else None
    name = project.get("name") or poetry.get("name") or older.name
    return Distribution(str(name), {key: str(value) for key, value in scripts.items()}, extras, folder)


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _entry_points(lines: Sequence[str]) -> dict[str, str]:
    return dict(re.findall(r"(?m)^\s*([\w.-]+)\s*=\s*([\w.]+:[\w.]+)", "\n".join(lines)))


def _in_setup_config(text: str) -> Distribution:
    config = configparser.ConfigParser(interpolation=None)
    with suppress(configparser.Error):
        config.read_string(text)
    scripts = _entry_points([config.get("options.entry_points", "console_scripts", fallback="")])
    extras = tuple(config["options.extras_require"]) if "options.extras_require" in config else None
    return Distribution(config.get("metadata", "name", fallback=""), scripts, extras)


def _in_setup_script(folder: Path, files: Files) -> Distribution | None:
    calls: list[Arguments] = []
    tracer = Tracer(
        Sources(files, [], {}), "", lambda _, name: Native(calls.append) if name == "setuptools.setup" else None
    )
    with suppress(Finished, RecursionError):
        tracer.load("", folder / "setup.py", is_main=True)
    if not calls or not isinstance(name := calls[0].get("name"), str):
        return None
    points, extras = calls[0].get("entry_points"), calls[0].get("extras_require", default=Table({}))
    listed = points.entries.get("console_scripts") if isinstance(points, Table) else points
    lines = [listed] if isinstance(listed, str) else [line for line in items_of(listed).values if isinstance(line, str)]
    names = strings_of(extras)
    return Distribution(name, _entry_points(lines), names and tuple(name.partition(":")[0] for name in names))
