"""What is shown of an example: all of it, one file, or every change since an earlier step."""

from dataclasses import replace
from itertools import takewhile

from ..diff.net import histories, net_diff
from ..model import Diff, Example, Kind, Location, Prose, Showing, Template, name_key, refusal
from ..suggest import hint


def show(example: Example, since: Example | Template | None = None, file: str = "") -> Showing:
    """`file` is a name from `file_named`."""
    between = list(takewhile(lambda base: base is not since, example.ancestors())) if since else []
    earlier = [
        change
        for base in reversed(between)
        for change in base.step.changes
        # A fragment with no name only made sense in its own explanation.
        if change.diff.name or change is base.step.changes[0]
    ]
    own = set(example.diffs)
    net: list[Diff] = []
    placed: dict[Diff, Diff] = {}
    for history in histories([*earlier, *example.step.changes]):
        diff = net_diff(history)
        is_own = history[-1].diff in own
        if diff and (is_own or diff.action != "edit" or any(line.kind is not Kind.SAME for line in diff.lines)):
            net.append(diff)
            placed[history[-1].diff] = diff
    parts = list(example.parts)
    if between:
        end = parts.index(example.diffs[-1]) + 1 if own else 0
        parts[end:end] = [last for last in placed if last not in own]
        parts = [part if isinstance(part, Prose) else placed[part] for part in parts if _stays(part, placed)]
    if file:
        net = [diff for diff in net if diff.name == file]
        parts = [part for part in parts if isinstance(part, Prose) or part.name == file]
        if not net:
            net = [_untouched(example, file)]
            parts = [*net, *(part for part in parts if isinstance(part, Prose))]
    return Showing(example, tuple(parts), tuple(net))


def _stays(part: Diff | Prose, placed: dict[Diff, Diff]) -> bool:
    return isinstance(part, Prose) or part in placed


def _untouched(example: Example, name: str) -> Diff:
    file = next(file for file in example.step.after if file.name == name)
    start = (1, 1) if file.made_by.is_whole else None
    return replace(file.made_by, lines=file.lines, title=name, action="edit", renamed_from="", start=start, patch=None)


def file_named(example: Example, written: str, asked_at: Location) -> str:
    """The path of one of the example's files, from that path or its end."""
    kept = [diff.name for diff in example.diffs if diff.action == "delete"]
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
