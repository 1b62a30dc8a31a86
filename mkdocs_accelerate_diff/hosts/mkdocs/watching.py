"""Keeping `mkdocs serve` up to date."""

from collections.abc import Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from ...project import Project
from .build import Build


class Watcher:
    """No folder is watched twice, since two watchers would notice one change at two times."""

    def __init__(self, server: LiveReloadServer, already: Iterable[str]) -> None:
        self.server = server
        self.trees = [Path(path).absolute() for path in already]
        self.folders: set[Path] = set()

    def watch(self, project: Project) -> None:
        if not any(project.folder.is_relative_to(tree) for tree in self.trees):
            self.trees.append(project.folder)
            self.server.watch(str(project.folder))
        catalog = project.catalog
        linked = [path for example in catalog.examples.values() for path in project.linked_files(example)]
        # A watch on the file itself would end when the file is deleted, or saved by renaming.
        for folder in {path.parent for path in set(linked).union(*catalog.sources.values())} - self.folders:
            is_ours = any(folder.resolve().is_relative_to(root) for root in project.roots)
            if is_ours and folder.is_dir() and not any(folder.is_relative_to(tree) for tree in self.trees):
                self.folders.add(folder)
                self.server.watch(str(folder), recursive=False)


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
