"""Places in users' files, and what is wrong there."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal, NamedTuple, get_args

ProblemCode = Literal[
    "format",
    "limit",
    "base",
    "syntax",
    "name",
    "api",
    "link",
    "run",
    "output",
    "command",
    "unclear",
    "deprecated",
    "undefined",
]
ADVICE: tuple[ProblemCode, ...] = ("unclear", "deprecated", "undefined")
"""The codes that fail nothing unless the user asks."""
FAULTS: tuple[ProblemCode, ...] = tuple(code for code in get_args(ProblemCode) if code not in ADVICE)


class Location(NamedTuple):
    path: Path
    line: int = 1
    cell: int = 0
    """In a notebook, the number of the cell that `line` counts from."""

    def below(self, lines: int) -> Location:
        return Location(self.path, self.line + lines, self.cell)

    @property
    def within_file(self) -> str:
        return f"cell {self.cell}:{self.line}" if self.cell else str(self.line)


def short_path(path: Path, start: Path | None = None) -> str:
    """`path` as a person at `start` (default: the working directory) would type it."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return path.as_posix()


class Span(NamedTuple):
    """A part of a line of code. The file may have more around that code, such as a marker, a prompt or a margin."""

    code: str
    start: int
    end: int
    """Offsets in `code`."""


class Fix(NamedTuple):
    """The one sure mend of a problem."""

    location: Location
    span: Span
    text: str
    """What replaces the span. A line feed in it adds a line of code."""


class Problem(NamedTuple):
    location: Location
    code: ProblemCode
    message: str
    span: Span | None = None
    fix: Fix | None = None

    def __str__(self) -> str:
        return f"{short_path(self.location.path)}:{self.location.within_file}: [{self.code}] {self.message}"


class Skipped(NamedTuple):
    location: Location
    reason: str


class InputError(Exception):
    """Input that cannot be used, with all that is wrong with it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def refusal(location: Location, message: str, code: ProblemCode = "format") -> InputError:
    """An InputError with one problem, for the caller to raise."""
    return InputError(Problem(location, code, message))
