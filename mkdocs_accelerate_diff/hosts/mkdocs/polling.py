"""Noticing changed files for `mkdocs serve`. Its own poller takes four times as long, also during a build."""

import os
import stat
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...files import is_inside

_SECONDS_BETWEEN_POLLS = 0.5
_Stamp = tuple[str, int, int, int]


class WatchedPath(NamedTuple):
    path: Path
    """A file or a folder. It need not exist."""
    is_deep: bool
    """Whether subfolders count."""


class Poller(threading.Thread):
    """Polls, as the server does, since native file events do not cross into containers and network drives."""

    def __init__(self, on_change: Callable[[Path], None], theirs: Iterable[Path]) -> None:
        """`theirs` are the paths that the server watches, which are skipped."""
        super().__init__(daemon=True)
        self._on_change = on_change
        self._stopped = threading.Event()
        self._theirs = set(map(str, theirs))
        self._roots: tuple[Path, ...] = ()
        self._seen: dict[WatchedPath, set[_Stamp]] = {}
        self.pause = threading.RLock()
        """Nothing is polled while another thread holds it."""

    def follow(self, targets: Iterable[WatchedPath], roots: tuple[Path, ...]) -> None:
        """Polls these paths from now on. Links to folders are followed within `roots`."""
        with self.pause:
            self._roots = roots
            self._seen = {own: self._seen[own] if own in self._seen else self._snapshot(own) for own in targets}

    def run(self) -> None:
        while not self._stopped.wait(_SECONDS_BETWEEN_POLLS):
            self._poll()

    def stop(self) -> None:
        self._stopped.set()

    def _poll(self) -> None:
        with self.pause:
            before, self._seen = self._seen, {target: self._snapshot(target) for target in self._seen}
            changed = [target for target, stamps in before.items() if stamps != self._seen[target]]
        if changed:
            self._on_change(changed[0].path)

    def _snapshot(self, target: WatchedPath) -> set[_Stamp]:
        try:
            status = target.path.stat()
        except OSError:
            return set()
        if not stat.S_ISDIR(status.st_mode):
            return {_stamp("", status)}
        return {("", 0, 0, 0), *self._files_in(str(target.path), target.is_deep)}

    def _files_in(self, top: str, is_deep: bool) -> Iterator[_Stamp]:
        folders, links = [top], set()
        while folders:
            with suppress(OSError), os.scandir(folders.pop()) as entries:
                for entry in (entry for entry in entries if entry.path not in self._theirs):
                    try:
                        status = entry.stat()
                    except OSError:
                        continue
                    if not stat.S_ISDIR(status.st_mode):
                        yield _stamp(entry.path, status)
                    elif is_deep and not entry.is_symlink():
                        folders.append(entry.path)
                    elif is_deep and status.st_ino not in links and is_inside(Path(entry.path), self._roots):
                        links.add(status.st_ino)
                        folders.append(entry.path)


def _stamp(path: str, status: os.stat_result) -> _Stamp:
    return path, status.st_mtime_ns, status.st_size, status.st_ino
