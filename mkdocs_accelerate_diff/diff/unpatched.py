"""The files that patches leave out.

Once a file has changed with no patch, nobody knows what the reader's copy holds. So no later patch touches it.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..model import Diff, Showing
from .saving import resavings
from .unified import with_other_files


def changes_file(diff: Diff) -> bool:
    return (
        diff.file.action != "edit"
        or diff.file.is_opaque
        or diff.changes_lines
        or bool(diff.reading.doubt.typed or resavings(diff))
    )


def _names(diff: Diff) -> list[str]:
    return list(filter(None, (diff.file.renamed_from, diff.file.name)))


def _touches(diff: Diff, unpatched: Collection[str]) -> bool:
    """Whether the diff involves an unpatched path, or a path inside or above one."""
    return any(
        f"{name}/".startswith(f"{other}/") or other.startswith(f"{name}/")
        for name in (*_names(diff), diff.file.copied_from)
        for other in unpatched
    )


def unpatched_after(earlier: frozenset[str], diffs: Sequence[Diff]) -> frozenset[str]:
    """Returns `earlier`, and the files that these diffs change with no usable patch. Fragments do not count."""
    lacking = [diff for diff in diffs if diff.extent == "hunks" and not diff.patch and changes_file(diff)]
    names = earlier.union(*map(_names, lacking))
    while more := {name for diff in diffs if _touches(diff, names) for name in _names(diff)} - names:
        names |= more
    return names


def without_unsafe_patch(diff: Diff, unpatched: Collection[str]) -> Diff:
    if not (diff.patch and _touches(diff, unpatched)):
        return diff
    return replace(diff, patch=None, selected_from=diff.selected_from and replace(diff.selected_from, patch=None))


def left_out_of_patch(showing: Showing) -> list[str]:
    """Returns the names of the files that change, but not by the patch.

    That includes unshown files that have no diff.
    """
    shown = {diff.file.name for diff in showing.net}
    unshown = [change.diff for change in showing.example.step.changes if change.diff.file.name not in shown]
    lacking = [diff for diff in with_other_files(showing.net) if not diff.patch and changes_file(diff)]
    lacking += [diff for diff in unshown if diff.file.is_opaque and not diff.patch]
    return list(dict.fromkeys(name for diff in lacking for name in _names(diff)))
