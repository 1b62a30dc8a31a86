"""Running the static checks on an example."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..caching import while_alive
from ..languages import python
from ..model import Code, Example, Line, Problem, Skipped
from .links import check_links
from .names import check_names
from .syntax import check_syntax, has_parser

# griffe takes a while to import, so only a site that sets `api` pays for it.
if TYPE_CHECKING:
    from .installed import Package


class Verdict(NamedTuple):
    problems: tuple[Problem, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    checked_against: tuple[str, ...] = ()
    """The packages, with their versions, that the example uses and agrees with."""


class StaticChecks:
    """The checks of one build."""

    def __init__(self, codes: Collection[Code], api: Iterable[str], roots: tuple[Path, ...]) -> None:
        self.codes = frozenset(codes)
        self.api = tuple(api)
        self.roots = roots
        self._packages: dict[str, Package | None] = {}

    def verdict(self, example: Example) -> Verdict:
        codes = self.codes.difference(example.ignore)
        wanted = dict.fromkeys(name.partition(".")[0] for name in self.api + example.api) if "api" in codes else {}
        for name in wanted.keys() - self._packages.keys():
            from .installed import find_package

            self._packages[name] = find_package(name)
        verdict = _check_code(example, codes, tuple((name, self._packages[name]) for name in wanted))
        if "link" in codes and (broken := check_links(example, self.roots)):
            return verdict._replace(problems=(*verdict.problems, *broken))
        return verdict


@while_alive
def _check_code(example: Example, codes: frozenset[Code], wanted: tuple[tuple[str, Package | None], ...]) -> Verdict:
    packages = [package for _, package in wanted if package]
    problems: list[Problem] = []
    used: set[str] = set()
    context: list[list[Line]] = [list(example.setup)] if example.setup else []
    if example.setup and "syntax" in codes and isinstance(fault := python.parse(example.setup), python.Unparsable):
        message = f"The setup does not parse: {fault.message}. Mend the line."
        problems.append(Problem(example.setup[fault.at].origin, "syntax", message))
    all_parsed = True
    for shown in example.diffs:
        # A selection is judged within its whole file, which holds its imports.
        diff = shown.file or shown
        if "syntax" in codes:
            problems += check_syntax(example, diff)
        if diff.language != "python":
            continue
        found = check_names(example, diff, context) if "name" in codes else []
        if packages:
            from .api import check_api

            api_problems, used_here = check_api(example, diff, context, packages)
            found, used = found + api_problems, used | used_here
            all_parsed &= isinstance(python.parse_result(diff), python.Parsed)
        selected = {line.origin for line in shown.after} if shown.file else None
        problems += [problem for problem in found if selected is None or problem.location in selected]
        context.append(diff.after)
    missing = [name for name, package in wanted if not package or package.failed_to_load]
    skipped = [Skipped(example.path, f"api: {name} is not installed as Python source") for name in missing]
    if "syntax" in codes and any(diff.guessed and not has_parser(diff) for diff in example.diffs):
        skipped.append(Skipped(example.path, "syntax: a diff states no language and does not look like Python"))
    passed = [package for package in packages if package.name in used and all_parsed and not problems]
    return Verdict(
        tuple(problems), tuple(skipped), tuple(f"{package.name} {package.version}".strip() for package in passed)
    )
