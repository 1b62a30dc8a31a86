"""Places in users' files, and what is wrong there."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal, NamedTuple, get_args

Code = Literal["format", "limit", "base", "syntax", "name", "api", "link", "run", "unclear", "deprecated"]
ADVICE: tuple[Code, ...] = ("unclear", "deprecated")
"""The codes that fail nothing unless the user asks."""
FAULTS: tuple[Code, ...] = tuple(code for code in get_args(Code) if code not in ADVICE)


class Location(NamedTuple):
    path: Path
    line: int = 1

    def below(self, lines: int) -> Location:
        return Location(self.path, self.line + lines)


def short_path(path: Path, start: Path | None = None) -> str:
    """`path` as a person at `start` (default: the working directory) would type it."""
    return Path(os.path.relpath(path, start)).as_posix()


class Problem(NamedTuple):
    location: Location
    code: Code
    message: str

    def __str__(self) -> str:
        return f"{short_path(self.location.path)}:{self.location.line}: [{self.code}] {self.message}"


class Skipped(NamedTuple):
    path: Path
    reason: str


class InputError(Exception):
    """Input that cannot be used, with all that is wrong with it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def refusal(location: Location, message: str, code: Code = "format") -> InputError:
    return InputError(Problem(location, code, message))
