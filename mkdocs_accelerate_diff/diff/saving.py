"""How a file is saved: its line ends, a BOM, the last newline and the executable bit."""

from collections.abc import Sequence
from typing import Literal

from ..model import Diff, Kind, Line, Saved, Side, before_side

BOM = "\ufeff"
Resaving = Literal[
    "line_ends", "bom_added", "bom_removed", "newline_added", "newline_removed", "executable", "not_executable"
]
"""Each is the name of a label."""


def as_saved(lines: Sequence[Line], saved: Saved) -> str:
    """The text of a file, exactly as a patch expects or leaves it."""
    text = "".join([line.text + line.end for line in lines])
    return BOM * saved.bom + (text.removesuffix(lines[-1].end) if lines and not saved.final_newline else text)


def side_of(diff: Diff, side: Side) -> tuple[list[Line], Saved]:
    """Returns one side's lines, and how they are saved.

    A part of a file has no BOM, and always has its last newline.
    """
    lines, saved = (diff.before, diff.file.saved_before) if side == "before" else (diff.after, diff.file.saved)
    return lines, saved if diff.is_whole else saved._replace(bom=False, final_newline=True)


def exact_text(diff: Diff, side: Side) -> str:
    """Returns one side's text as it is saved, which is what Copy gives."""
    return as_saved(*side_of(diff, side))


def resavings(diff: Diff) -> list[Resaving]:
    """Returns the labels of the changes to how the file is saved, which no added or removed line shows."""
    old, new = diff.file.saved_before, diff.file.saved
    stays = diff.file.action in ("edit", "rename")
    has_both_ends = stays and (old.final_newline != new.final_newline) and bool(diff.before and diff.after)
    found: dict[Resaving, bool] = {
        "line_ends": stays and _changes_ends(diff),
        "bom_added": stays and new.bom > old.bom,
        "bom_removed": stays and new.bom < old.bom,
        "newline_added": has_both_ends and new.final_newline,
        "newline_removed": has_both_ends and old.final_newline,
        "executable": new.executable > old.executable,
        "not_executable": stays and new.executable < old.executable,
    }
    return [name for name, holds in found.items() if holds]


def _changes_ends(diff: Diff) -> bool:
    changed = {line.origin for line in diff.lines if line.was_end}
    for lines, saved in ((diff.before, diff.file.saved_before), (diff.after, diff.file.saved)) if changed else ():
        if lines and not saved.final_newline:
            changed.discard(lines[-1].origin)
    return bool(changed)


def saved_after(excerpt: Diff, start: Saved) -> Saved:
    """Returns how the file is saved once the excerpt is applied. Only an excerpt that git wrote can change that."""
    old, new = excerpt.file.saved_before, excerpt.file.saved
    return start._replace(
        final_newline=start.final_newline if old.final_newline and new.final_newline else new.final_newline,
        bom=start.bom if old.bom == new.bom else new.bom,
        executable=start.executable if old.executable == new.executable else new.executable,
    )


def with_base_ends(lines: Sequence[Line], base: Sequence[Line], excerpt: Diff) -> Sequence[Line]:
    """Returns a diff of `base` in which old lines keep their line ends and new ones take their neighbours'."""
    tells_ends = any(line.end != "\n" or line.was_end for line in excerpt.lines)
    if not tells_ends and all(line.end == "\n" for line in base):
        return lines
    # Git's own ends hold if its diff was made from a file that is ended like this one. The last line may have none.
    if tells_ends and all(old.end == line.end for old, line in zip(before_side(lines), base[:-1], strict=False)):
        return lines
    ends = [line.end for line in base] or ["\n"]
    result: list[Line] = []
    above = 0
    for line in lines:
        above += line.kind is not Kind.ADDED
        result.append(line._replace(end=ends[min(max(above, 1), len(ends)) - 1], was_end=""))
    return result
