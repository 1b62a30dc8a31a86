"""An example: a step, with its explanation and settings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .diffs import Diff
from .lines import Kind, Line
from .names import ApiName
from .notes import Prose
from .output import Output
from .problems import Location, Problem, ProblemCode
from .steps import Step, Store


class Link(NamedTuple):
    text: str
    target: str
    location: Location


class Run(NamedTuple):
    """One way in which `check --run` and `record` run an example."""

    location: Location
    timeout: float
    launcher: str = ""
    env: tuple[tuple[str, str], ...] = ()
    assertions: tuple[Line, ...] = ()
    skip: str = ""
    in_any_language: bool = False
    """Whether the example itself gives the launcher. One from a folder's defaults is meant for its Python."""
    args: tuple[str, ...] = ()
    stdin: str = ""
    exit: int = 0
    varies: tuple[str, ...] = ()
    is_recorded: bool = True


class Hiding(NamedTuple):
    """Which of an example's changes are folded away."""

    patterns: tuple[str, ...] = ()
    """Those of `hide`."""
    opening: frozenset[Location] = frozenset()
    """The lines of its scripts' descriptions and licences."""
    blanks: bool = False
    """Whether changes to blank lines, trailing spaces and marks are left out. In a typed diff, they are meant."""


@dataclass(frozen=True, eq=False)
class Template:
    path: Path
    step: Step
    """It changes nothing, and results in the one file."""

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    path: Path
    title: str
    parts: tuple[Diff | Prose, ...]
    step: Step
    summary: str = ""
    is_summary_quoted: bool = False
    """Whether the summary is the explanation's first sentence."""
    category: str = ""
    tags: tuple[str, ...] = ()
    order: float | None = None
    position: int = 0
    """Its number in a line of commits or patches."""
    links: tuple[Link, ...] = ()
    translated_links: tuple[Link, ...] = ()
    """Those of all its translations, which any build checks."""
    base: Example | Template | None = None
    select: tuple[str, ...] = ()
    missing_parts: tuple[tuple[str, Problem], ...] = ()
    """The names in its series' `select` that it lacks, each with the problem to report if all members do."""
    hiding: Hiding = field(default_factory=Hiding)
    given: tuple[str, ...] = ()
    api: tuple[str, ...] = ()
    api_path_before: Path | None = None
    store_before: Store | None = None
    """The real folder or revision that the starting files were read from."""
    setup: tuple[Line, ...] = ()
    runs: tuple[Run, ...] = ()
    output: Output | None = None
    """None unless the example asks for it."""
    ignore: tuple[ProblemCode, ...] = ()

    @property
    def diffs(self) -> list[Diff]:
        return [part for part in self.parts if isinstance(part, Diff)]

    @property
    def prose(self) -> list[Prose]:
        """Its explanation, and then its notes."""
        notes = dict.fromkeys(note.text for diff in self.diffs for note in diff.notes)
        return [*(part for part in self.parts if isinstance(part, Prose)), *notes]

    @property
    def recorded_runs(self) -> dict[int, Run]:
        """Those whose output is shown, if any is, by their number from 1."""
        return dict(enumerate((run for run in self.runs if run.is_recorded), 1))

    def skip(self, run: Run) -> str:
        """Why the author does not want it run here."""
        return run.skip or ("`ignore` lists it" if "run" in self.ignore else "")

    def count(self, kind: Kind) -> int:
        return sum(diff.count(kind) for diff in self.diffs)

    def ancestors(self) -> Iterator[Example | Template]:
        base = self.base
        while base:
            yield base
            base = base.base if isinstance(base, Example) else None


class Showing(NamedTuple):
    """What one directive or command shows of an example."""

    example: Example
    parts: tuple[Diff | Prose, ...]
    net: tuple[Diff, ...]
    """What the diffs come to, with one for each file."""
    names: tuple[ApiName, ...] = ()
    """Those that get cards."""
    output: Output | None = None
    """What these changes do. With `from`, its before sides are those of the earlier example's result."""


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return re.sub(r"[-_\s]+", "_", unicodedata.normalize("NFC", name).strip().casefold()).replace("\\", "/")
