"""What is shown of an example: all of it, one file, or every change since an earlier step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ..diff.net import histories, net_diff
from ..diff.unified import with_other_files
from ..diff.unpatched import changes_file, unpatched_after, without_unsafe_patch
from ..diff.withholding import spoiler_of_patch, without_guesses
from ..formats.hiding import hide
from ..formats.notes import in_line_order
from ..formats.parts import select
from ..formats.regions import without_base_markers
from ..model import (
    Change,
    Diff,
    Doubt,
    Example,
    Hiding,
    Location,
    Note,
    Output,
    Prose,
    Showing,
    Template,
    name_key,
    refusal,
)
from ..suggest import hint
from .fitting import require_sure


def show(example: Example, since: Example | Template | None = None, file: str = "") -> Showing:
    """Returns what to show of the example: its own changes or all those after `since`, in every file or only in `file`.

    `file` is a name from `file_named`.
    """
    between = list(takewhile(lambda base: base is not since, example.ancestors())) if since else []
    earlier = [
        change
        for base in reversed(between)
        for change in base.step.changes
        # A fragment with no name only made sense in its own explanation.
        if change.diff.file.name or change is base.step.changes[0]
    ]
    own = set(example.diffs)
    hiding = _joined([step.hiding for step in (example, *between) if isinstance(step, Example)])
    placed: dict[Diff, Diff] = {}
    for history in _joinable(histories([*earlier, *example.step.changes])):
        last = history[-1].diff
        if len(history) == 1 and last in own:
            placed[last] = last
        elif (between or last in own) and (diff := net_diff(history)) and (last in own or changes_file(diff)):
            shown = without_base_markers(diff)
            placed[last] = in_line_order(hide(replace(shown, notes=()), hiding), _notes(history, own))
    # A file that is only named has no history to join, so each step that touched it names it again.
    named = {diff.file.name: last for last, diff in placed.items() if _is_only_named(diff)}
    placed = {
        last: diff
        for last, diff in placed.items()
        if not _is_only_named(diff) or named[diff.file.name] is last or last in own
    }
    net, parts = list(placed.values()), list(example.parts)
    if between:
        end = parts.index(example.diffs[-1]) + 1 if own else 0
        parts[end:end] = [last for last in placed if last not in own]
        parts = [part if isinstance(part, Prose) else placed[part] for part in parts if _stays(part, placed)]
    # The output is that of the whole change, which one file of several does not account for.
    is_all = not file or [diff.file.name for diff in net] == [file]
    output = _output_since(example, since if between else None) if is_all else None
    if file:
        net = [diff for diff in net if diff.file.name == file]
        parts = [part for part in parts if isinstance(part, Prose) or part.file.name == file]
        if not net:
            net = [_unshown(example, file)]
            parts = [*net, *(part for part in parts if isinstance(part, Prose))]
    unselected = [change.diff for change in example.step.changes] if example.select and not (file or between) else []
    return _showing(example, parts, net, unselected)._replace(output=output)


def _joined(hidings: Sequence[Hiding]) -> Hiding:
    return Hiding(
        tuple(pattern for hiding in hidings for pattern in hiding.patterns),
        frozenset().union(*(hiding.opening for hiding in hidings)),
        any(hiding.blanks for hiding in hidings),
    )


def _output_since(example: Example, since: Example | Template | None) -> Output | None:
    """Returns the output, with each run's before side taken from the record of `since` for the same command."""
    output = example.output
    if not (output and since):
        return output
    earlier = since.output if isinstance(since, Example) and output.shows_before else None
    starts = {(run.command, run.stdin): run for run in earlier.runs} if earlier else {}
    runs = []
    for run in output.runs:
        start = starts.get((run.command, run.stdin))
        varies = tuple(dict.fromkeys(run.varies + start.varies)) if start else run.varies
        runs.append(run._replace(before=start.after if start else None, varies=varies))
    versions = earlier.versions if earlier and any(run.before for run in runs) else ()
    return output._replace(runs=tuple(runs), versions_before=() if set(versions) <= set(output.versions) else versions)


def _joinable(groups: list[list[Change]]) -> Iterator[list[Change]]:
    """Yields the groups of changes that can be joined. An unclear diff is shown as typed, so it gets its own group."""
    for history in groups:
        yield from (history[:-1], history[-1:]) if history[1:] and history[-1].diff.reading.doubt.typed else (history,)


def _showing(example: Example, parts: Sequence[Diff | Prose], net: Sequence[Diff], others: Sequence[Diff]) -> Showing:
    """Returns a Showing without what is in doubt. A selection's patch also gets the unshown files among `others`."""
    diffs = [part for part in (*parts, *net) if isinstance(part, Diff)]
    unpatched = unpatched_after(example.step.unpatched, net)
    safe = {diff: without_guesses(without_unsafe_patch(diff, unpatched)) for diff in diffs}
    if spoiler_of_patch(net):
        safe = {diff: replace(own, patch=None) for diff, own in safe.items()}
    elif holder := next((diff for diff in net if diff.selection and safe[diff].patch), None):
        names = {diff.file.name for diff in net}
        unshown = (
            without_unsafe_patch(diff, unpatched) for diff in others if diff.file.name and diff.file.name not in names
        )
        selection = holder.selection and holder.selection._replace(other_files=tuple(unshown))
        safe[holder] = replace(safe[holder], selection=selection)
    shown = tuple(safe[part] if isinstance(part, Diff) else part for part in parts)
    return Showing(example, shown, tuple(safe[diff] for diff in net))


def narrowed(showing: Showing, names: tuple[str, ...], asked_at: Location) -> Showing:
    """Returns the showing narrowed to these functions, classes and regions, in any file that the step changes."""
    if any(diff.reading.doubt.typed for diff in showing.net):
        return showing  # Typed text has no parts that are sure.
    example = showing.example
    shown = {diff.file.name for diff in showing.net}
    # The example's own `select` may have left out the file that holds them.
    others = [change.diff for change in example.step.changes if example.select and change.diff.file.name not in shown]
    selections = select([*showing.net, *others], names, asked_at)
    net = tuple(in_line_order(hide(part, example.hiding), diff.notes) for diff, part in selections.items())
    parts: tuple[Diff | Prose, ...] = (*net, *(part for part in showing.parts if isinstance(part, Prose)))
    return _showing(example, parts, net, with_other_files(showing.net))._replace(output=showing.output)


def _is_only_named(diff: Diff) -> bool:
    return diff.file.is_opaque and not diff.patch and diff.file.action != "rename"


def _notes(history: list[Change], own: set[Diff]) -> list[Note]:
    return [note for change in history if change.diff in own for note in change.diff.notes]


def _stays(part: Diff | Prose, placed: dict[Diff, Diff]) -> bool:
    return isinstance(part, Prose) or part in placed


def _unshown(example: Example, name: str) -> Diff:
    """Returns a diff for a file that `select` leaves out, or an unchanged one for a file that the step leaves alone."""
    for change in example.step.changes:
        if change.diff.file.name == name:
            return change.diff
    file = next(file for file in example.step.after if file.name == name)
    require_sure(file, Location(example.path))
    start = (1, 1) if file.made_by.is_whole else None
    unchanged = replace(
        file.made_by,
        lines=file.lines,
        file=file.made_by.file._replace(action="edit", renamed_from="", saved_before=file.saved),
    )
    return replace(
        unchanged, title=name, start=start, patch=None, notes=(), reading=unchanged.reading._replace(doubt=Doubt())
    )


def file_named(example: Example, written: str, asked_at: Location) -> str:
    """Returns the full path of the example's file that `written` names, whole or by its end."""
    kept = [change.diff.file.name for change in example.step.changes if not change.after]
    names = list(filter(None, dict.fromkeys([*(file.name for file in example.step.after), *kept])))
    path = written.replace("\\", "/").removeprefix("./")
    matches = [path] if path in names else [name for name in names if name.endswith(f"/{path}")]
    if len(matches) > 1:
        raise refusal(asked_at, f"'{written}' could be {' or '.join(matches)}. Write the one you mean.")
    if not matches:
        advice = hint(path, names) if names else "Give its diffs file names as titles."
        raise refusal(asked_at, f"'{example.name}' has no file '{written}'. {advice}")
    return matches[0]


def ancestor_named(example: Example, written: str, asked_at: Location) -> Example | Template:
    key = "/" + name_key(written).lstrip("./")
    for base in example.ancestors():
        spellings = (f"/{base.name}", base.path.as_posix(), base.path.with_suffix("").as_posix())
        if any(name_key(spelling).endswith(key) for spelling in spellings):
            return base
    names = [base.name for base in example.ancestors()]
    advice = hint(written, names) if names else "It has no `base`, so remove `from`."
    raise refusal(asked_at, f"'{written}' is not in the chain of bases of '{example.name}'. {advice}")
