"""A folder or a revision as a set of files. Two that are equal hold the same content, so they serve as cache keys."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from pathspec import GitIgnoreSpec

from ..caching import Memo
from ..files import LFS_POINTER, MAX_BYTES, OUTSIDE, is_inside
from ..model import Location, refusal
from .checkout import Checkout
from .git import Repository
from .privacy import Naming, Privacy, Reason

MAX_ENTRIES = 20_000
_MAX_DEPTH = 50
# Left out even where no repository says to.
_LITTER = {".git", "__pycache__", "node_modules", ".venv", ".DS_Store"}

EntryKind = Literal["file", "executable", "link", "submodule"]
_MODES: dict[str, EntryKind] = {"100755": "executable", "120000": "link", "160000": "submodule", "40000": "submodule"}


class TreeEntry(NamedTuple):
    name: str
    id: str
    """Equal only for equal content. Two revisions of a repository also give equal content the same id."""
    mode: EntryKind = "file"
    has_local_ends: bool = False
    """Whether git gave it CRLF line ends only in this checkout. Reading turns them back into LF."""

    @property
    def is_file(self) -> bool:
        return self.mode in ("file", "executable")


@dataclass(frozen=True)
class FolderTree:
    folder: Path
    entries: tuple[TreeEntry, ...]
    others: tuple[str, ...]
    """The files that the patterns leave out."""
    withheld: tuple[tuple[str, Reason], ...]
    """The files that match the patterns, but may not be published. An ignored folder stands for all in it."""
    attributes: TreeEntry | None
    """The `.gitattributes` at its top, which holds even if it is withheld."""

    def place(self, name: str) -> Path:
        return self.folder / name

    def size(self, entry: TreeEntry) -> int:
        return os.path.getsize(self.place(entry.name))

    def read(self, entry: TreeEntry) -> bytes:
        content = self.place(entry.name).read_bytes()
        return content.replace(b"\r\n", b"\n") if entry.has_local_ends else content

    def copy_to(self, folder: Path) -> None:
        for name in (*(entry.name for entry in self.entries), *self.others):
            if os.path.isfile(self.place(name)):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(self.place(name), folder / name)


@dataclass(frozen=True)
class GitTree:
    repository: Repository
    label: str
    """What messages put before a file's name, such as `git:v1:`."""
    id: str
    patterns: tuple[str, ...]
    entries: tuple[TreeEntry, ...] = field(compare=False, repr=False)

    @property
    def attributes(self) -> TreeEntry | None:
        return next((entry for entry in self.entries if entry.name == ".gitattributes"), None)

    def place(self, name: str) -> Path:
        return self.repository.root / f"{self.label}{name}"

    def size(self, entry: TreeEntry) -> int:
        if not (found := self.repository.find(entry.id)):
            raise self.repository.incomplete()
        return found.size

    def read(self, entry: TreeEntry) -> bytes:
        return self.repository.read(entry.id)

    def copy_to(self, folder: Path) -> None:
        # Runs go in parallel, so each needs readers of its own.
        with closing(replace(self.repository, _readers={})) as repository:
            for entry in _git_entries(repository, self.id, "", Memo()):
                if entry.is_file and is_inside(path := folder / entry.name, (folder,)):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(repository.read(entry.id))
                    path.chmod(0o755 if entry.mode == "executable" else 0o644)


Tree = FolderTree | GitTree


def holds_the_same(old: Tree, was: TreeEntry, new: Tree, now: TreeEntry) -> bool:
    """Whether two entries have the same content and mode.

    Ids alone cannot tell across kinds of hash, nor for large files, links and the files that Git LFS keeps.
    """
    if (was.id, was.mode) == (now.id, now.mode):
        return True
    if isinstance(old, GitTree) and isinstance(new, GitTree) and len(was.id) == len(now.id):
        return False
    if "link" in (was.mode, now.mode):
        return _link_target(old, was) == _link_target(new, now)
    return was.mode == now.mode and was.is_file and _digest(old, was) == _digest(new, now)


def _link_target(tree: Tree, entry: TreeEntry) -> bytes | None:
    if isinstance(tree, GitTree):
        return tree.read(entry) if entry.mode == "link" else None
    return os.fsencode(os.readlink(path)) if (path := tree.place(entry.name)).is_symlink() else None


def _digest(tree: Tree, entry: TreeEntry) -> str:
    """The SHA-256 of the content, which is also what an LFS pointer gives."""
    if isinstance(tree, FolderTree) and not entry.has_local_ends and tree.size(entry) > MAX_BYTES:
        with tree.place(entry.name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    pointer = LFS_POINTER.match(content := tree.read(entry))
    return pointer[1].decode() if pointer else hashlib.sha256(content).hexdigest()


def matching(names: list[str], patterns: tuple[str, ...]) -> set[str]:
    """The names that match the .gitignore-style patterns.

    With none, or a `!` pattern first, all match to begin with.
    """
    if not patterns:
        return set(names)
    start = ["*"] if patterns[0].startswith("!") else []
    return set(
        GitIgnoreSpec.from_lines([*start, *(pattern.removeprefix("./") for pattern in patterns)]).match_files(names)
    )


def git_tree(repository: Repository, label: str, tree_id: str, patterns: tuple[str, ...], memo: Memo) -> GitTree:
    entries = memo(_git_entries, repository, tree_id, "", memo)
    return GitTree(repository, label, tree_id, patterns, memo(_narrowed, entries, patterns) if patterns else entries)


def _narrowed(entries: tuple[TreeEntry, ...], patterns: tuple[str, ...]) -> tuple[TreeEntry, ...]:
    wanted = matching([entry.name for entry in entries], patterns)
    return tuple(entry for entry in entries if entry.name in wanted)


def mode_in(repository: Repository, tree_id: str, name: str) -> EntryKind:
    return next((_MODES.get(mode, "file") for mode, own, _ in _children(repository, tree_id) if own == name), "file")


def _children(repository: Repository, tree_id: str) -> Iterator[tuple[str, str, str]]:
    """The mode, name and id of each child of a git tree object."""
    data, at = repository.read(tree_id), 0
    while at < len(data):
        end = data.index(b"\0", at) + 1
        mode, _, name = data[at : end - 1].decode(errors="replace").partition(" ")
        at = end + len(tree_id) // 2
        yield mode, name, data[end:at].hex()


def _git_entries(repository: Repository, tree_id: str, prefix: str, memo: Memo) -> tuple[TreeEntry, ...]:
    entries = list[TreeEntry]()
    for mode, name, child_id in _children(repository, tree_id):
        if mode == "40000" and prefix.count("/") < _MAX_DEPTH:
            entries += memo(_git_entries, repository, child_id, f"{prefix}{name}/", memo)
        else:
            entries.append(TreeEntry(prefix + name, child_id, _MODES.get(mode, "file")))
        if len(entries) > MAX_ENTRIES:
            raise TooManyFiles
    return tuple(entries)


class TooManyFiles(Exception):
    pass


def folder_tree(folder: Path, patterns: tuple[str, ...], roots: tuple[Path, ...], privacy: Privacy) -> FolderTree:
    naming, real = Naming(patterns), folder.resolve()
    checkout = privacy.checkouts.holding(real)
    names = sorted(islice(_listed(real, naming, privacy), MAX_ENTRIES + 1))
    if len(names) > MAX_ENTRIES:
        raise TooManyFiles
    wanted = matching(names, patterns)
    entries, others, withheld = [], [], []
    for name in names:
        path = folder / name
        leads_outside = path.is_symlink() and not is_inside(path, roots)
        if leads_outside and name in wanted and not privacy.ignores(real / name):
            raise refusal(Location(path), f"The link {path.name} {OUTSIDE}")
        if reason := privacy.why_withheld(folder, name, naming):
            withheld += [(name, reason)] * (name in wanted or privacy.ignores(real))
        elif leads_outside:
            continue
        elif name in wanted and (entry := _entry(real, name, checkout)):
            entries.append(entry)
        elif os.path.isfile(path):
            others.append(name)
    has_attributes = ".gitattributes" in names and is_inside(real / ".gitattributes", roots)
    attributes = _entry(real, ".gitattributes", checkout) if has_attributes else None
    return FolderTree(folder, tuple(entries), tuple(others), tuple(withheld), attributes)


def _listed(top: Path, naming: Naming, privacy: Privacy) -> Iterator[str]:
    """Files and links, and the folders that are not entered: other repositories, and those that git ignores."""
    checkout, waiting = privacy.checkouts.holding(top), [""]
    while waiting:
        prefix = waiting.pop()
        for path in (path for path in (top / prefix).iterdir() if path.name not in _LITTER):
            name = prefix + path.name
            is_folder = path.is_dir() and not path.is_symlink() and not _is_repository(path, checkout)
            if is_folder and (naming.leads_into(name) or not privacy.ignores(path)):
                waiting.append(f"{name}/")
            else:
                yield name


def _is_repository(folder: Path, checkout: Checkout) -> bool:
    return bool(checkout.submodule_id(folder)) or (os.path.exists(folder / ".git") and not checkout.tracks(folder))


def _entry(folder: Path, name: str, checkout: Checkout) -> TreeEntry | None:
    """The entry for a path in the folder, or None for a special file.

    A link to a file elsewhere is the author's way of sharing it, and counts as that file. A link within the folder
    stays a link, since readers have it too.
    """
    path = folder / name
    if path.is_symlink() and (is_inside(path, (folder.resolve(),)) or not os.path.isfile(path)):
        return TreeEntry(name, _blob_id(os.fsencode(os.readlink(path))), "link")
    if os.path.isdir(path):
        return TreeEntry(name, checkout.submodule_id(path), "submodule")
    if not os.path.isfile(path):
        return None
    mode: EntryKind = "executable" if checkout.is_executable(path) else "file"
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    is_converted = b"\r\n" in content and checkout.commits_lf(path)
    if len(content) > MAX_BYTES:
        # Too slow to hash on every rebuild.
        status = path.stat()
        return TreeEntry(name, f"{path}:{status.st_size}:{status.st_mtime_ns}", mode, is_converted)
    content = content.replace(b"\r\n", b"\n") if is_converted else content
    return TreeEntry(name, _blob_id(content), mode, is_converted and checkout.has_local_ends(path))


def _blob_id(content: bytes) -> str:
    """Git's SHA-1 id for the content, so that a folder compares quickly with a revision of most repositories."""
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
