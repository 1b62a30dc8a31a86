"""The static checks of one build."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..caching import Memo
from ..collecting import seldom_collecting
from ..config.finding import locate_option
from ..config.site import SiteOptions
from ..files import code_lines, neighbours, read_text
from ..model import (
    ADVICE,
    ApiName,
    Card,
    Example,
    Kind,
    Line,
    Location,
    PageCode,
    Problem,
    ProblemCode,
    Snippet,
    refusal,
    short_path,
)
from ..suggest import hint
from .api.checker import TypeChecker
from .commands.build import Commands
from .examples import ExampleChecks
from .programs import API_CODES
from .running import JobRunner
from .settings import lost_folders, lost_package, written_at
from .verdict import Verdict

if TYPE_CHECKING:
    from .baseline import Baseline
    from .pages import PageChecks

# Each kind of advice is given wherever the check that it belongs to runs.
_ADVICE_WITH: dict[ProblemCode, ProblemCode] = {"api": "deprecated", "name": "undefined"}


class Checks:
    """Checks examples and pages by a site's options, and sorts what is found into problems and advice."""

    def __init__(
        self,
        options: SiteOptions,
        config_file: Path,
        roots: tuple[Path, ...],
        memo: Memo,
        checker: TypeChecker,
        baseline: "Baseline | None" = None,
    ) -> None:
        """Advice whose code is among the site's `checks` is a problem."""
        self.options = options
        self.codes = frozenset(options.checks)
        self.config_file = config_file
        self.memo = memo
        self.checker = checker
        self.api_path = tuple(self._path(folder).resolve() for folder in options.api_path)
        self.prelude_file = self._path(options.prelude) if options.prelude else None
        self.prelude = self._read_prelude(self.prelude_file) if self.prelude_file else ()
        self.baseline = baseline or (_read_baseline(self._path(options.baseline)) if options.baseline else None)
        self.commands = Commands(config_file.parent, self._package_roots, memo)
        self.runner = JobRunner(config_file, self.api_path, memo, checker)
        self._sought = self.codes.union(advice for code, advice in _ADVICE_WITH.items() if code in self.codes)
        self._examples = ExampleChecks(
            options, self.codes, self._sought, self.prelude, roots, self.runner, self.commands, memo
        )
        self._option_problems: list[Problem] | None = None

    def _path(self, written: str) -> Path:
        return Path(os.path.normpath(self.config_file.parent / written.replace("\\", "/")))

    def _read_prelude(self, path: Path) -> tuple[Line, ...]:
        if not os.path.isfile(path):
            written = str(self.options.prelude)
            advice = hint(written, neighbours(path, written), "Create it, or unset the option.")
            raise refusal(locate_option(self.config_file, ("prelude",)), f"prelude '{written}' is not a file. {advice}")
        return tuple(line._replace(kind=Kind.ADDED) for line in code_lines(read_text(path), Location(path)))

    @seldom_collecting()
    def verdicts(self, examples: Iterable[Example]) -> dict[Example, Verdict]:
        listed = list(examples)
        found = self._examples.verdicts(listed, with_api=True)
        wrong = self.option_problems(listed[0].path) if listed else ()
        return {example: self._sorted(verdict, wrong) for example, verdict in zip(listed, found, strict=True)}

    @seldom_collecting()
    def page_verdicts(self, pages: Sequence[PageCode]) -> list[Verdict]:
        """A page may use a name that the others make, so give them all at once."""
        if not pages:
            return []
        wrong = self.option_problems(pages[0].path)
        return [self._sorted(verdict, wrong) for verdict in self._pages.verdicts(pages)]

    @cached_property
    def _pages(self) -> "PageChecks":
        # Late, since most builds check no page.
        from .pages import PageChecks

        return PageChecks(self._examples, self.prelude_file)

    def prelude_verdict(self) -> Verdict:
        """The prelude's own faults, which are not reported through the code that uses it."""
        if not self.prelude_file:
            return Verdict()
        return self.page_verdicts([self.memo(_as_page, self.prelude_file, self.prelude)])[0]._replace(checked=0)

    def option_problems(self, near: Path) -> list[Problem]:
        """A package or a folder that is not there. `near` is where one that a flag gave is reported."""
        if self._option_problems is None and "api" in self.codes:
            self._option_problems = list(lost_folders(self.options.api_path, self.api_path, self.config_file, near))
            for name in self.runner.missing(self.options.api):
                where = written_at(self.config_file, "api", name) or Location(near)
                self._option_problems.append(lost_package(name, self.api_path, where))
        return self._option_problems or []

    def names_in(self, example: Example) -> tuple[ApiName, ...]:
        return self._examples.names_in(example)

    def card_of(self, dotted: str) -> Card | None:
        return self.runner.card_of(dotted)

    def own_files(self) -> list[Path]:
        """What a server should watch: the prelude, the baseline, packages in `api_path`, and commands' scripts."""
        own = [root for root in self.checker.roots(self.api_path) if any(map(root.is_relative_to, self.api_path))]
        own += self.commands.watched()
        return [*own, *filter(None, (self.prelude_file, self.baseline.path if self.baseline else None))]

    def notes(self) -> list[str]:
        """Names the folders of `api_path` that are missing, where `api` is not checked and only cards need them."""
        lost = (folder for folder in self.api_path if "api" not in self.codes and not folder.is_dir())
        return [f"The folder {short_path(folder)} in api_path does not exist." for folder in lost]

    @property
    def looked_for(self) -> frozenset[str]:
        """The codes whose every problem has been found."""
        codes = self._sought | {"format", "unclear"}
        return codes if self.runner.is_complete and self.runner.has_compared else codes - API_CODES

    def _package_roots(self, more: Sequence[str]) -> dict[str, Sequence[Path]]:
        target = self.checker.target(self.api_path, [*self.options.api, *more])
        return {package.name: package.roots for package in target.packages}

    def _sorted(self, verdict: Verdict, option_problems: Sequence[Problem]) -> Verdict:
        """Parts problems from advice, less what the baseline knows. The baseline cannot excuse a check not made."""
        if not (verdict.problems or option_problems or self.runner.failure):
            return verdict
        found = list(dict.fromkeys(verdict.problems))
        found = self.baseline.unknown(found) if self.baseline else found
        advice = tuple(entry for entry in found if entry.code in ADVICE and entry.code not in self.codes)
        problems = [entry for entry in found if entry.code not in ADVICE or entry.code in self.codes]
        problems += [*option_problems, *filter(None, [self.runner.failure] * ("api" in self.codes))]
        missing = (name for name in verdict.missing if not any(f" {name} " in p.message for p in option_problems))
        return verdict._replace(problems=tuple(problems), advice=advice, missing=tuple(missing))


def _read_baseline(path: Path) -> "Baseline":
    # Late, since it loads the readers of all kinds of page.
    from .baseline import Baseline

    return Baseline(path)


def _as_page(path: Path, lines: tuple[Line, ...]) -> PageCode:
    return PageCode(path, ((Snippet("python", lines, is_whole=True),),))
