"""Which mends to make: those after which checking again shows their problems gone, and nothing added."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..model import Location, Problem
from .edits import Editor, contents_after
from .saved import Edit
from .writing import is_writable

Findings = Counter[tuple[Path, int, str, str]]
"""A count of problems, advice and skips. Line numbers are left out, since a mend may move them."""
Recheck = Callable[[Mapping[Path, bytes]], Findings]
"""What would be found if the files at these real paths held these bytes."""


class Mend(NamedTuple):
    edits: tuple[Edit, ...]
    problems: tuple[Problem, ...]


def finding(location: Location, code: str, message: str) -> tuple[Path, int, str, str]:
    return location.path, location.cell, code, message


def mends_for(problems: Iterable[Problem], editor: Editor) -> list[Mend]:
    """A mend for each problem whose fix can be written. Problems that need the same edits share one."""
    by_edits: dict[tuple[Edit, ...], list[Problem]] = {}
    for problem in problems:
        edits = editor.edits_for(problem.fix) if problem.fix else ()
        if edits and all(is_writable(edit.location.path.resolve()) for edit in edits):
            by_edits.setdefault(edits, []).append(problem)
    return [Mend(edits, tuple(own)) for edits, own in by_edits.items()]


def sure_mends(mends: Sequence[Mend], editor: Editor, recheck: Recheck) -> list[Mend]:
    """The mends that remove their problems and add none, as `recheck` shows.

    All are tried at once, and then by halves, so that a wrong one costs few checks and holds up no other.
    """
    current = recheck({})
    sure: list[Mend] = []
    waiting = [list(mends)]
    while waiting:
        group = waiting.pop()
        edits = [edit for mend in (*sure, *group) for edit in mend.edits]
        targets = Counter(finding(*problem[:3]) for mend in group for problem in mend.problems)
        after = recheck(contents_after(editor, edits)) if targets <= current and _go_together(edits) else None
        if after is not None and after <= current - targets:
            sure, current = sure + group, after
        elif len(group) > 1:
            waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
    return sure


def _go_together(edits: Sequence[Edit]) -> bool:
    """Whether the edits can be tried at once: none overlap, and no two add the same line to a file.

    Of two that do, the second may no longer be needed once the first is made.
    """
    distinct = sorted(set(edits))
    added = [(edit.location.path, edit.text.strip(" \n+>")) for edit in distinct if "\n" in edit.text]
    return len(added) == len(set(added)) and not any(map(Edit.overlaps, distinct, distinct[1:]))
