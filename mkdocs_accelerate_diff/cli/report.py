"""What `check` found."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..checks.verdict import Verdict
from ..model import Location, Problem, Skipped
from ..reporting import once_each


@dataclass
class Report:
    noun: str = "block"
    """What the summary calls the things that are checked in pages."""
    examples: int = 0
    blocks: int = 0
    has_pages: bool = False
    passed_runs: int | None = None
    mended: list[Problem] | None = None
    problems: list[Problem] = field(default_factory=list)
    advice: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    missing: dict[str, Path] = field(default_factory=dict)
    """The `api` packages that are not installed, each with a file that was to be checked against it."""
    files: set[Path] = field(default_factory=set)
    """The files that were checked in full."""

    def add(self, verdict: Verdict, path: Path) -> None:
        self.problems += verdict.problems
        self.advice += verdict.advice
        self.skipped += verdict.skipped
        self.missing = dict.fromkeys(verdict.missing, path) | self.missing

    def refuse_gaps(self, target: Path) -> None:
        """For `--strict`: adds a problem for each missing package, and one if nothing was checked."""
        for package, path in self.missing.items():
            message = f"The package {package} is not installed, so nothing was checked against it. Install it."
            self.problems.append(Problem(Location(path), "api", message))
        if not (self.examples or self.blocks or self.problems):
            message = f"Nothing was checked, as no example or {self.noun} could be. Give the path of one."
            self.problems.append(Problem(Location(target), "format", message))

    def summary(self) -> str:
        shows_blocks = self.blocks or (self.has_pages and not self.examples)
        checked = [counted(self.examples, "example")] if self.examples or not shows_blocks else []
        checked += [counted(self.blocks, self.noun)] if shows_blocks else []
        parts = [f"{' and '.join(checked)} checked"]
        parts += [] if self.passed_runs is None else [f"{counted(self.passed_runs, 'run')} passed"]
        parts += [] if self.mended is None else [f"{len(self.mended)} mended"]
        return ", ".join([*parts, counted(len(in_order(self.problems)), "problem"), f"{len(self.skipped)} skipped."])


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """The problems without repeats, sorted by file and notebook cell."""
    return sorted(once_each(problems), key=lambda problem: (problem.location.path, problem.location.cell))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
