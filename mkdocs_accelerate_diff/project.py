"""A site's examples, read and checked: what every host and the command start from."""

import os
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .checks.static import StaticChecks, Verdict
from .model import Example, Location, Problem, Skipped, refusal
from .options import ExampleOptions, IndexOptions, SiteOptions
from .read.catalog import Catalog
from .read.config import locate_option
from .read.files import is_inside, neighbours
from .read.folder import read_folder
from .read.prose import local_target
from .render.example import error_box, example_box
from .render.index import Paging, index_box, select_features
from .render.nodes import Box
from .suggest import hint

_PACKAGE = Path(__file__).parent
# A wheel holds the gallery inside the package; a checkout, beside it.
GALLERY = _PACKAGE / "gallery" if (_PACKAGE / "gallery").is_dir() else _PACKAGE.parent / "examples"
GALLERY_NOTE = "There is no examples folder, so the bundled Accelerate gallery is used."


class Destination(NamedTuple):
    path: Path | None
    """None if the link must not be followed."""
    suffix: str
    feature: str
    """The example's name, if the file is one."""


class Project:
    """Made anew for each build. What has not changed since the last one comes from caches."""

    def __init__(self, config_file: Path, options: SiteOptions) -> None:
        """`config_file` need not exist: its folder is the project."""
        self.config_file = Path(os.path.abspath(config_file))
        self.root = self.config_file.parent
        self.options = options
        folder = Path(os.path.normpath(self.root / (options.examples_dir or "examples").replace("\\", "/")))
        if options.examples_dir and not os.path.isdir(folder):
            advice = hint(
                options.examples_dir, neighbours(folder, options.examples_dir), "Create it, or unset the option."
            )
            where = locate_option(self.config_file, ("examples_dir",))
            raise refusal(where, f"examples_dir '{options.examples_dir}' is not a folder. {advice}")
        self.is_bundled = not folder.is_dir()
        self.folder = GALLERY if self.is_bundled else folder
        self.roots = (self.folder.resolve(), self.root.resolve())
        self.checks = StaticChecks(options.checks, options.api, self.roots)

    @cached_property
    def catalog(self) -> Catalog:
        return read_folder(self.folder, self.root, self.options.language)

    @cached_property
    def verdicts(self) -> dict[Example, Verdict]:
        return {example: self.checks.verdict(example) for example in self.catalog.examples.values()}

    def example_box(self, written: str, options: ExampleOptions, asked_at: Location) -> tuple[str, Box]:
        """The example's full name, and what a directive shows of it."""
        example = self.catalog.example(self.catalog.name_for(written, asked_at))
        checked_against = self.verdicts[example].checked_against
        return example.name, example_box(example, options, self.options.labels, checked_against, asked_at)

    def index_boxes(self, options: IndexOptions, asked_at: Location, taken: set[str], paging: Paging) -> list[Box]:
        """Examples that cannot be shown get an error box above the index."""
        labels = self.options.labels
        groups = select_features(self.catalog, options, labels, asked_at)
        index = index_box(groups, labels, lambda example: self.verdicts[example].checked_against, taken, paging)
        broken = [] if paging.only else self.catalog.problems
        return [error_box(broken, labels, self.root), index] if broken else [index]

    def destination(self, example: Example, written: str, folder: Path) -> Destination | None:
        """Where a link that was written in `folder` leads; None unless it is relative."""
        target = local_target(written, folder)
        if not target:
            return None
        path, suffix = target
        # The link check has reported a missing file once. A host would, for every page that shows the example.
        is_reported = "link" in self.options.checks and "link" not in example.ignore
        is_lost = not is_inside(path, self.roots) or (is_reported and not os.path.exists(path))
        return Destination(None if is_lost else path, suffix, self.catalog.names_by_path.get(path, ""))

    def problems(self) -> list[Problem]:
        if self.is_bundled:
            # The site's maintainer cannot mend the gallery. An example that fails loses its "checked" mark.
            return self.catalog.problems
        return once_each([*self.catalog.problems, *(p for verdict in self.verdicts.values() for p in verdict.problems)])

    def notes(self) -> list[str]:
        """What a build's log should say, short of a warning."""
        notes = [GALLERY_NOTE] if self.is_bundled else []
        if not self.catalog.paths:
            notes.append(f"The folder {self.folder.name} holds no examples yet.")
        if self.is_bundled and (failing := [e.name for e, verdict in self.verdicts.items() if verdict.problems]):
            notes.append(f"These bundled examples disagree with the installed packages: {', '.join(failing)}.")
        return notes + summarize_skips(skip for verdict in self.verdicts.values() for skip in verdict.skipped)


def once_each(problems: Iterable[Problem]) -> list[Problem]:
    """In file order. A fault in a base is found through every example that builds on it."""
    # Two examples may word one syntax error differently, while one line may have several faults of another kind.
    distinct = {problem[:2] if problem.code == "syntax" else problem: problem for problem in sorted(problems)}
    return list(distinct.values())


def summarize_skips(skipped: Iterable[Skipped]) -> list[str]:
    counts = Counter(skip.reason for skip in skipped)
    return [f"Skipped ({count}): {reason}" for reason, count in counts.items()]
