"""The static checks of one build."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..caching import Memo
from ..collecting import seldom_collecting
from ..config.finding import locate_option
from ..config.site import SiteOptions
from ..files import code_lines, neighbours, read_text
from ..model import (
    ADVICE,
    ApiName,
    Card,
    Code,
    Example,
    File,
    Kind,
    Line,
    Location,
    PageCode,
    Problem,
    Skipped,
    Snippet,
    refusal,
    short_path,
)
from ..suggest import hint
from .api.comparison import Target, card_named
from .api.examples import imports_of_file, names_in_file
from .api.installation import Installation, Prepared
from .api.server import TyError
from .baseline import Baseline
from .blocks import check_blocks, read_page
from .example_code import check_before, check_example, read_example
from .links import check_links, local_links
from .modules import dotted_name, is_module
from .verdict import Verdict

__all__ = ["Checks", "Verdict"]
# Examples or pages whose syntax trees are held at once. ty goes over its work again for each batch.
_BATCH = 200
Item = TypeVar("Item")


class _Question(NamedTuple):
    """`check(subject, codes, *more)`, with the `wanted` packages as a last argument if there are any."""

    path: Path
    wanted: Sequence[str]
    check: Callable[..., Verdict]
    subject: Hashable
    codes: frozenset[Code]
    more: tuple[Hashable, ...]


class Checks:
    def __init__(
        self,
        options: SiteOptions,
        config_file: Path,
        roots: tuple[Path, ...],
        memo: Memo,
        baseline: Baseline | None = None,
    ) -> None:
        """Advice whose code is among the site's `checks` is a problem."""
        self.options = options
        self.codes = frozenset(options.checks)
        self.config_file = config_file
        self.roots = roots
        self.memo = memo
        self.api_path = tuple(self._path(folder).resolve() for folder in options.api_path)
        self.prelude_file = self._path(options.prelude) if options.prelude else None
        self.prelude = self._read_prelude(self.prelude_file) if self.prelude_file else ()
        self.baseline = baseline or (Baseline(self._path(options.baseline)) if options.baseline else None)
        self.is_complete = True
        """False once something could not be checked against its packages."""
        self._old: dict[Path, Installation] = {}
        self._failure: Problem | None = None

    def _path(self, written: str) -> Path:
        return Path(os.path.normpath(self.config_file.parent / written.replace("\\", "/")))

    def _read_prelude(self, path: Path) -> tuple[Line, ...]:
        if not os.path.isfile(path):
            written = str(self.options.prelude)
            advice = hint(written, neighbours(path, written), "Create it, or unset the option.")
            raise refusal(locate_option(self.config_file, ("prelude",)), f"prelude '{written}' is not a file. {advice}")
        return tuple(line._replace(kind=Kind.ADDED) for line in code_lines(read_text(path), Location(path)))

    @cached_property
    def _installation(self) -> Installation:
        return Installation(self.api_path, self.memo)

    @seldom_collecting()
    def verdicts(self, examples: Iterable[Example]) -> dict[Example, Verdict]:
        verdicts: dict[Example, Verdict] = {}
        for batch in _batches(list(examples)):
            self._prepare(read_example, [self._about_example(example) for example in batch])
            verdicts |= {example: self._sorted(self._unsorted(example)) for example in batch}
        return verdicts

    @seldom_collecting()
    def page_verdicts(self, pages: Sequence[PageCode]) -> list[Verdict]:
        verdicts: list[Verdict] = []
        for batch in _batches(pages):
            fences = [self._about_example(fence) for page in batch if not page.documents for fence in page.fences]
            self._prepare(read_example, fences)
            self._prepare(read_page, [self._about_page(page) for page in batch if page.documents])
            verdicts += map(self._page_verdict, batch)
        return verdicts

    def _page_verdict(self, page: PageCode) -> Verdict:
        """With every block read, a diff fence is compared with the packages among the others, to see their names."""
        verdicts = [Verdict(page.problems, skipped=page.skipped)]
        verdicts += (self._unsorted(fence, with_api=not page.documents) for fence in page.fences)
        verdicts += [self._ask(self._about_page(page))] if page.documents else []
        verdict = self._sorted(_joined(verdicts))
        return verdict._replace(checked=page.count - sum(skip.reason.endswith("than code") for skip in verdict.skipped))

    def prelude_verdict(self) -> Verdict:
        """Its faults are reported once, and not through the code that uses it."""
        if not self.prelude_file:
            return Verdict()
        return self._page_verdict(self.memo(_as_page, self.prelude_file, self.prelude))

    def names_in(self, example: Example) -> tuple[ApiName, ...]:
        """Also on a site that shows no cards."""
        return self._unsorted(example, with_names=True).names

    def card_of(self, dotted: str) -> Card | None:
        """For a full name such as `kit.Engine.start`. None if there is none such, or if that cannot be told."""
        target, _ = self._installation.target([dotted])
        try:
            return self._installation.ask(card_named, target, dotted) if target.packages else None
        except TyError:
            return None

    def own_files(self) -> list[Path]:
        """What a server should watch: the prelude, the baseline, and the files or folders of packages in `api_path`."""
        roots = self._installation.roots() if self.api_path else []
        own = [root for root in roots if any(map(root.is_relative_to, self.api_path))]
        return [*own, *filter(None, (self.prelude_file, self.baseline.path if self.baseline else None))]

    def notes(self) -> list[str]:
        lost = (folder for folder in self.api_path if not folder.is_dir())
        return [f"The folder {short_path(folder)} in api_path does not exist." for folder in lost]

    @property
    def looked_for(self) -> frozenset[str]:
        """The codes whose every problem has been found."""
        codes = self.codes | {"format", "unclear"} | ({"deprecated"} if "api" in self.codes else set())
        return codes if self.is_complete and "_installation" in vars(self) else codes - {"api", "deprecated"}

    def _about_example(self, example: Example) -> _Question:
        codes, wanted = self.codes.difference(example.ignore), self.options.api + example.api
        return _Question(example.path, wanted, check_example, example, codes, (self.prelude, self.memo))

    def _about_page(self, page: PageCode) -> _Question:
        wanted = self.options.api if self.codes & {"api", "deprecated"} else ()
        prelude = () if page.path == self.prelude_file else self.prelude
        module = dotted_name(page.path) if page.module else ""
        return _Question(page.path, wanted, check_blocks, page, self.codes, (prelude, module))

    def _prepare(self, read: Callable[..., Prepared], questions: Sequence[_Question]) -> None:
        """`read` takes a question's arguments but for its codes."""
        calls = []
        for _, wanted, check, subject, codes, more in questions:
            target = self._installation.target(wanted, self.options.api_cards)[0] if wanted else None
            if target and target.packages and not self.memo.knows(check, subject, codes, *more, target):
                calls.append((read, (subject, *more, target)))
        if calls:
            self._installation.prepare(calls)

    def _unsorted(self, example: Example, with_api: bool = True, with_names: bool = False) -> Verdict:
        question = self._about_example(example)
        codes, wanted = question.codes, question.wanted if with_api else ()
        verdicts = [self._ask(question._replace(wanted=wanted), with_names)]
        if wanted and len(example.step.after) > 1:
            verdicts += (self._ask(other, with_names) for other in self._about_other_files(example, wanted))
        if wanted and example.api_path_before and "api" in codes:
            verdicts.append(self._before(example, example.api_path_before.resolve(), wanted))
        # The notes of a page's own fence are part of the page, whose links the host checks.
        links = check_links(self.memo(local_links, example), self.roots) if "link" in codes and example.name else []
        verdicts.append(Verdict((*links, *(advice for diff in example.diffs for advice in diff.advice))))
        verdict = _joined(verdicts)
        return verdict._replace(problems=tuple(p for p in verdict.problems if p.code not in example.ignore))

    def _ask(self, question: _Question, with_names: bool = False) -> Verdict:
        path, wanted, check, subject, codes, more = question
        args = subject, codes, *more
        with_names = with_names or self.options.api_cards
        target, missing = self._installation.target(wanted, with_names) if wanted else (None, ())
        gaps = self._missing(missing, path) if "api" in codes else Verdict()
        try:
            if target and target.packages:
                return _joined([self._installation.ask(check, *args, target), gaps])
        except TyError as error:
            gaps = _joined([gaps, self._failed(error, path)]) if "api" in codes else gaps
        return _joined([self.memo(check, *args), gaps])

    def _about_other_files(self, example: Example, wanted: Sequence[str]) -> Iterator[_Question]:
        changed = {change.diff.name for change in example.step.changes if change.diff.lines}
        modules = {file.name: file for file in example.step.after if is_module(file)}
        for file in (file for name, file in modules.items() if name not in changed):
            imported = imports_of_file(file, modules, self.memo)
            yield _Question(example.path, wanted, _names, file, frozenset(), (imported, self.memo))

    def _before(self, example: Example, folder: Path, wanted: Sequence[str]) -> Verdict:
        if folder not in self._old:
            self._old[folder] = Installation((folder, *self.api_path), self.memo)
        target, _ = self._old[folder].target(wanted)
        old = tuple(package for package in target.packages if package.roots[0].is_relative_to(folder))
        if not old:
            return self._missing([f"{wanted[0]} in {short_path(folder)}"], example.path)
        try:
            return self._old[folder].ask(check_before, example, self.prelude, self.memo, target._replace(packages=old))
        except TyError as error:
            return self._failed(error, example.path)

    def _missing(self, names: Sequence[str], path: Path) -> Verdict:
        self.is_complete &= not names
        skipped = (Skipped(Location(path), f"api: {name} is not installed as Python source") for name in names)
        return Verdict(skipped=tuple(skipped), missing=tuple(names))

    def _failed(self, error: TyError, path: Path) -> Verdict:
        """One problem for the whole build."""
        where = Location(self.config_file if os.path.isfile(self.config_file) else path)
        message = (
            f"ty failed, so not all was checked against `api`: {str(error).rstrip('.')}. Reinstall it, and try again."
        )
        self._failure = self._failure or Problem(where, "api", message)
        self.is_complete = False
        return Verdict((self._failure,))

    def _sorted(self, verdict: Verdict) -> Verdict:
        """Into problems and advice, without those that the baseline knows. It cannot excuse a failure of ty."""
        found = list(dict.fromkeys(verdict.problems))
        is_sound = all(entry.code in ("link", "unclear", "deprecated") for entry in found)
        if self.baseline:
            new = self.baseline.unknown(entry for entry in found if entry != self._failure)
            found = [*new, *(entry for entry in found if entry == self._failure)]
        advice = tuple(entry for entry in found if entry.code in ADVICE and entry.code not in self.codes)
        problems = tuple(entry for entry in found if entry.code not in ADVICE or entry.code in self.codes)
        return verdict._replace(problems=problems, advice=advice, checked_against=verdict.checked_against * is_sound)


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _joined(verdicts: Sequence[Verdict]) -> Verdict:
    filled = [verdict for verdict in verdicts if any(verdict)]
    if len(filled) == 1:
        return filled[0]
    fields: list[Any] = [sum(parts, ()) for parts in list(zip(*filled, strict=True))[:-1]]
    return Verdict(*fields)


def _as_page(path: Path, lines: tuple[Line, ...]) -> PageCode:
    return PageCode(path, ((Snippet("python", lines, is_whole=True),),))


def _names(file: File, _: object, imported: tuple[File, ...], memo: Memo, target: Target | None = None) -> Verdict:
    return Verdict(names=tuple(names_in_file(file, imported, target, memo))) if target else Verdict()
