"""Keeping `mkdocs serve` up to date."""

from collections.abc import Collection, Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import Files

from ...checks.links import local_links
from ...project import Project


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
        linked = [path for example in catalog.examples.values() for _, path in local_links(example)]
        # A watch on the file itself would end when the file is deleted, or saved by renaming.
        for folder in {path.parent for path in set(linked).union(*catalog.sources.values())} - self.folders:
            is_ours = any(folder.resolve().is_relative_to(root) for root in project.roots)
            if is_ours and folder.is_dir() and not any(folder.is_relative_to(tree) for tree in self.trees):
                self.folders.add(folder)
                self.server.watch(str(folder), recursive=False)


def refresh_pages(files: Files, known: Collection[str]) -> None:
    """Under --dirty, count each page that may show an example as modified. `known` did so in the last build."""
    for file in files.documentation_pages():
        content = b"" if file.src_uri in known else file.content_bytes.lower()
        if file.src_uri in known or b"<accelerate" in content or b"8<--" in content:
            file.is_modified = lambda: True  # type: ignore[method-assign]
