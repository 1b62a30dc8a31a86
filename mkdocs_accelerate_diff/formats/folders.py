"""Two sets of real files as a step: every file that differs between two folders or revisions."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ..diff.compute import compute
from ..diff.saving import as_saved
from ..diff.unified import with_patch
from ..languages import language_of_file
from ..model import Action, Change, Diff, File, FileChange, Line, Location, Saved, Step, as_unchanged, refusal
from ..sources.noise import declared_generated, text_in
from ..sources.trees import FolderTree, Tree, TreeEntry, holds_the_same, matching
from .regions import without_markers

MAX_CHANGED = 300
MAX_STEP_LINES = 200_000
# In a larger tree, the files that a step leaves alone serve its runs, but later diffs cannot build on them.
_MOST_CARRIED = 500
_RENAME_LIKENESS = 0.5


class _Version(NamedTuple):
    """A file as it is on one side of the comparison."""

    name: str
    location: Location
    lines: Sequence[Line] | None
    """None for a file that is only named."""
    saved: Saved
    entry: TreeEntry | None = None
    file: File | None = None

    def is_same_as(self, other: "_Version") -> bool:
        if self.lines is None or other.lines is None:
            return False
        is_same_mode = self.saved.executable == other.saved.executable
        return is_same_mode and as_saved(self.lines, self.saved) == as_saved(other.lines, other.saved)


class _TreeReader:
    def __init__(self, tree: Tree | None, asked_at: Location, gone: Container[str] = ()) -> None:
        self.tree = tree
        self.asked_at = asked_at
        self.entries = {entry.name: entry for entry in tree.entries if entry.name not in gone} if tree else {}
        self.generated = declared_generated(tree) if tree else set()
        self.lines_read = 0

    def version(self, name: str) -> _Version | None:
        if not self.tree or name not in self.entries:
            return None
        source = None if name in self.generated else text_in(self.tree, self.entries[name])
        lines = source.lines() if source else None
        self.lines_read += len(lines or ())
        if self.lines_read > MAX_STEP_LINES:
            message = f"These files hold over {MAX_STEP_LINES:,} lines. Narrow them with `files`."
            raise refusal(self.asked_at, message, "limit")
        saved = source.saved if source else Saved()
        return _Version(name, Location(self.tree.place(name)), lines, saved, self.entries[name])

    def names_unlike(self, other: "_TreeReader") -> set[str]:
        names = {entry.name for entry in set(self.entries.values()) ^ set(other.entries.values())}
        if not (self.tree and other.tree):
            return names
        shared = names & self.entries.keys() & other.entries.keys()
        return names - {x for x in shared if holds_the_same(self.tree, self.entries[x], other.tree, other.entries[x])}


def read_trees(
    old: Tree | None, new: Tree, start: Step | None, gone: set[str], patterns: tuple[str, ...], asked_at: Location
) -> Step:
    """Returns the step from `old` to `new`. With no `old`, it starts from the result of `start`.

    In a series of commits both are given, and hold the same files. `gone` are the files in the store of `start` that
    its result no longer has.
    """
    known = {file.name: file for file in start.after} if start else {}
    stored = start.store if start and isinstance(start.store, Tree) else None
    before, after = _TreeReader(old or stored, asked_at, gone), _TreeReader(new, asked_at)
    names = before.names_unlike(after)
    if not old:
        names |= matching(list(filter(None, known)), patterns)
    if isinstance(new, FolderTree) and new.withheld:
        # A file that is withheld has not been deleted.
        names -= {name for name in names for own, _ in new.withheld if f"{name}/".startswith(f"{own}/")}
    _limit(len(names - known.keys()), asked_at)

    def earlier(name: str) -> _Version | None:
        if name not in known:
            return before.version(name)
        whole = known[name].made_by.selected_from or known[name].made_by
        return _Version(name, whole.location, as_unchanged(whole.after), whole.file.saved, file=known[name])

    versions = [(earlier(name), after.version(name)) for name in sorted(names)]
    differing = [(a, b) for a, b in versions if (a or b) and not (a and b and a.is_same_as(b))]
    _limit(len(differing), asked_at)
    changes = [_change(*pair) for pair in _with_renames(differing)]
    # What cannot be shown goes last.
    changes.sort(key=lambda change: (not change.diff.is_whole, change.diff.file.name))
    touched = {version.name for pair in differing for version in pair if version}
    kept = [file for name, file in known.items() if name not in touched]
    if not start and len(new.entries) <= _MOST_CARRIED:
        kept = list(_unchanged(after, touched))
    results = [change.after for change in changes if change.after]
    return Step(start.after if start else (), (*results, *kept), tuple(changes), new)


def _limit(count: int, asked_at: Location) -> None:
    if count > MAX_CHANGED:
        message = f"{count:,} files differ, which is over the limit of {MAX_CHANGED} a step. Narrow them with `files`."
        raise refusal(asked_at, message, "limit")


def _unchanged(side: _TreeReader, touched: set[str]) -> Iterator[File]:
    for name in side.entries:
        if name not in touched and side.lines_read < MAX_STEP_LINES // 2:
            version = side.version(name)
            if version and version.lines is not None:
                yield File(without_markers(_diff_of(version, tuple(version.lines))))


def _with_renames(
    pairs: list[tuple[_Version | None, _Version | None]],
) -> list[tuple[_Version | None, _Version | None]]:
    """Pairs each deleted file with a new one that has half its lines, as git does to find renames."""
    gone, come = [old for old, new in pairs if old and not new], [new for old, new in pairs if new and not old]
    texts = {version.name: [hash(line.text) for line in version.lines or ()] for version in (*gone, *come)}

    def likeness(old: _Version, new: _Version) -> float:
        if old.lines and new.lines:
            return Indel.normalized_similarity(texts[old.name], texts[new.name], score_cutoff=_RENAME_LIKENESS)
        return float(old.lines is None and new.lines is None and _is_moved(old.entry, new.entry))

    scored = sorted((-likeness(old, new), old.name, new.name) for old in gone for new in come) if gone else []
    free = {version.name: version for version in (*gone, *come)}
    renames: list[tuple[_Version | None, _Version | None]] = []
    for score, old_name, new_name in scored:
        if score and old_name in free and new_name in free:
            renames.append((free.pop(old_name), free.pop(new_name)))
    return renames + [
        (old, new) for old, new in pairs if (old and new) or any(v and v.name in free for v in (old, new))
    ]


def _is_moved(old: TreeEntry | None, new: TreeEntry | None) -> bool:
    return bool(old and new and old.id == new.id)


def _diff_of(version: _Version, lines: tuple[Line, ...]) -> Diff:
    language = language_of_file(version.name) or "text"
    return Diff(
        lines,
        version.location,
        language,
        title=version.name,
        extent="whole",
        file=FileChange(name=version.name, saved=version.saved),
    )


def _change(old: _Version | None, new: _Version | None) -> Change:
    version = new or old
    assert version
    action: Action = "create" if not old else "delete" if not new else "edit" if old.name == new.name else "rename"
    diff = replace(_diff_of(version, ()), file=_diff_of(version, ()).file._replace(action=action))
    if old and action == "rename":
        diff = replace(diff, title=f"{old.name} → {version.name}", file=diff.file._replace(renamed_from=old.name))
    if any(side and side.lines is None for side in (old, new)):
        return Change(
            replace(diff, extent="hunks", file=diff.file._replace(is_opaque=True, saved=Saved())),
            old and old.file,
            None,
        )
    if old and old.file:
        diff = replace(diff, file=diff.file._replace(patched_as=old.file.patched_as))
    lines = compute(old.lines or () if old else (), new.lines or () if new else ())
    diff = without_markers(with_patch(replace(diff, lines=lines), old.saved if old else Saved()))
    return Change(diff, old and old.file, File(diff) if new else None)
