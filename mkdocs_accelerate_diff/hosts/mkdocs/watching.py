"""Keeping `mkdocs serve` up to date."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from ...files import is_inside
from ...project import Project
from .internals import rebuild_trigger
from .polling import Poller, WatchedPath


class Watcher:
    """Watches the files that examples depend on, less those that the server watches: one change would build twice."""

    def __init__(self, server: LiveReloadServer, already: Iterable[str], scratch: Path) -> None:
        self.theirs = [Path(path).absolute() for path in already]
        self.wanted: set[tuple[Path, bool]] = set()
        (scratch / "examples").mkdir(exist_ok=True)
        self.poller = Poller(rebuild_trigger(server, scratch / "examples"), self.theirs)
        self.poller.start()

    def watch(self, project: Project) -> None:
        # Earlier paths stay watched, since an example that is broken for now names none of its files.
        self.wanted.update(_targets(project))
        trees, targets = set(self.theirs), []
        for path, is_deep in sorted(self.wanted, key=lambda target: (target[0], not target[1])):
            if trees.isdisjoint((path, *path.parents)):
                targets.append(WatchedPath(path, is_deep))
                trees.update([path] * is_deep)
        self.poller.follow(targets, project.roots)


def _targets(project: Project) -> Iterator[tuple[Path, bool]]:
    """The paths at which a change may alter the site, each with whether its subfolders count."""
    yield project.own_folder, True
    yield from ((path, True) for path in project.checks.own_files())
    if project.is_bundled:
        return
    catalog = project.catalog
    yield from catalog.watched.items()
    for folder in catalog.git_folders:
        yield from ((folder / name, True) for name in ("HEAD", "packed-refs", "refs", "reftable"))
    linked = {path for example in catalog.examples.values() for path in project.linked_files(example)}
    own_folder = f"{project.folder}{os.sep}"
    for path in linked.union(*catalog.sources.values()).difference(catalog.watched):
        # Those in the examples folder are many, and are covered above.
        if not str(path).startswith(own_folder) and is_inside(path, project.roots):
            yield path.parent, False
            if not os.path.isfile(path) and path not in linked:
                yield path, True
