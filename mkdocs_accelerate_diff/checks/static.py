"""The static checks of one build."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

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
    Reference,
    Skipped,
    Snippet,
    refusal,
    short_path,
)
from ..suggest import hint
from .api.checker import TypeChecker
from .api.references import dead_links
from .api.server import TyError
from .api.target import Target
from .baseline import Baseline
from .commands.build import Commands
from .conventions import agreed, survey, taken_for_granted
from .jobs import Blocks, ExampleAfter, ExampleBefore, Job, PageReader, Untouched, outcomes_of
from .links import check_links, local_links
from .mark import mark_of, unchecked_python
from .modules import dotted_name, import_statements, imported_files, is_module
from .output import record_problem
from .pipeline import Outcome
from .programs import API_CODES, page_programs
from .settings import lost_folders, lost_package, written_at
from .verdict import Verdict

__all__ = ["Checks", "Verdict"]
# Each kind of advice is given wherever the check that it belongs to runs.
_ADVICE_WITH: dict[ProblemCode, ProblemCode] = {"api": "deprecated", "name": "undefined"}


class Checks:
    def __init__(
        self,
        options: SiteOptions,
        config_file: Path,
        roots: tuple[Path, ...],
        memo: Memo,
        checker: TypeChecker,
        baseline: Baseline | None = None,
    ) -> None:
        """Advice whose code is among the site's `checks` is a problem."""
        self.options = options
        self.codes = frozenset(options.checks)
        self.config_file = config_file
        self.roots = roots
        self.memo = memo
        self.checker = checker
        self.api_path = tuple(self._path(folder).resolve() for folder in options.api_path)
        self.prelude_file = self._path(options.prelude) if options.prelude else None
        self.prelude = self._read_prelude(self.prelude_file) if self.prelude_file else ()
        self.baseline = baseline or (Baseline(self._path(options.baseline)) if options.baseline else None)
        self.commands = Commands(config_file.parent, self._package_roots, memo)
        self.is_complete = True
        """False once something could not be checked against its packages."""
        self._sought = self.codes.union(advice for code, advice in _ADVICE_WITH.items() if code in self.codes)
        self._has_compared = False
        self._failure: Problem | None = None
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
        found = self._example_verdicts(listed, with_api=True)
        wrong = self.option_problems(listed[0].path) if listed else ()
        return {example: self._sorted(verdict, wrong) for example, verdict in zip(listed, found, strict=True)}

    @seldom_collecting()
    def page_verdicts(self, pages: Sequence[PageCode]) -> list[Verdict]:
        """A page may use a name that the others make, so give them all at once."""
        wrong = self.option_problems(pages[0].path) if pages else ()
        blocks = dict(self._block_outcomes([page for page in pages if page.documents]))
        # With every block read, a diff fence is compared with the packages among the others, to see their names.
        alone = [fence for page in pages if not page.documents for fence in page.fences]
        among = [fence for page in pages if page.documents for fence in page.fences]
        found = [*self._example_verdicts(alone, with_api=True), *self._example_verdicts(among, with_api=False)]
        fences = dict(zip([*alone, *among], found, strict=True))
        verdicts = (self._page_verdict(p, blocks.get(p, Outcome()), [fences[f] for f in p.fences]) for p in pages)
        links = self._dead_links(pages)
        verdicts = (self._with_commands(p, verdict, links) for p, verdict in zip(pages, list(verdicts), strict=True))
        return [self._sorted(verdict, wrong) for verdict in verdicts]

    def prelude_verdict(self) -> Verdict:
        """Its faults are reported once, and not through the code that uses it."""
        if not self.prelude_file:
            return Verdict()
        return self.page_verdicts([self.memo(_as_page, self.prelude_file, self.prelude)])[0]._replace(checked=0)

    def option_problems(self, near: Path) -> list[Problem]:
        """A package or a folder that is not there. `near` is where one that a flag gave is reported."""
        if self._option_problems is None and "api" in self.codes:
            self._option_problems = list(lost_folders(self.options.api_path, self.api_path, self.config_file, near))
            for name in self._missing(self.options.api):
                where = written_at(self.config_file, "api", name) or Location(near)
                self._option_problems.append(lost_package(name, self.api_path, where))
        return self._option_problems or []

    def names_in(self, example: Example) -> tuple[ApiName, ...]:
        """Also on a site that shows no cards."""
        outcomes = self._outcomes(list(self._jobs_for(example, self.options.api + example.api, with_cards=True)))
        return tuple(name for outcome in outcomes for name in outcome.names)

    def card_of(self, dotted: str) -> Card | None:
        """For a full name such as `kit.Engine.start`. None if there is none such, or if that cannot be told."""
        target = self._target([dotted])
        if self._failure or not target.library or not target.packages:
            return None
        try:
            with target.library.session():
                return target.card_of(dotted)
        except TyError:
            return None

    def own_files(self) -> list[Path]:
        """What a server should watch: the prelude, the baseline, packages in `api_path`, and commands' scripts."""
        own = [root for root in self.checker.roots(self.api_path) if any(map(root.is_relative_to, self.api_path))]
        own += self.commands.watched()
        return [*own, *filter(None, (self.prelude_file, self.baseline.path if self.baseline else None))]

    def notes(self) -> list[str]:
        """Where `api` is not checked, a lost folder is no problem, but cards still miss it."""
        lost = (folder for folder in self.api_path if "api" not in self.codes and not folder.is_dir())
        return [f"The folder {short_path(folder)} in api_path does not exist." for folder in lost]

    @property
    def looked_for(self) -> frozenset[str]:
        """The codes whose every problem has been found."""
        codes = self._sought | {"format", "unclear"}
        return codes if self.is_complete and self._has_compared else codes - API_CODES

    def _target(self, wanted: Sequence[str], with_cards: bool = False) -> Target:
        self._has_compared |= bool(wanted)
        return self.checker.target(self.api_path, wanted, with_cards)

    def _package_roots(self, more: Sequence[str]) -> dict[str, Sequence[Path]]:
        target = self.checker.target(self.api_path, [*self.options.api, *more])
        return {package.name: package.roots for package in target.packages}

    def _dead_links(self, pages: Sequence[PageCode]) -> dict[Reference, Problem]:
        references = [reference for page in pages for reference in page.references]
        if references and "api" in self.codes and not self._failure:
            try:
                return dead_links(references, self._target(self.options.api))
            except TyError as error:
                self._fail(error, pages[0])
        return {}

    def _with_commands(self, page: PageCode, verdict: Verdict, links: dict[Reference, Problem]) -> Verdict:
        """And with its dead links. Neither is a result to keep, as each depends on more than the page."""
        shell = self.commands.page_verdict(page) if "command" in self.codes else Verdict()
        problems = (*verdict.problems, *shell.problems, *filter(None, map(links.get, page.references)))
        return verdict._replace(
            problems=problems, skipped=verdict.skipped + shell.skipped, checked=max(verdict.checked + shell.checked, 0)
        )

    def _missing(self, wanted: Sequence[str]) -> list[str]:
        found = self._target(wanted).names
        missing = [name for name in dict.fromkeys(name.partition(".")[0] for name in wanted) if name not in found]
        self.is_complete &= not missing
        return missing

    def _outcomes(self, jobs: Sequence[Job], read_page: PageReader = lambda _: ()) -> list[Outcome]:
        """Once ty has failed, it is not tried again until the next build, and the other checks still run."""
        compute = partial(outcomes_of, read_page=read_page, memo=self.memo)
        found: dict[Job, Outcome] = {}
        for library in dict.fromkeys(job.target.library for job in jobs):
            own = [job for job in jobs if job.target.library is library]
            try:
                outcomes = [] if self._failure else self.memo.each(own, compute)
            except TyError as error:
                self._fail(error, own[0].subject[0])
            if self._failure:
                outcomes = self.memo.each([job._replace(target=Target(None)) for job in own], compute)
            found |= zip(own, outcomes, strict=True)
        return [found[job] for job in jobs]

    def _fail(self, error: TyError, subject: object) -> None:
        """One problem for the whole build."""
        path = subject.path if isinstance(subject, Example | PageCode) else self.config_file
        message = (
            f"ty failed, so not all was checked against `api`: {str(error).rstrip('.')}. Reinstall it, and try again."
        )
        self._failure = Problem(
            Location(self.config_file if os.path.isfile(self.config_file) else path), "api", message
        )
        self.is_complete = False

    def _block_outcomes(self, pages: Sequence[PageCode]) -> Iterator[tuple[PageCode, Outcome]]:
        read = cache(partial(page_programs, codes=self._sought))
        target = self._target(self.options.api if self.codes & API_CODES and pages else ())
        surveys = self.memo.each([(survey, page) for page in pages], lambda keys: (survey(read(p)) for _, p in keys))
        conventions, granted = agreed(surveys), taken_for_granted(surveys)
        jobs = []
        for page, (_, free, *_) in zip(pages, surveys, strict=True):
            module = dotted_name(page.path) if page.module else ""
            own = frozenset((name, conventions[name]) for name in free & conventions.keys())
            subject = Blocks(page, self._sought, module if target.package(module) else "", own, free & granted)
            jobs.append(Job(subject, () if page.path == self.prelude_file else self.prelude, target))
        return zip(pages, self._outcomes(jobs, read), strict=True)

    def _page_verdict(self, page: PageCode, blocks: Outcome, fences: Sequence[Verdict]) -> Verdict:
        problems = (*page.problems, *(problem for fence in fences for problem in fence.problems), *blocks.problems)
        skipped = (*page.skipped, *(skip for fence in fences for skip in fence.skipped), *blocks.skipped)
        checked = page.count - blocks.partly_checked - sum(not fence.checked for fence in fences)
        lines = [line for document in page.documents for snippet in document for line in snippet.lines]
        missing = self._missing(self.options.api) if "api" in self.codes else []
        gaps = tuple(_not_installed(name, where) for name in missing if (where := _line_with(name, lines)))
        return Verdict(problems, skipped=skipped + gaps, checked=0 if gaps or self._failure else max(checked, 0))

    def _jobs_for(self, example: Example, wanted: Sequence[str], with_cards: bool) -> Iterator[Job]:
        target = self._target(wanted, with_cards)
        codes = self.codes.difference(example.ignore)
        advice = self._sought - self.codes if "api" in codes else set()
        yield Job(ExampleAfter(example, codes | advice), self.prelude, target)
        if target.packages and len(example.step.after) > 1:
            changed = {change.diff.name for change in example.step.changes if change.diff.lines}
            modules = [file for file in example.step.after if is_module(file)]
            for file in (file for file in modules if file.name not in changed):
                imported = imported_files(file.name, self.memo(import_statements, file), modules, self.memo)
                yield Job(Untouched(file, imported), (), target)

    def _example_verdicts(self, examples: Sequence[Example], with_api: bool) -> Iterator[Verdict]:
        wanted = {example: self.options.api + example.api if with_api else () for example in examples}
        jobs = [list(self._jobs_for(example, wanted[example], self.options.api_cards)) for example in examples]
        outcomes = iter(self._outcomes([job for own in jobs for job in own]))
        for example, own in zip(examples, jobs, strict=True):
            result, *untouched = (next(outcomes) for _ in own)
            names = result.names + tuple(name for outcome in untouched for name in outcome.names)
            used = tuple(dict.fromkeys(result.used)) if "api" in self.codes else ()
            yield self._example_verdict(example, result._replace(names=names, used=used), wanted[example])

    def _example_verdict(self, example: Example, outcome: Outcome, wanted: Sequence[str]) -> Verdict:
        is_compared = bool(wanted) and "api" in self.codes and "api" not in example.ignore
        missing = self._missing(wanted) if is_compared else []
        found = list(outcome.problems)
        if is_compared and example.api_path_before:
            old = self._old_version(example.api_path_before.resolve(), wanted)
            [start] = self._outcomes([Job(ExampleBefore(example), self.prelude, old)])
            found += (_in_old_version(problem, example) for problem in start.problems)
            missing += [] if old.packages else [f"{wanted[0]} in {short_path(example.api_path_before)}"]
            self.is_complete &= bool(old.packages)
        # The notes of a page's own fence are part of the page, whose links the host checks.
        if "link" in self.codes and example.name:
            found += check_links(self.memo(local_links, example), self.roots)
        found += (advice for diff in example.diffs for advice in diff.advice)
        shell = self.commands.example_verdict(example) if "command" in self.codes else Verdict()
        problems = tuple(problem for problem in (*found, *shell.problems) if problem.code not in example.ignore)
        skipped = list(outcome.skipped)
        skipped += (
            _not_installed(name, _line_with(name, _lines_of(example)) or _start_of(example)) for name in missing
        )
        skipped += unchecked_python(example) if outcome.used else ()
        skipped += shell.skipped
        mark = mark_of(example, outcome, problems)
        # The mark is about the code, so a fault in the record leaves it.
        if "output" not in example.ignore and (fault := record_problem(example)):
            problems += (fault,)
        return Verdict(problems, (), tuple(skipped), mark, tuple(missing), outcome.names, checked=int(not skipped))

    def _old_version(self, folder: Path, wanted: Sequence[str]) -> Target:
        target = self.checker.target((folder, *self.api_path), wanted)
        return target._replace(packages=tuple(one for one in target.packages if one.roots[0].is_relative_to(folder)))

    def _sorted(self, verdict: Verdict, option_problems: Sequence[Problem]) -> Verdict:
        """Into problems and advice, without those that the baseline knows. It excuses no check that was not made."""
        found = list(dict.fromkeys(verdict.problems))
        found = self.baseline.unknown(found) if self.baseline else found
        advice = tuple(entry for entry in found if entry.code in ADVICE and entry.code not in self.codes)
        problems = [entry for entry in found if entry.code not in ADVICE or entry.code in self.codes]
        problems += [*option_problems, *filter(None, [self._failure] * ("api" in self.codes))]
        missing = (name for name in verdict.missing if not any(f" {name} " in p.message for p in option_problems))
        return verdict._replace(problems=tuple(problems), advice=advice, missing=tuple(missing))


def _lines_of(example: Example) -> list[Line]:
    return [*(line for diff in example.diffs for line in diff.after), *example.setup]


def _start_of(example: Example) -> Location:
    return example.diffs[0].location if example.diffs else Location(example.path)


def _line_with(package: str, lines: Iterable[Line]) -> Location | None:
    word = re.compile(rf"\b{re.escape(package)}\b")
    return next((line.origin for line in lines if word.search(line.text)), None)


def _not_installed(package: str, where: Location) -> Skipped:
    return Skipped(where, f"api: {package} is not installed as Python source")


def _in_old_version(problem: Problem, example: Example) -> Problem:
    echoes = {line.origin: line.echo for diff in example.diffs for line in diff.lines if line.echo}
    where = echoes.get(problem.location, problem.location)
    return Problem(where, "api", f"In the old version, {problem.message}", problem.span)


def _as_page(path: Path, lines: tuple[Line, ...]) -> PageCode:
    return PageCode(path, ((Snippet("python", lines, is_whole=True),),))
