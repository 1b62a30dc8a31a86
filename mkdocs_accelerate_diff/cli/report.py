"""What `check` found, and its three output formats."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..checks.static import Verdict
from ..model import Problem, Skipped, short_path
from ..project import once_each, summarize_skips


@dataclass
class Report:
    noun: str = "example"
    checked: int = 0
    passed_runs: int | None = None
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, verdict: Verdict) -> None:
        self.checked += 1
        self.problems += verdict.problems
        self.skipped += verdict.skipped

    def as_json(self) -> Iterator[str]:
        problems = [
            {"path": short_path(path), "line": line, "code": code, "message": message}
            for (path, line), code, message in once_each(self.problems)
        ]
        skipped = [{"path": short_path(path), "reason": reason} for path, reason in self.skipped]
        yield json.dumps({"checked": self.checked, "problems": problems, "skipped": skipped}, indent=2)

    def as_text(self) -> Iterator[str]:
        yield from map(str, once_each(self.problems))
        for skip in self.skipped:
            if skip.reason.startswith("run:"):
                yield f"{short_path(skip.path)}: skipped {skip.reason}"
        yield from summarize_skips(skip for skip in self.skipped if not skip.reason.startswith("run:"))
        yield self._summary()

    def as_github(self) -> Iterator[str]:
        for (path, line), code, message in once_each(self.problems):
            yield f"::error file={_property(short_path(path))},line={line},title={code}::{_data(message)}"
        for path, reason in self.skipped:
            yield f"::notice file={_property(short_path(path))},title=skipped::{_data(reason)}"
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
