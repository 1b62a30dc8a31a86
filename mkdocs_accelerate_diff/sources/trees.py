"""A folder or a revision as a set of files. Two that are equal hold the same content, so they serve as cache keys."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from ..caching import Memo
from ..files import MAX_BYTES, OUTSIDE, is_inside
from ..model import Location, refusal
from .git import GitError, Repository, run_git

MAX_ENTRIES = 20_000
_MAX_DEPTH = 50
# Left out even where no repository says to.
_LITTER = {".git", "__pycache__", "node_modules", ".venv", ".DS_Store"}


class Entry(NamedTuple):
    name: str
    id: str
    """Equal for equal content."""
    is_file: bool = True
    """False for a symlink or a submodule in a revision."""


@dataclass(frozen=True)
class FolderTree:
    folder: Path
    entries: tuple[Entry, ...]
    others: tuple[str, ...]
    """The files that the patterns leave out."""

    def place(self, name: str) -> Path:
        return self.folder / name

    def size(self, entry: Entry) -> int:
        return os.path.getsize(self.place(entry.name))

    def read(self, entry: Entry) -> bytes:
        return self.place(entry.name).read_bytes()

    def copy_to(self, folder: Path) -> None:
        for name in (*(entry.name for entry in self.entries), *self.others):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(self.place(name), folder / name)


@dataclass(frozen=True)
class GitTree:
    repository: Repository
    label: str
    """What messages put before a file's name, such as `git:v1:`."""
    id: str
    patterns: tuple[str, ...]
    entries: tuple[Entry, ...] = field(compare=False, repr=False)

    def place(self, name: str) -> Path:
        return self.repository.root / f"{self.label}{name}"

    def size(self, entry: Entry) -> int:
        if not (found := self.repository.find(entry.id)):
            raise self.repository.incomplete()
        return found.size

    def read(self, entry: Entry) -> bytes:
        return self.repository.read(entry.id)

    def copy_to(self, folder: Path) -> None:
        # Runs go in parallel, so each needs readers of its own.
        with closing(replace(self.repository, _readers={})) as repository:
            for entry in _git_entries(repository, self.id, "", Memo()):
                if entry.is_file and is_inside(path := folder / entry.name, (folder,)):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content := repository.read(entry.id))
                    path.chmod(0o755 if content.startswith(b"#!") else 0o644)


Tree = FolderTree | GitTree


def matching(names: list[str], patterns: tuple[str, ...]) -> set[str]:
    """Patterns are as in a .gitignore. With only `!` patterns, all else matches."""
    if not patterns:
        return set(names)
    start = ["*"] if patterns[0].startswith("!") else []
    return set(
        GitIgnoreSpec.from_lines([*start, *(pattern.removeprefix("./") for pattern in patterns)]).match_files(names)
    )


def git_tree(repository: Repository, label: str, tree_id: str, patterns: tuple[str, ...], memo: Memo) -> GitTree:
    entries = memo(_git_entries, repository, tree_id, "", memo)
    return GitTree(repository, label, tree_id, patterns, memo(_narrowed, entries, patterns) if patterns else entries)


def _narrowed(entries: tuple[Entry, ...], patterns: tuple[str, ...]) -> tuple[Entry, ...]:
    wanted = matching([entry.name for entry in entries], patterns)
    return tuple(entry for entry in entries if entry.name in wanted)


def _git_entries(repository: Repository, tree_id: str, prefix: str, memo: Memo) -> tuple[Entry, ...]:
    data, at, entries = repository.read(tree_id), 0, list[Entry]()
    while at < len(data):
        end = data.index(b"\0", at) + 1
        mode, _, name = data[at : end - 1].decode(errors="replace").partition(" ")
        at = end + len(tree_id) // 2
        if mode == "40000" and prefix.count("/") < _MAX_DEPTH:
            entries += memo(_git_entries, repository, data[end:at].hex(), f"{prefix}{name}/", memo)
        else:
            entries.append(Entry(prefix + name, data[end:at].hex(), mode.startswith("100")))
        if len(entries) > MAX_ENTRIES:
            raise TooManyFiles
    return tuple(entries)


class TooManyFiles(Exception):
    pass


def folder_tree(folder: Path, patterns: tuple[str, ...], roots: tuple[Path, ...]) -> FolderTree:
    names = sorted(islice(_listed(folder), MAX_ENTRIES + 1))
    if len(names) > MAX_ENTRIES:
        raise TooManyFiles
    wanted = matching(names, patterns)
    entries, others = [], []
    for name in names:
        path = folder / name
        if path.is_symlink() and not is_inside(path, roots):
            if name in wanted:
                raise refusal(Location(path), f"The link {path.name} {OUTSIDE}")
        elif name in wanted and os.path.isfile(path):
            entries.append(Entry(name, _blob_id(path)))
        elif os.path.isfile(path):
            others.append(name)
    return FolderTree(folder, tuple(entries), tuple(others))


def _listed(folder: Path) -> Iterator[str]:
    """Without what git ignores, unless that is all of it: the author named this folder."""
    listed: set[str] = set()
    with suppress(GitError):
        output = run_git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        listed = set(os.fsdecode(output).split("\0")) - {""}
    yield from (name for name in listed if _LITTER.isdisjoint(name.split("/")))
    for parent, subfolders, names in () if listed else os.walk(folder):
        subfolders[:] = [name for name in subfolders if name not in _LITTER]
        yield from (Path(parent, name).relative_to(folder).as_posix() for name in names if name not in _LITTER)


def _blob_id(path: Path) -> str:
    """As git would give it, so that a folder compares with a revision. A large file is judged by its size and ends."""
    size = os.path.getsize(path)
    with path.open("rb") as file:
        content = file.read(MAX_BYTES)
        file.seek(max(size - MAX_BYTES, file.tell()))
        content += file.read()
    return hashlib.sha1(b"blob %d\0%b" % (size, content), usedforsecurity=False).hexdigest()
