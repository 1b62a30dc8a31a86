"""The static checks of one build."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ..caching import Memo
from ..fragments import python
from ..model import ApiName, Code, Example, Problem, Skipped
from .api.batch import Packages
from .imports import check_imports
from .links import check_links, local_links
from .names import check_names
from .program import programs_of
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
    def __init__(self, codes: Collection[Code], api: Iterable[str], roots: tuple[Path, ...], memo: Memo) -> None:
        """Advice whose code is among `codes` is a problem."""
        self.codes = frozenset(codes)
        self.api = tuple(api)
        self.roots = roots
        self.memo = memo
        self._packages = Packages(memo)

    def verdicts(self, examples: Iterable[Example]) -> dict[Example, Verdict]:
        """Ask about as many as possible at once: they are compared with the installed packages in one batch."""
        codes = {example: self.codes.difference(example.ignore) for example in examples}
        wanted = {example: self.api + example.api for example in codes if "api" in codes[example]}
        by_api = self._packages.check({example: names for example, names in wanted.items() if names})
        verdicts = {}
        for example in codes:
            problems, skipped = self.memo(_check_code, example, codes[example])
            advice = [advice for diff in example.diffs for advice in diff.advice]
            verdict = Verdict()
            if api := by_api.get(example):
                problems += api.problems
                reasons = (f"api: {name} is not installed as Python source" for name in api.missing)
                skipped = (*(Skipped(example.path, reason) for reason in reasons), *skipped)
                verdict = Verdict(checked_against=() if problems else api.used, missing=api.missing)
            if "link" in codes[example]:
                problems += tuple(check_links(self.memo(local_links, example), self.roots))
            advice = [entry for entry in advice if entry.code not in example.ignore]
            verdicts[example] = verdict._replace(
                problems=(*problems, *(entry for entry in advice if entry.code in self.codes)),
                advice=tuple(entry for entry in advice if entry.code not in self.codes),
                skipped=skipped,
            )
        return verdicts


def _check_code(example: Example, codes: frozenset[Code]) -> tuple[tuple[Problem, ...], tuple[Skipped, ...]]:
    """The checks that need nothing but the example."""
    problems: list[Problem] = []
    if example.setup and "syntax" in codes and isinstance(fault := python.parse(example.setup), python.Unparsable):
        message = f"The setup does not parse: {fault.message}. Mend the line."
        problems.append(Problem(example.setup[fault.at].origin, "syntax", message))
    for program in programs_of(example) if codes & {"syntax", "name"} else ():
        if "syntax" in codes:
            problems += check_syntax(program)
        if "name" in codes and program.diff.language == "python":
            problems += program.in_view(check_names(program))
    if "name" in codes:
        problems += check_imports(example)
    is_unread = "syntax" in codes and any(diff.guessed and not has_parser(diff) for diff in example.diffs)
    reason = "syntax: a diff states no language and does not look like Python"
    return tuple(problems), (Skipped(example.path, reason),) * is_unread
