"""The whole files that a step starts from and results in."""

from dataclasses import replace
from typing import NamedTuple

from ..diff.net import histories
from ..model import Diff, Step, as_unchanged


class StartingCode(NamedTuple):
    """One file as it was before a step."""

    code: Diff
    """A diff whose result is that file."""
    result: Diff | None
    """The diff that gives the file after the step. None if the step deletes it."""


def whole(diff: Diff) -> Diff:
    return diff.selected_from or diff


def results(step: Step) -> tuple[list[Diff], list[Diff]]:
    """The diffs that give the step's files: those that it changes, and those that it leaves alone."""
    changed = [history[-1].after for history in histories(step.changes)]
    carried = [file for file in step.after if file not in changed]
    return [whole(file.made_by) for file in changed if file], [whole(file.made_by) for file in carried]


def starts(step: Step) -> list[StartingCode] | None:
    """The files as they were before the step. None if some of the starting code is not known."""
    after = {file.name: whole(file.made_by) for file in step.after}
    found, applied_to = [], set()
    for first, last in ((history[0], history[-1]) for history in histories(step.changes)):
        applied_to.add(first.before)
        diff = whole(first.after.made_by if first.after else first.diff)
        if not (diff.offers("before") and first.diff.offers("before")):
            return None
        if diff.file.action != "create" and not diff.file.is_opaque:
            found.append(StartingCode(undone(diff), whole(last.after.made_by) if last.after else None))
    names = {start.code.file.name for start in found}
    others = [file for file in step.before if file not in applied_to and file.name not in names]
    others += [file for file in step.after if file not in step.before and not _is_changed(step, file.made_by)]
    return [*(StartingCode(whole(file.made_by), after.get(file.name)) for file in others), *found]


def _is_changed(step: Step, diff: Diff) -> bool:
    return any(change.after and change.after.made_by is diff for change in step.changes)


def undone(diff: Diff) -> Diff:
    """A diff whose result is the starting code of this one."""
    name = diff.file.old_name
    return replace(
        diff,
        lines=as_unchanged(diff.before),
        selected_from=None,
        file=diff.file._replace(name=name, saved=diff.file.saved_before),
    )
