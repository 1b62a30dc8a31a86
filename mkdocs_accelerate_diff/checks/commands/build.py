"""The `command` check of one build. Its findings depend on scripts, so they are never kept for the next."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...caching import Memo
from ...markup.shell import SESSIONS, SHELLS
from ...model import Example, PageCode
from ..verdict import Verdict

if TYPE_CHECKING:
    from .programs import Programs

PackagePaths = Mapping[str, Sequence[Path]]
"""The files or folders of each package, by name."""
_TOP_MARKS = ("pyproject.toml", "setup.cfg", "setup.py", ".git")


class Commands:
    def __init__(self, root: Path, packages: Callable[[Sequence[str]], PackagePaths], memo: Memo) -> None:
        """`packages` locates the packages in the site's `api`, and any further ones that it is given."""
        self.top = _top_of(root)
        self._packages, self._memo = packages, memo
        self._programs: dict[tuple[Path, tuple[str, ...]], Programs] = {}

    def page_verdict(self, page: PageCode) -> Verdict:
        if not page.shell:
            return Verdict()
        # Late, so that a site with no shell blocks pays nothing.
        from .check import check_page

        top = self.top if page.path.is_relative_to(self.top) else _top_of(page.path.parent)
        return check_page(page, self._programs_of(top, ()))

    def example_verdict(self, example: Example) -> Verdict:
        diffs = (*example.diffs, *(file.made_by for file in example.step.after))
        if "command" in example.ignore or not any(diff.language in (*SHELLS, *SESSIONS) for diff in diffs):
            return Verdict()
        from .check import check_example

        return check_example(example, self._programs_of(self.top, example.api))

    def _programs_of(self, top: Path, more: tuple[str, ...]) -> Programs:
        from .programs import Programs

        if (top, more) not in self._programs:
            self._programs[top, more] = Programs(top, self._packages(more), self._memo)
        return self._programs[top, more]

    def watched(self) -> list[Path]:
        """The project's files, there or not, on which the findings depend."""
        paths = (path for programs in self._programs.values() for path in programs.watched())
        return [path for path in paths if path.is_relative_to(self.top) and "site-packages" not in path.parts]

    def notes(self) -> list[str]:
        compared = {place: name for programs in self._programs.values() for place, name in programs.compared.items()}
        names = sorted(set(compared.values()))
        listed = ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)
        return [f"Commands compared with their parser's source ({len(compared)}): {listed}"] if compared else []


def _top_of(folder: Path) -> Path:
    """The project's root at or just above the folder. A site's config may be in the docs folder, below the scripts."""
    above = [
        one for one in (folder, *folder.parents[:3]) if one == folder or one not in (Path.home(), Path(one.anchor))
    ]
    return next((one for one in above if any(os.path.exists(one / mark) for mark in _TOP_MARKS)), folder)
