"""Comparing a build's examples with the installed packages."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from ...caching import Memo
from ...fragments import python
from ...model import Example, Problem
from ..program import programs_of

# griffe takes a while to import, so only a site that sets `api` pays for it.
if TYPE_CHECKING:
    from .installed import Package


class Comparison(NamedTuple):
    problems: tuple[Problem, ...]
    used: tuple[str, ...]
    """The packages, with their versions, that the example was seen to use."""
    missing: tuple[str, ...]


class Packages:
    def __init__(self, memo: Memo) -> None:
        self.memo = memo
        self._found: dict[str, Package | None] = {}

    def check(self, wanted: Mapping[Example, tuple[str, ...]]) -> dict[Example, Comparison]:
        return {
            example: self.memo(_compare, example, tuple({self._find(name.partition(".")[0]): 0 for name in names}))
            for example, names in wanted.items()
        }

    def _find(self, name: str) -> tuple[str, Package | None]:
        if name not in self._found:
            from .installed import find_package

            self._found[name] = find_package(name, self.memo)
        return name, self._found[name]


def _compare(example: Example, wanted: tuple[tuple[str, Package | None], ...]) -> Comparison:
    from .reader import check_api

    packages = [package for _, package in wanted if package]
    problems: list[Problem] = []
    used: set[str] = set()
    programs = [program for program in programs_of(example) if program.diff.language == "python" and packages]
    for program in programs:
        found, used_here = check_api(program, packages)
        problems += program.in_view(found)
        used |= used_here
    all_parsed = all(isinstance(program.parsed, python.Parsed) for program in programs)
    return Comparison(
        tuple(problems),
        tuple(
            f"{package.name} {package.version}".strip() for package in packages if package.name in used and all_parsed
        ),
        tuple(name for name, package in wanted if not package or package.failed_to_load),
    )
