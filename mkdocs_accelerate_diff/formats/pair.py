"""Making a step of one real file: as a new file, against another file, or against the result of a base."""

from dataclasses import replace
from pathlib import Path

from ..diff.compute import compute
from ..diff.unified import with_patch
from ..files import Source
from ..languages import language_of_file
from ..model import Change, Diff, File, FileChange, Saved, Step, as_unchanged
from .regions import without_markers
from .settings import Settings


def read_pair(before: Source | None, after: Source, start: Step, settings: Settings, default_language: str) -> Step:
    """Returns the step that results in `after`. `start` is the base's step, which has no files if there is no base."""
    new, name = after.lines(), _name_of(after.location.path)
    given = settings.values.language
    is_own = given and settings.is_own("language") == settings.is_own("after" if settings.values.after else "each")
    language = (given if is_own else language_of_file(name) or given) or default_language
    diff = Diff(
        (),
        after.location,
        language,
        title=name,
        extent="whole",
        start=(1, 1),
        file=FileChange(name=name, saved=after.saved),
    )
    file = None if before else _counterpart(start, after.location.path, language)
    if before:
        old_name = _name_of(before.location.path)
        title = name if old_name == name else f"{old_name} → {name}"
        # The two names are the author's way of keeping two versions. The reader has one file, and edits it.
        diff = replace(
            diff,
            lines=compute(before.lines(), new),
            title=title,
            file=diff.file._replace(patched_as=old_name * (old_name != name)),
        )
        diff = with_patch(diff, before.saved)
    elif file:
        whole = file.made_by.selected_from or file.made_by
        name = file.name if _name_of(Path(file.name)) == name else name
        old_name = file.patched_as or file.name
        lines = compute(as_unchanged(whole.after), new)
        diff = replace(
            diff, lines=lines, title=name, file=diff.file._replace(name=name, patched_as=old_name * (old_name != name))
        )
        diff = with_patch(diff, whole.file.saved)
    else:
        diff = with_patch(replace(diff, lines=compute((), new), file=diff.file._replace(action="create")), Saved())
    change = Change(diff := without_markers(diff), file, result := File(diff))
    kept = [other for other in start.after if other is not file]
    return Step(start.after, (result, *kept), (change,), start.store)


def _name_of(path: Path) -> str:
    """Returns the file's name, without the `git:REV:` that a file of a revision has in front."""
    return path.name.rpartition(":")[2]


def _counterpart(start: Step, path: Path, language: str) -> File | None:
    """Returns the base's file that the real file is a version of: by path, by name, or as the base's only file."""
    spelt = "/" + path.as_posix().replace(":", "/")
    by_path = [file for file in start.after if file.name and spelt.endswith(f"/{file.name}")]
    by_name = [file for file in start.after if _name_of(Path(file.name)) == _name_of(path)]
    if by_path or len(by_name) == 1:
        return max(by_path or by_name, key=lambda file: len(file.name))
    only = start.after[0] if len(start.after) == 1 else None
    return only if only and (only.language == language or not only.made_by.states_language) else None
