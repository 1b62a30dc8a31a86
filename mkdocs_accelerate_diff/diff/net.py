"""Joining several changes to a file into one diff."""

from collections.abc import Iterable
from dataclasses import replace

from ..model import Action, Change, Diff, File, as_unchanged
from .compute import compute
from .unified import with_patch


def histories(changes: Iterable[Change]) -> list[list[Change]]:
    """Groups the changes by file: each in a group was applied to the result of the one before it."""
    groups: list[list[Change]] = []
    by_result: dict[File | None, list[Change]] = {}
    for change in changes:
        group = by_result.pop(change.before, []) if change.before else []
        if not group:
            groups.append(group)
        group.append(change)
        by_result[change.after] = group
    return groups


def _of_whole_file(change: Change) -> Diff:
    """Returns the diff behind the change's result, since the change itself may show only selected parts."""
    return change.after.made_by if change.after else change.diff.selected_from or change.diff


def net_diff(history: list[Change]) -> Diff | None:
    """Returns one diff from the start of the first change to the result of the last. None if the file came and went."""
    first, last = _of_whole_file(history[0]), _of_whole_file(history[-1])
    if first is last:
        return last
    if (first.file.action, last.file.action) == ("create", "delete"):
        return None
    old_name = next(
        (change.diff.file.renamed_from for change in history if change.diff.file.renamed_from), last.file.name
    )
    action: Action = "rename" if old_name != last.file.name else "edit"
    action = "create" if first.file.action == "create" else "delete" if last.file.action == "delete" else action
    name = old_name if action == "delete" else last.file.name
    diff = replace(
        last,
        title=f"{old_name} → {name}" if action == "rename" else name if last.file.action != "edit" else last.title,
        patch=None,
        selected_from=None,
        selection=None,
        file=last.file._replace(
            name=name,
            patched_as=first.file.patched_as,
            action=action,
            renamed_from=old_name if action == "rename" else "",
        ),
    )
    if last.file.is_opaque:
        return diff
    diff = replace(diff, lines=compute(as_unchanged(first.before), as_unchanged(last.after)))
    return with_patch(diff, first.file.saved_before) if diff.is_whole else diff
