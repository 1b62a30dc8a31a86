"""Applying an example's `select` to the diffs of its real files."""

from collections.abc import Sequence
from typing import NamedTuple

from ..formats.draft import Draft
from ..formats.parts import find_parts, select
from ..model import Diff, Kind, Problem


class Selected(NamedTuple):
    selections: dict[Diff, Diff]
    """Empty if the diffs are shown whole."""
    names: tuple[str, ...] = ()
    """Those that were applied."""
    missing: tuple[tuple[str, Problem], ...] = ()
    advice: tuple[Problem, ...] = ()


def selected(name: str, draft: Draft, diffs: Sequence[Diff]) -> Selected:
    """Applies the example's `select` to the diffs.

    A series' `select` was not written for any one member. So it also brings the member's own new helpers, and a member
    whose lesson lies outside the parts is shown whole.
    """
    names = draft.settings.values.select
    if not names:
        return Selected({})
    where = draft.settings.where("select")
    if not draft.is_shared("select"):
        return Selected(select(diffs, names, where), names)
    selections, missing, is_in_result = find_parts(diffs, names, where, with_helpers=True)
    if is_in_result and any(map(_changes_code, selections.values())):
        return Selected(selections, tuple(each for each in names if each not in missing), tuple(missing.items()))
    parts = " or ".join(f"`{each}`" for each in names)
    cause = f"does not change {parts}" if is_in_result else f"has no {parts}"
    message = f"'{name}' {cause}, so its whole diff is shown. Give it its own `select`, or an empty one, in {name}.md."
    return Selected({}, (), tuple(missing.items()), (Problem(where, "unclear", message),))


def _changes_code(diff: Diff) -> bool:
    return any(line.kind is not Kind.SAME and line.text.strip() for line in diff.lines)
