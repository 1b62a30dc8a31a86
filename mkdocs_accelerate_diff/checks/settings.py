"""What to say of a package or a folder that the options name, and that is not there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..config.finding import locate_option
from ..files import read_text
from ..model import InputError, Line, Location, Problem, Skipped, short_path
from .api.packages import importable_in, installed_folders
from .slips import did_you_mean


def written_at(config_file: Path, option: str, word: str) -> Location | None:
    """None if the config does not give that word, which then comes from a flag."""
    with suppress(InputError):
        where = locate_option(config_file, (option,))
        below = "\n".join(read_text(config_file).split("\n")[where.line - 1 :])
        return where if re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", below) else None
    return None


def lost_folders(written: Sequence[str], folders: Sequence[Path], config_file: Path, near: Path) -> Iterator[Problem]:
    """`near` is where a fault in a flag is reported."""
    for text, folder in zip(written, folders, strict=True):
        if not folder.is_dir():
            beside = (
                [entry.name for entry in folder.parent.iterdir() if entry.is_dir()] if folder.parent.is_dir() else []
            )
            advice = did_you_mean(folder.name, beside, "Give the folder that holds the package.")
            message = f"{short_path(folder)} in api_path is not a folder. {advice}"
            yield Problem(written_at(config_file, "api_path", text) or Location(near), "api", message)


def lost_package(name: str, api_path: Sequence[Path], where: Location) -> Problem:
    there = (entry.stem for folder in (*api_path, *installed_folders()) for entry in importable_in(folder))
    advice = did_you_mean(name, there, "Install it, or name its folder in api_path.")
    return Problem(where, "api", f"The package {name} in `api` is not installed as Python source. {advice}")


def line_with(package: str, lines: Iterable[Line]) -> Location | None:
    word = re.compile(rf"\b{re.escape(package)}\b")
    return next((line.origin for line in lines if word.search(line.text)), None)


def not_installed(package: str, where: Location) -> Skipped:
    return Skipped(where, f"api: {package} is not installed as Python source")
