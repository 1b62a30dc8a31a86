"""What `check` found, and its three output formats."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..checks.static import Verdict
from ..model import Location, Problem, Skipped, short_path
from ..project import once_each, summarize_skips


@dataclass
class Report:
    noun: str = "example"
    checked: int = 0
    passed_runs: int | None = None
    problems: list[Problem] = field(default_factory=list)
    advice: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    missing: dict[str, Path] = field(default_factory=dict)
    """The `api` packages that are not installed, each with a file that was to be checked against it."""
    files: set[Path] = field(default_factory=set)
    """Those that were checked in full."""

    def add(self, verdict: Verdict, path: Path, count: int = 1) -> None:
        self.checked += count
        self.problems += verdict.problems
        self.advice += verdict.advice
        self.skipped += verdict.skipped
        self.missing = dict.fromkeys(verdict.missing, path) | self.missing

    def refuse_gaps(self, target: Path) -> None:
        """For `--strict`: a check that could not be made is a problem."""
        for package, path in self.missing.items():
            message = f"The package {package} is not installed, so nothing was checked against it. Install it."
            self.problems.append(Problem(Location(path), "api", message))
        if not self.checked and not self.problems:
            message = f"Nothing was checked, as no {self.noun} was found. Give the path of one."
            self.problems.append(Problem(Location(target), "format", message))

    def as_json(self) -> Iterator[str]:
        problems, advice = (
            [
                {"path": short_path(path), "line": line, "code": code, "message": message}
                for (path, line, _), code, message, *_ in once_each(entries)
            ]
            for entries in (self.problems, self.advice)
        )
        skipped = [{"path": short_path(where.path), "reason": reason} for where, reason in self.skipped]
        report = {"checked": self.checked, "problems": problems, "advice": advice, "skipped": skipped}
        yield json.dumps(report, indent=2)

    def as_text(self) -> Iterator[str]:
        yield from map(str, once_each(self.problems))
        yield from (f"{advice} (advice)" for advice in once_each(self.advice))
        for skip in self.skipped:
            if skip.reason.startswith("run:"):
                yield f"{short_path(skip.location.path)}: skipped {skip.reason}"
        yield from summarize_skips(skip for skip in self.skipped if not skip.reason.startswith("run:"))
        yield self._summary()

    def as_github(self) -> Iterator[str]:
        root = next((folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / ".git").exists()), Path.cwd())
        for level, entries in (("error", self.problems), ("notice", self.advice)):
            for (path, line, _), code, message, *_ in once_each(entries):
                name = short_path(path, root)
                if os.path.lexists(path):
                    yield f"::{level} file={_property(name)},line={line},title={code}::{_data(message)}"
                else:
                    # A file of an earlier revision has no place in the pull request.
                    yield f"::{level} title={code}::{_data(f'{name}:{line}: {message}')}"
        for path, reason in dict.fromkeys((skip.location.path, skip.reason) for skip in self.skipped):
            yield f"::notice file={_property(short_path(path, root))},title=skipped::{_data(reason)}"
        yield self._summary()

    def _summary(self) -> str:
        runs = "" if self.passed_runs is None else f", {_count(self.passed_runs, 'run')} passed"
        problems = _count(len(once_each(self.problems)), "problem")
        return f"{_count(self.checked, self.noun)} checked{runs}, {problems}, {len(self.skipped)} skipped."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
