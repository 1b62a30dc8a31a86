"""The verdicts on examples, and on a page's diff fences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..caching import Memo
from ..config.site import SiteOptions
from ..model import (
    ApiName,
    Example,
    Line,
    Location,
    Problem,
    ProblemCode,
    short_path,
)
from .commands.build import Commands
from .jobs import ExampleAfter, ExampleBefore, Job, Untouched
from .links import check_links, local_links
from .mark import mark_of, unchecked_python
from .modules import import_statements, imported_files, is_module
from .output import record_problem
from .pipeline import Outcome
from .running import JobRunner
from .settings import line_with, not_installed
from .verdict import Verdict


@dataclass
class ExampleChecks:
    options: SiteOptions
    codes: frozenset[ProblemCode]
    sought: frozenset[ProblemCode]
    """The codes, with the advice that goes with them."""
    prelude: tuple[Line, ...]
    roots: tuple[Path, ...]
    runner: JobRunner
    commands: Commands
    memo: Memo

    def verdicts(self, examples: Sequence[Example], with_api: bool) -> Iterator[Verdict]:
        wanted = {example: self.options.api + example.api if with_api else () for example in examples}
        jobs = [list(self._jobs_for(example, wanted[example], self.options.api_cards)) for example in examples]
        outcomes = iter(self.runner.outcomes([job for own in jobs for job in own]))
        for example, own in zip(examples, jobs, strict=True):
            result, *untouched = (next(outcomes) for _ in own)
            names = result.names + tuple(name for outcome in untouched for name in outcome.names)
            used = tuple(dict.fromkeys(result.used)) if "api" in self.codes else ()
            yield self._verdict(example, result._replace(names=names, used=used), wanted[example])

    def names_in(self, example: Example) -> tuple[ApiName, ...]:
        """The API names that the example uses, with their cards even on a site that shows none."""
        outcomes = self.runner.outcomes(list(self._jobs_for(example, self.options.api + example.api, with_cards=True)))
        return tuple(name for outcome in outcomes for name in outcome.names)

    def _jobs_for(self, example: Example, wanted: Sequence[str], with_cards: bool) -> Iterator[Job]:
        target = self.runner.target(wanted, with_cards)
        codes = self.codes.difference(example.ignore)
        advice = self.sought - self.codes if "api" in codes else set()
        yield Job(ExampleAfter(example, codes | advice), self.prelude, target)
        if target.packages and len(example.step.after) > 1:
            changed = {change.diff.file.name for change in example.step.changes if change.diff.lines}
            modules = [file for file in example.step.after if is_module(file)]
            for file in (file for file in modules if file.name not in changed):
                imported = imported_files(file.name, self.memo(import_statements, file), modules, self.memo)
                yield Job(Untouched(file, imported), (), target)

    def _verdict(self, example: Example, outcome: Outcome, wanted: Sequence[str]) -> Verdict:
        is_compared = bool(wanted) and "api" in self.codes and "api" not in example.ignore
        missing = self.runner.missing(wanted) if is_compared else []
        found = list(outcome.problems)
        if is_compared and example.api_path_before:
            old = self.runner.old_version(example.api_path_before.resolve(), wanted)
            [start] = self.runner.outcomes([Job(ExampleBefore(example), self.prelude, old)])
            found += (_in_old_version(problem, example) for problem in start.problems)
            missing += [] if old.packages else [f"{wanted[0]} in {short_path(example.api_path_before)}"]
            self.runner.is_complete &= bool(old.packages)
        # The notes of a page's own fence are part of the page, whose links the host checks.
        if "link" in self.codes and example.name:
            found += check_links(self.memo(local_links, example), self.roots)
        found += (advice for diff in example.diffs for advice in diff.reading.advice)
        shell = self.commands.example_verdict(example) if "command" in self.codes else Verdict()
        problems = tuple(problem for problem in (*found, *shell.problems) if problem.code not in example.ignore)
        skipped = list(outcome.skipped)
        skipped += (not_installed(name, line_with(name, _lines_of(example)) or _start_of(example)) for name in missing)
        skipped += unchecked_python(example) if outcome.used else ()
        skipped += shell.skipped
        mark = mark_of(example, outcome, problems)
        # The mark is about the code, so a fault in the record leaves it.
        if "output" not in example.ignore and (fault := record_problem(example)):
            problems += (fault,)
        return Verdict(problems, (), tuple(skipped), mark, tuple(missing), outcome.names, checked=int(not skipped))


def _lines_of(example: Example) -> list[Line]:
    return [*(line for diff in example.diffs for line in diff.after), *example.setup]


def _start_of(example: Example) -> Location:
    return example.diffs[0].location if example.diffs else Location(example.path)


def _in_old_version(problem: Problem, example: Example) -> Problem:
    echoes = {line.origin: line.echo for diff in example.diffs for line in diff.lines if line.echo}
    where = echoes.get(problem.location, problem.location)
    return Problem(where, "api", f"In the old version, {problem.message}", problem.span)
