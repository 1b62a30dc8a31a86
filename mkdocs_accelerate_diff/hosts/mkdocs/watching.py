"""Keeping `mkdocs serve` up to date."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from mkdocs.livereload import LiveReloadServer
from watchdog.events import FileSystemEvent, FileSystemEventHandler

from ...files import is_inside
from ...project import Project
from .build import Build


class _Awaited(FileSystemEventHandler):
    """Single paths in folders that are too busy to watch whole. The server watches the `bell` that they ring."""

    def __init__(self, bell: Path) -> None:
        self.bell = bell
        self.files: frozenset[str] = frozenset()
        self.folders: frozenset[str] = frozenset()

    def on_any_event(self, event: FileSystemEvent) -> None:
        wanted = (self.folders if event.event_type != "modified" else ()) if event.is_directory else self.files
        if event.src_path in wanted or getattr(event, "dest_path", "") in wanted:
            self.bell.write_text(str(time.time_ns()), encoding="ascii")


class Watcher:
    """No folder is watched twice, since two watchers would notice one change at two times."""

    def __init__(self, server: LiveReloadServer, already: Iterable[str], scratch: Path) -> None:
        self.server = server
        self.theirs = [Path(path).absolute() for path in already]
        self.folders: dict[Path, bool] = {}
        """Whether each is watched with its subfolders."""
        self.awaited = _Awaited(scratch / ".changes" / "bell")
        self.awaited_in: set[Path] = set()
        self.awaited.bell.parent.mkdir(exist_ok=True)
        server.watch(str(self.awaited.bell.parent))

    def watch(self, project: Project) -> None:
        wanted = dict(sorted(_folders(project), key=lambda entry: entry[1]))
        # A watch ends with its folder.
        for folder in [
            folder for folder, deep in self.folders.items() if not folder.is_dir() or wanted.get(folder, deep) > deep
        ]:
            self.server.unwatch(str(folder))
            del self.folders[folder]
        missing = (
            []
            if project.is_bundled
            else [
                path
                for path in set().union(*project.catalog.sources.values())
                if path not in project.catalog.texts and not os.path.exists(path)
            ]
        )
        heads = [folder / name for folder in _git_folders(project) for name in ("HEAD", "packed-refs")]
        for folder, deep in sorted(wanted.items()):
            trees = (*self.theirs, *(other for other, is_tree in self.folders.items() if is_tree))
            if folder in self.folders or any(map(folder.is_relative_to, trees)):
                continue
            if os.path.isdir(folder):
                self.folders[folder] = deep
                self.server.watch(str(folder), recursive=deep)
            else:
                missing.append(folder)
        # The server takes no notice of a new folder.
        firsts = [
            next(path for path in (gap, *gap.parents) if os.path.isdir(path.parent))
            for gap in missing
            if not gap.is_relative_to(project.folder)
        ]
        self.awaited.files, self.awaited.folders = frozenset(map(str, heads)), frozenset(map(str, firsts))
        for folder in {path.parent for path in (*heads, *firsts)} - self.awaited_in:
            self.awaited_in.add(folder)
            self.server.observer.schedule(self.awaited, str(folder), recursive=False)


def _git_folders(project: Project) -> set[Path]:
    return set() if project.is_bundled else project.catalog.git_folders


def _folders(project: Project) -> Iterator[tuple[Path, bool]]:
    """Those in which a change may alter the site, each with whether its subfolders count. They need not exist."""
    yield project.own_folder, True
    yield from ((path, True) if path.is_dir() else (path.parent, False) for path in project.checks.own_files())
    if project.is_bundled:
        return
    catalog = project.catalog
    yield from catalog.watched.items()
    for folder in catalog.git_folders:
        yield from ((folder / name, True) for name in ("refs", "reftable") if (folder / name).is_dir())
    linked = [path for example in catalog.examples.values() for path in project.linked_files(example)]
    # A watch on the file itself would end when the file is deleted, or saved by renaming.
    for folder in {path.parent for path in set(linked).union(*catalog.sources.values()) if path not in catalog.watched}:
        if not folder.is_relative_to(project.folder) and is_inside(folder, project.roots):
            yield folder, False


def refresh_pages(build: Build) -> None:
    """Under --dirty, count each page as modified whose examples have changed."""
    is_first_build = not build.usage.fingerprints
    # A link to an example leads to the part of the index that holds it.
    parts = hash(tuple(build.part_of.items()))
    fingerprints = {name: (own, parts) for name, own in build.project.fingerprints().items()}
    outdated = set(build.usage.outdated(fingerprints))
    for file in build.files.documentation_pages():
        content = file.content_bytes.lower() if is_first_build else b""
        if file.src_uri in outdated or b"<accelerate" in content or b"8<--" in content:
            file.is_modified = lambda: True  # type: ignore[method-assign]
