"""A site's examples, read and checked: what every host and the command start from."""

import os
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .caching import Memo
from .catalog.folder import read_folder
from .catalog.gallery import GALLERY
from .catalog.lookup import Catalog
from .catalog.showing import ancestor_named, file_named, narrowed, show
from .catalog.withheld import is_example
from .checks.api.checker import TypeChecker
from .checks.links import local_links
from .checks.static import Checks
from .checks.verdict import Verdict
from .config.directive_options import ExampleOptions
from .config.finding import locate_option
from .config.front_matter import runs_script
from .config.site import SiteOptions
from .files import is_inside, neighbours
from .markup.prose import local_target
from .model import Example, Location, PageCode, Showing, refusal
from .sources.privacy import Privacy
from .suggest import hint

if TYPE_CHECKING:
    from .checks.baseline import Baseline

_TOP_MARKS = ("pyproject.toml", ".git")
GALLERY_NOTE = "There is no examples folder, so the bundled Accelerate gallery is used."


class Destination(NamedTuple):
    path: Path | None
    """None if the link must not be followed."""
    suffix: str
    feature: str
    """The example's name, if the file is one."""


class Project:
    """A site's options, its examples and their verdicts. Each build makes one; the memo holds what is unchanged."""

    def __init__(
        self,
        config_file: Path,
        options: SiteOptions,
        memo: Memo | None = None,
        locale: str = "",
        baseline: "Baseline | None" = None,
        checker: TypeChecker | None = None,
    ) -> None:
        """`config_file` need not exist: its folder is the project. `baseline` takes the place of the site's.

        A host that builds again passes the same `memo` and `checker` each time.
        """
        self.config_file = Path(os.path.abspath(config_file))
        self.root = self.config_file.parent
        self.options = options.model_copy(update={"labels": options.labels.in_locale(locale)})
        self.locale = locale
        self.memo = memo or Memo()
        self.memo.next_pass()
        folder = Path(os.path.normpath(self.root / (options.examples_dir or "examples").replace("\\", "/")))
        if options.examples_dir and not os.path.isdir(folder):
            advice = hint(
                options.examples_dir, neighbours(folder, options.examples_dir), "Create it, or unset the option."
            )
            where = locate_option(self.config_file, ("examples_dir",))
            raise refusal(where, f"examples_dir '{options.examples_dir}' is not a folder. {advice}")
        self.own_folder = folder
        self.is_bundled = not folder.is_dir()
        self.folder = GALLERY if self.is_bundled else folder
        self.roots = (self.folder.resolve(), self.root.resolve())
        checker = checker or TypeChecker()
        checker.next_build()
        self.checks = Checks(options, self.config_file, self.roots, self.memo, checker, baseline)

    @cached_property
    def catalog(self) -> Catalog:
        return read_folder(
            self.folder, (*self.roots, *self._code_roots()), self.options.language, self.locale, self.memo
        )

    @cached_property
    def _privacy(self) -> Privacy:
        return Privacy(self.folder, is_example)

    def _code_roots(self) -> list[Path]:
        """For Sphinx, the repository's top: conf.py is in the docs folder, and examples may read scripts outside it."""
        above = [folder for folder in self.root.parents[:3] if folder not in (Path.home(), Path(folder.anchor))]
        tops = (top for top in above if top == self.folder.parent or any((top / mark).exists() for mark in _TOP_MARKS))
        is_top = any((self.root / mark).exists() for mark in _TOP_MARKS)
        return [top.resolve() for top in islice(tops, 1)] if self.config_file.name == "conf.py" and not is_top else []

    @cached_property
    def verdicts(self) -> dict[Example, Verdict]:
        return self.checks.verdicts(self.catalog.examples.values())

    def page_code(self, path: Path, every_block: bool = True, data: bytes | None = None) -> PageCode:
        """The code blocks of a page. If the page is also an example's file, that example's `ignore` applies."""
        # Late, since most builds check no page.
        from .formats.page_code import page_code

        is_ours = not self.is_bundled and path.is_relative_to(self.folder)
        example = self.catalog.examples.get(self.catalog.names_by_path.get(path, "")) if is_ours else None
        return page_code(path, self.options.language, every_block, example.ignore if example else (), self.memo, data)

    def showing(self, written: str, options: ExampleOptions, asked_at: Location) -> Showing:
        """The part of an example that a directive asks for, by the name as it was `written`."""
        example = self.catalog.example(self.catalog.name_for(written, asked_at))
        since = ancestor_named(example, options.since, asked_at) if options.since else None
        showing = self.memo(show, example, since, options.file and file_named(example, options.file, asked_at))
        # The example's own parts are all that it has to say, also of the changes since an earlier step.
        names = options.select or (example.select if since and not options.file else ())
        return self.memo(narrowed, showing, names, asked_at) if names else showing

    def linked_files(self, example: Example) -> list[Path]:
        """The local files that the example's explanation links to."""
        return [path for _, path in self.memo(local_links, example)]

    def destination(self, example: Example, written: str, folder: Path) -> Destination | None:
        """Where a link that was written in `folder` leads; None unless it is relative."""
        if runs_script(written):
            return Destination(None, "", "")
        target = local_target(written, folder)
        if not target:
            return None
        path, suffix = target
        # The link check has reported a missing file once. A host would, for every page that shows the example.
        is_reported = "link" in self.options.checks and "link" not in example.ignore
        is_lost = not is_inside(path, self.roots) or (is_reported and not os.path.exists(path))
        is_lost = is_lost or bool(self._privacy.why_target_withheld(path))
        return Destination(None if is_lost else path, suffix, self.catalog.names_by_path.get(path, ""))
