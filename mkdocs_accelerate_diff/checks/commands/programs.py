"""What the commands of one build can start, each read once."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ...caching import Memo
from ...model import Location
from ..api.packages import installed_folders
from .distributions import Distribution, distributions_of, in_source
from .reading import Accepted, ProgramEntry, accepted_by
from .scripts import ProjectFiles
from .tracing.sources import Files, Sources


class Programs:
    def __init__(self, top: Path, packages: Mapping[str, Sequence[Path]], memo: Memo) -> None:
        """`packages` has the files or folders of each one in `api`."""
        self.top, self.packages, self.files = top, packages, Files(memo)
        self.compared: dict[tuple[Location, int], str] = {}
        """The name of the program of each command that was compared with a parser, by the command's place."""
        self._accepted: dict[tuple[ProgramEntry, tuple[Path, ...]], Accepted | None] = {}

    @cached_property
    def tree(self) -> ProjectFiles:
        return ProjectFiles(self.top, {self.top.name, in_source(self.top, Files(self.files.memo)).name} - {""})

    @cached_property
    def distributions(self) -> list[Distribution]:
        installed = installed_folders()
        return [
            one for name, roots in self.packages.items() for one in distributions_of(name, roots, self.files, installed)
        ]

    @cached_property
    def console_scripts(self) -> dict[str, str]:
        """The entry point of each console script of the `api` packages."""
        points = {name: point for one in reversed(self.distributions) for name, point in one.scripts.items()}
        return {
            name: point for name, point in points.items() if point.replace(":", ".").partition(".")[0] in self.packages
        }

    def sources(self, first: Sequence[Path] = (), written: Mapping[Path, str] | None = None) -> Sources:
        return Sources(self.files, [*first, self.top, self.top / "src"], self.packages, written or {})

    def accepted_by(self, start: ProgramEntry, sources: Sources) -> Accepted | None:
        if start.path in sources.written:
            return accepted_by(start, sources)
        key = start, tuple(sources.folders)
        if key not in self._accepted:
            self._accepted[key] = accepted_by(start, sources)
        return self._accepted[key]

    def watched(self) -> set[Path]:
        """The files, there or not, on which the findings depend."""
        return {*(path for path, text in self.files.texts.items() if text), *self.tree.looked_at}
