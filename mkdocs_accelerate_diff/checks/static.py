"""The static checks of one build."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..caching import Memo
from ..config.site import SiteOptions
from ..fragments import python
from ..model import ADVICE, ApiName, Card, Code, Example, Line, Location, Problem, Skipped, short_path
from .api import examples as api
from .api.comparison import Target, card_named
from .api.installation import Installation
from .api.server import TyError
from .imports import check_imports
from .links import check_links, local_links
from .modules import is_module
from .names import check_names
from .program import Program, programs_of
from .syntax import check_syntax, has_parser


class Verdict(NamedTuple):
    problems: tuple[Problem, ...] = ()
    advice: tuple[Problem, ...] = ()
    """What fails nothing."""
    skipped: tuple[Skipped, ...] = ()
    checked_against: tuple[str, ...] = ()
    """The packages, with their versions, that the example uses and agrees with."""
    missing: tuple[str, ...] = ()
    """The packages in `api` that are not installed."""
    names: tuple[ApiName, ...] = ()


class Checks:
    def __init__(self, options: SiteOptions, config_file: Path, roots: tuple[Path, ...], memo: Memo) -> None:
        """Advice whose code is among the site's `checks` is a problem."""
        self.options = options
        self.codes = frozenset(options.checks)
        self.config_file = config_file
        self.roots = roots
        self.memo = memo
        self.api_path = tuple((config_file.parent / folder).resolve() for folder in options.api_path)
        self.prelude: tuple[Line, ...] = ()
        self._old: dict[Path, Installation] = {}
        self._failure: Problem | None = None

    @cached_property
    def _installation(self) -> Installation:
        return Installation(self.api_path, self.memo)

    def verdicts(self, examples: Iterable[Example]) -> dict[Example, Verdict]:
        return {example: self._verdict(example) for example in examples}

    def card_of(self, dotted: str) -> Card | None:
        """For a full name such as `kit.Engine.start`. None if there is none such, or if that cannot be told."""
        target, _ = self._installation.target([dotted])
        try:
            return self._installation.ask(card_named, target, dotted) if target.packages else None
        except TyError:
            return None

    def _verdict(self, example: Example) -> Verdict:
        codes = self.codes.difference(example.ignore)
        wanted = self.options.api + example.api
        target, missing = self._installation.target(wanted) if wanted else (None, ())
        verdict = None
        try:
            if target and target.packages:
                verdict = self._against(example, codes, target)
        except TyError as error:
            failure = [self._failed(error, example.path)] if "api" in codes else []
            verdict = self.memo(_check_example, example, codes, self.prelude)
            verdict = verdict._replace(problems=(*verdict.problems, *failure))
        verdict = verdict or self.memo(_check_example, example, codes, self.prelude)
        found = [*verdict.problems, *(advice for diff in example.diffs for advice in diff.advice)]
        if "link" in codes:
            found += check_links(self.memo(local_links, example), self.roots)
        if "api" in codes:
            verdict = _with_missing(verdict, missing, example.path)
        return self._sorted(verdict, [problem for problem in found if problem.code not in example.ignore])

    def _against(self, example: Example, codes: frozenset[Code], target: Target) -> Verdict:
        ask, with_text, memo = self._installation.ask, self.options.api_cards, self.memo
        verdict = ask(_check_example, example, codes, self.prelude, (target, with_text, memo))
        changed = {change.diff.name for change in example.step.changes if change.diff.lines}
        modules = list(filter(is_module, example.step.after))
        names = list(verdict.names)
        for file in (file for file in modules if file.name not in changed):
            names += ask(api.names_in_file, file, api.imports_of_file(file, modules, memo), target, with_text, memo)
        verdict = verdict._replace(names=tuple(names))
        folder = example.api_path_before
        if not folder or "api" not in codes:
            return verdict
        if folder not in self._old:
            self._old[folder] = Installation((folder.resolve(), *self.api_path), memo)
        old, _ = self._old[folder].target(target.names)
        old = old._replace(packages=tuple(p for p in old.packages if p.roots[0].is_relative_to(folder.resolve())))
        if not old.packages:
            return _with_missing(verdict, [f"{target.names[0]} in {short_path(folder)}"], example.path)
        problems = self._old[folder].ask(_check_before, example, self.prelude, old, memo)
        return verdict._replace(problems=verdict.problems + problems)

    def _failed(self, error: TyError, path: Path) -> Problem:
        """One problem for the whole build."""
        where = Location(self.config_file if os.path.isfile(self.config_file) else path)
        message = f"ty failed, so nothing more was checked against `api`: {error}. Reinstall ty, and try again."
        self._failure = self._failure or Problem(where, "api", message)
        return self._failure

    def _sorted(self, verdict: Verdict, found: Sequence[Problem]) -> Verdict:
        """Into problems and advice."""
        advice = tuple(entry for entry in found if entry.code in ADVICE and entry.code not in self.codes)
        problems = tuple(entry for entry in found if entry.code not in ADVICE or entry.code in self.codes)
        is_sound = all(problem.code in ("link", "unclear") for problem in problems)
        return verdict._replace(problems=problems, advice=advice, checked_against=verdict.checked_against * is_sound)


def _with_missing(verdict: Verdict, missing: Sequence[str], path: Path) -> Verdict:
    skipped = (Skipped(path, f"api: {name} is not installed as Python source") for name in missing)
    return verdict._replace(skipped=(*skipped, *verdict.skipped), missing=(*missing, *verdict.missing))


def _check_example(
    example: Example,
    codes: frozenset[Code],
    prelude: tuple[Line, ...],
    against: tuple[Target, bool, Memo] | None = None,
) -> Verdict:
    """The checks of its code. The advice is among the problems."""
    problems: list[Problem] = []
    if example.setup and "syntax" in codes and isinstance(fault := python.parse(example.setup), python.Unparsable):
        message = f"The setup does not parse: {fault.message}. Mend the line."
        problems.append(Problem(example.setup[fault.at].origin, "syntax", message))
    programs = programs_of(example, prelude) if against or codes & {"syntax", "name"} else []
    for program in programs:
        if "syntax" in codes:
            problems += check_syntax(program)
        if "name" in codes and program.diff.language == "python":
            problems += program.in_view(check_names(program))
    if "name" in codes:
        problems += check_imports(example)
    found = api.compare(_in_python(programs), *against) if against else api.Comparison()
    wanted = {"api", "deprecated"} if "api" in codes else codes
    problems += (problem for problem in found.problems if problem.code in wanted)
    is_unread = "syntax" in codes and any(diff.guessed and not has_parser(diff) for diff in example.diffs)
    skipped = (Skipped(example.path, "syntax: a diff states no language and does not look like Python"),) * is_unread
    return Verdict(tuple(problems), (), skipped, found.used * ("api" in codes), names=found.names)


def _check_before(example: Example, prelude: tuple[Line, ...], target: Target, memo: Memo) -> tuple[Problem, ...]:
    return tuple(api.compare_before(_in_python(programs_of(example, prelude)), target, memo))


def _in_python(programs: Iterable[Program]) -> list[Program]:
    return [program for program in programs if program.diff.language == "python"]
