"""Reading a repository through the `git` program. Only its objects are read, so no hook, filter or driver runs."""

from __future__ import annotations

import os
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

FULL_HISTORY = "Fetch the whole history: `git fetch --unshallow --tags`, or `fetch-depth: 0` in actions/checkout."
# A hook that calls us sets these for its own repository.
_FOREIGN = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# A partial clone would otherwise fetch what it lacks.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}


class GitError(Exception):
    """Git could not give what was asked for. The text is a message for the user."""


class Object(NamedTuple):
    id: str
    kind: str
    size: int


class Commit(NamedTuple):
    id: str
    tree: str
    parent: str
    """The id of the first parent. Empty for a root commit."""
    message: str


def _start(folder: Path, *args: str, stderr: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    env = {key: value for key, value in os.environ.items() if key not in _FOREIGN} | _OFFLINE
    command = ["git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", *args]
    try:
        return subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr
        )
    except OSError:
        raise GitError("The git program is not installed, or not on PATH. Install it to read revisions.") from None


def run_git(folder: Path, *args: str) -> bytes:
    with _start(folder, *args, stderr=subprocess.PIPE) as process:
        output, complaint = process.communicate()
    if b"not a git repository" in complaint:
        raise GitError(f"The folder {folder.name} is in no git repository. Build from a clone, or name one in `repo`.")
    if process.returncode:
        raise GitError(f"git refuses to read the repository: {' '.join(complaint.decode(errors='replace').split())}")
    return output


@dataclass(frozen=True)
class Repository:
    """Reads a repository's objects through two long-lived git processes. Close it to end them."""

    root: Path
    is_shallow: bool
    folders: tuple[Path, ...]
    """Where git keeps this checkout's HEAD, and where it keeps the references."""
    _readers: dict[str, subprocess.Popen[bytes]] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def holding(cls, folder: Path) -> Repository:
        asked = ("--is-shallow-repository", "--git-dir", "--git-common-dir", "--show-cdup")
        shallow, own, common, *up = os.fsdecode(run_git(folder, "rev-parse", *asked)).splitlines()
        root, *folders = ((folder / path).resolve() for path in ("".join(up), own, common))
        return cls(root, shallow == "true", tuple(folders))

    def close(self) -> None:
        while self._readers:
            with suppress(OSError):
                self._readers.popitem()[1].communicate()

    def _ask(self, mode: str, name: str) -> tuple[Object, bytes] | None:
        """Looks up an object with `git cat-file`, and with `--batch` also reads it. None if there is no such object.

        The name goes in on standard input, so it is never taken for an option.
        """
        if not name.isprintable():
            return None
        reader = self._readers.get(mode) or self._readers.setdefault(mode, _start(self.root, "cat-file", mode))
        assert reader.stdin and reader.stdout
        with suppress(OSError):
            reader.stdin.write(os.fsencode(name) + b"\n")
            reader.stdin.flush()
        answer = reader.stdout.readline().decode(errors="replace").split()
        if not answer:
            # git gives up on some names, such as a path above the repository.
            self.close()
        if len(answer) != 3 or not answer[2].isdigit():
            return None
        found = Object(answer[0], answer[1], int(answer[2]))
        return found, reader.stdout.read(found.size + 1)[:-1] if mode == "--batch" else b""

    def find(self, name: str) -> Object | None:
        answer = self._ask("--batch-check", name)
        return answer and answer[0]

    def read(self, object_id: str) -> bytes:
        if not (answer := self._ask("--batch", object_id)):
            raise self.incomplete()
        return answer[1]

    def incomplete(self) -> GitError:
        if self.is_shallow:
            return GitError(f"This clone is shallow, and lacks an earlier commit. {FULL_HISTORY}")
        return GitError("This clone lacks a file's content, and a build fetches nothing. Clone it without `--filter`.")

    def names(self) -> list[str]:
        """The names of its tags and branches."""
        return os.fsdecode(run_git(self.root, "for-each-ref", "--format=%(refname:short)")).split()

    def commit(self, commit_id: str) -> Commit:
        head, _, message = self.read(commit_id).partition(b"\n\n")
        fields = dict(line.decode(errors="replace").partition(" ")[::2] for line in reversed(head.split(b"\n")))
        try:
            text = message.decode(fields.get("encoding", "utf-8"), errors="replace")
        except LookupError:
            text = message.decode(errors="replace")
        return Commit(commit_id, fields["tree"], fields.get("parent", ""), text)

    def history(self, since: str, until: str, most: int) -> list[str]:
        """The ids of the last `most` commits along first parents, oldest first. `since` and `until` are ids too."""
        ends = [until, f"^{since}"] if since else [until]
        return (
            run_git(self.root, "rev-list", "--first-parent", f"--max-count={most}", *ends, "--").decode().split()[::-1]
        )
