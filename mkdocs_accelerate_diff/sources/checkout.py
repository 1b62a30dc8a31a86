"""A checked-out file as git would commit it, so that a site is the same on whatever machine it is built."""

from __future__ import annotations

import os
import stat
from functools import cached_property
from pathlib import Path, PurePosixPath

from .git import GitError, run_git
from .git_config import git_folder_of, ignore_settings, is_repository

_OFF = ("false", "no", "off", "0")
_OF_EVERY_REPOSITORY = "core.repositoryformatversion"


class Checkouts:
    """Finds and caches the `Checkout` that holds each folder, so that git is asked each question only once."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, Checkout] = {}

    def holding(self, folder: Path) -> Checkout:
        if folder not in self._by_folder:
            is_root = is_repository(folder)
            is_last = is_root or folder == folder.parent
            self._by_folder[folder] = Checkout(folder if is_root else None) if is_last else self.holding(folder.parent)
        return self._by_folder[folder]


class Checkout:
    """What git knows of a working tree's files. With no `root`, or if git cannot answer, they are taken as they are."""

    def __init__(self, root: Path | None) -> None:
        self.root = root
        self._ends: dict[Path, dict[str, list[str]]] = {}

    def _records(self, folder: Path | None, *args: str) -> list[str]:
        """The NUL-separated output of a git command. Empty if there is no repository, or git fails."""
        try:
            return os.fsdecode(run_git(folder, *args)).split("\0")[:-1] if self.root and folder else []
        except GitError:
            return []

    @cached_property
    def git_folder(self) -> Path | None:
        return self.root and git_folder_of(self.root)

    @cached_property
    def _config(self) -> dict[str, str]:
        """The `core.*` settings. If git will not read the repository, only those on ignoring, from their files."""
        records = self._records(self.root, "config", "-z", "--get-regexp", r"^core\.")
        config = dict(record.partition("\n")[::2] for record in records)
        return config if _OF_EVERY_REPOSITORY in config else ignore_settings(self.git_folder)

    @property
    def is_unreadable(self) -> bool:
        """Whether there is a repository, but git is missing or refuses it."""
        return bool(self.root) and _OF_EVERY_REPOSITORY not in self._config

    @property
    def excludes_file(self) -> str:
        return self._config.get("core.excludesfile", "")

    @property
    def ignores_case(self) -> bool:
        return self._config.get("core.ignorecase", "false").lower() not in _OFF

    @cached_property
    def _index(self) -> dict[str, str]:
        """Each tracked file's mode and id, by its path from the root."""
        records = (record.partition("\t") for record in self._records(self.root, "ls-files", "-z", "--stage"))
        return {name: facts for facts, _, name in records}

    @cached_property
    def _tracked_folders(self) -> set[str]:
        folders = {name.rpartition("/")[0] for name in self._index}
        return folders | {above.as_posix() for folder in folders for above in PurePosixPath(folder).parents}

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix() if self.root and path.is_relative_to(self.root) else ""

    def _staged(self, path: Path) -> list[str]:
        return self._index.get(self._name_of(path), "").split() or ["", ""]

    def tracks(self, path: Path) -> bool:
        """Whether git tracks the file, or any file in the folder."""
        name = self._name_of(path)
        return name in self._index or (os.path.isdir(path) and name in self._tracked_folders)

    def is_executable(self, path: Path) -> bool:
        """Whether the file is executable. Git's index is asked where the file system keeps no such bit."""
        if self._config.get("core.filemode", "").lower() in _OFF:
            return self._staged(path)[0] == "100755"
        return bool(path.stat().st_mode & stat.S_IXUSR)

    def submodule_id(self, path: Path) -> str:
        mode, commit, *_ = self._staged(path)
        return commit if mode == "160000" else ""

    def _facts_of_ends(self, path: Path) -> list[str]:
        """What `git ls-files --eol` says of the file, such as `i/lf`, `w/crlf`, `attr/text` and `eol=crlf`."""
        if path.parent not in self._ends:
            records = self._records(path.parent, "ls-files", "-z", "--eol", "--cached", "--others", "--", ":(glob)*")
            pairs = (record.partition("\t") for record in records)
            self._ends[path.parent] = {name: facts.split() for facts, _, name in pairs}
        return self._ends[path.parent].get(path.name, [])

    def commits_lf(self, path: Path) -> bool:
        """Whether git turns the file's CRLF into LF."""
        facts = self._facts_of_ends(path)
        if "attr/text" in facts:
            return True
        converts_all = "attr/" in facts and self._config.get("core.autocrlf", "false").lower() not in _OFF
        is_spared = not {"i/crlf", "i/mixed", "w/-text"}.isdisjoint(facts)
        return (converts_all or "attr/text=auto" in facts) and not is_spared

    def has_local_ends(self, path: Path) -> bool:
        """Whether the file has CRLF only in this checkout. With `eol=crlf`, every checkout has it."""
        return self.commits_lf(path) and "eol=crlf" not in self._facts_of_ends(path)
