"""The frozen model that every format is read into."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

Code = Literal["format", "limit", "base", "syntax", "name", "api", "link", "run"]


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


class Kind(StrEnum):
    SAME = " "
    ADDED = "+"
    REMOVED = "-"
    REINDENTED = ">"


class Line(NamedTuple):
    kind: Kind
    text: str
    origin: Location
    """Where the line was first written, which may be in a base."""
    was: str = ""
    """A re-indented line's earlier text."""
    echo: Location | None = None
    """Where this example's excerpt repeats a line of its base."""
    resume: tuple[int, int] | None = None
    """On the `...` between a patch's hunks: the old and new numbers of the next line."""

    @property
    def old_text(self) -> str:
        return self.was or self.text


def before_side(lines: Iterable[Line]) -> list[Line]:
    return [line._replace(text=line.was) if line.was else line for line in lines if line.kind is not Kind.ADDED]


def after_side(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.kind is not Kind.REMOVED]


def text_of(lines: Iterable[Line]) -> str:
    return "".join([line.text + "\n" for line in lines])


def indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]


def is_elision(text: str) -> bool:
    return text.strip() in ("...", "# ...", "#...", "…", "# …")


# Diffs and examples compare by identity. The reader returns the same object for the same content,
# so later stages can cache on them without hashing their lines.
@dataclass(frozen=True, eq=False)
class Diff:
    lines: tuple[Line, ...]
    location: Location
    language: str
    """A Pygments alias."""
    stated: bool = True
    """Whether the author gave the language. If not, it is a guess or the site's default."""
    guessed: bool = False
    """Whether the code looked like something other than the site's language."""
    title: str = ""
    extent: Literal["fragment", "hunks", "whole"] = "fragment"
    start: tuple[int, int] | None = None
    """The old and new numbers of the first line, where they are known."""
    based: bool = False
    """Whether the unchanged lines come from a base."""
    patch: str = ""
    """For `git apply`, where the whole file is known."""
    final_newline: bool = True
    file: Diff | None = None
    """The diff of the whole files, where this one is a selection from them."""

    @property
    def before(self) -> list[Line]:
        return before_side(self.lines)

    @property
    def after(self) -> list[Line]:
        return after_side(self.lines)

    def hunks(self) -> list[tuple[Line, ...]]:
        """The runs of lines that are continuous in the file. A later one starts with its `...`."""
        gaps = [index for index, line in enumerate(self.lines) if line.resume]
        return [self.lines[start:end] for start, end in pairwise([0, *gaps, len(self.lines)])]

    def count(self, kind: Kind) -> int:
        return [line.kind for line in self.lines].count(kind)


class Prose(NamedTuple):
    markdown: str
    location: Location


class Link(NamedTuple):
    text: str
    target: str
    location: Location


class Run(NamedTuple):
    """One way in which `check --run` runs an example."""

    location: Location
    timeout: float
    launcher: str = ""
    env: tuple[tuple[str, str], ...] = ()
    assertions: tuple[Line, ...] = ()
    skip: str = ""


@dataclass(frozen=True, eq=False)
class Template:
    path: Path
    diff: Diff
    """The file's lines, all unchanged."""

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    path: Path
    title: str
    parts: tuple[Diff | Prose, ...]
    summary: str = ""
    category: str = ""
    tags: tuple[str, ...] = ()
    order: float | None = None
    links: tuple[Link, ...] = ()
    base: Example | Template | None = None
    given: tuple[str, ...] = ()
    api: tuple[str, ...] = ()
    setup: tuple[Line, ...] = ()
    runs: tuple[Run, ...] = ()
    ignore: tuple[Code, ...] = ()

    @property
    def diffs(self) -> list[Diff]:
        return [part for part in self.parts if isinstance(part, Diff)]

    @property
    def diff(self) -> Diff:
        """The diff that a base belongs to, and that later examples build on."""
        return self.diffs[0]

    def count(self, kind: Kind) -> int:
        return sum(diff.count(kind) for diff in self.diffs)

    def ancestors(self) -> Iterator[Example | Template]:
        base = self.base
        while base:
            yield base
            base = base.base if isinstance(base, Example) else None


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return re.sub(r"[-_\s]+", "_", unicodedata.normalize("NFC", name).strip().casefold()).replace("\\", "/")
