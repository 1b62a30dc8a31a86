"""A site's examples, read and checked: what every host and the command start from."""

import hashlib
import os
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .caching import Memo
from .catalog.features import select_features
from .catalog.folder import read_folder
from .catalog.lookup import Catalog
from .catalog.showing import ancestor_named, file_named, narrowed, show
from .catalog.uses import spellings_of
from .catalog.withheld import is_example
from .checks.api.checker import TypeChecker
from .checks.baseline import Baseline
from .checks.links import local_links
from .checks.static import Checks, Verdict
from .config.directive_options import ExampleOptions, IndexOptions
from .config.finding import listed_blocks, locate_option
from .config.front_matter import runs_script
from .config.labels import Labels
from .config.site import SiteOptions
from .files import is_inside, neighbours
from .formats.page_code import page_code
from .markup.pages import BLOCK_SUFFIXES, PAGE_SUFFIXES, distinct_files
from .markup.prose import local_target
from .model import Example, InputError, Location, PageCode, Problem, Showing, Skipped, refusal
from .render.diff import diff_html
from .render.example import Facts, error_box, example_box
from .render.index import Paging, index_box, split_into_pages
from .render.listing import Listing
from .render.nodes import Box, Code, Uses
from .render.uses import Sighting, sightings_in, uses_of
from .sources.privacy import Privacy
from .suggest import hint
from .usage import PageUse

_PACKAGE = Path(__file__).parent
# A wheel holds the gallery inside the package; a checkout, beside it.
GALLERY = _PACKAGE / "gallery" if (_PACKAGE / "gallery").is_dir() else _PACKAGE.parent / "examples"
_TOP_MARKS = ("pyproject.toml", ".git")
GALLERY_NOTE = "There is no examples folder, so the bundled Accelerate gallery is used."


class Destination(NamedTuple):
    path: Path | None
    """None if the link must not be followed."""
    suffix: str
    feature: str
    """The example's name, if the file is one."""


class Findings(NamedTuple):
    problems: list[Problem]
    notes: list[Problem | str]
    """With the advice."""


class Project:
    """Made anew for each build. What has not changed since the last one comes from the memo."""

    def __init__(
        self,
        config_file: Path,
        options: SiteOptions,
        memo: Memo | None = None,
        locale: str = "",
        baseline: Baseline | None = None,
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
        # The last build's own object, if it is equal, spares the memo comparing them for each diff.
        self._labels = self.memo(_same, self.options.labels)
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
        self._listings: dict[IndexOptions, Listing] = {}

    @cached_property
    def catalog(self) -> Catalog:
        return read_folder(
            self.folder, (*self.roots, *self._code_roots()), self.options.language, self.locale, self.memo
        )

    @cached_property
    def _privacy(self) -> Privacy:
        return Privacy(self.folder, is_example)

    def _code_roots(self) -> list[Path]:
        """A conf.py stands in the docs folder, while the scripts that examples are made from stand beside that."""
        above = [folder for folder in self.root.parents[:3] if folder not in (Path.home(), Path(folder.anchor))]
        tops = (top for top in above if top == self.folder.parent or any((top / mark).exists() for mark in _TOP_MARKS))
        is_top = any((self.root / mark).exists() for mark in _TOP_MARKS)
        return [top.resolve() for top in islice(tops, 1)] if self.config_file.name == "conf.py" and not is_top else []

    @cached_property
    def verdicts(self) -> dict[Example, Verdict]:
        return self.checks.verdicts(self.catalog.examples.values())

    def page_code(self, path: Path, every_block: bool = True, data: bytes | None = None) -> PageCode:
        """An example's file keeps its `ignore` when it is read as a page."""
        is_ours = not self.is_bundled and path.is_relative_to(self.folder)
        example = self.catalog.examples.get(self.catalog.names_by_path.get(path, "")) if is_ours else None
        return page_code(path, self.options.language, every_block, example.ignore if example else (), self.memo, data)

    def check_pages(self, paths: Iterable[Path]) -> Findings:
        """What a build says after the examples: of its options, the prelude, its pages' blocks and the baseline."""
        checks = self.checks
        pages = [path for path in paths if path.suffix.lower() in PAGE_SUFFIXES] if self.options.blocks is True else []
        try:
            pages = distinct_files(listed_blocks(self.options, self.config_file), BLOCK_SUFFIXES) or pages
        except InputError as error:
            return Findings(list(error.problems), [])
        verdicts = [checks.prelude_verdict(), *checks.page_verdicts(list(map(self.page_code, pages)))]
        notes = checks.notes() + checks.commands.notes()
        notes += summarize_skips(skip for verdict in verdicts for skip in verdict.skipped)
        if checks.baseline:
            checked = {*pages, *(path for example in self.verdicts for path in self.catalog.sources[example.name])}
            notes += checks.baseline.notes(checked, checks.looked_for)
        advice = once_each(entry for verdict in verdicts for entry in verdict.advice)
        problems = [*checks.option_problems(self.config_file), *(p for verdict in verdicts for p in verdict.problems)]
        return Findings(once_each(problems), [*notes, *advice])

    def showing(self, written: str, options: ExampleOptions, asked_at: Location) -> Showing:
        example = self.catalog.example(self.catalog.name_for(written, asked_at))
        since = ancestor_named(example, options.since, asked_at) if options.since else None
        showing = self.memo(show, example, since, options.file and file_named(example, options.file, asked_at))
        # The example's own parts are all that it has to say, also of the changes since an earlier step.
        names = options.select or (example.select if since and not options.file else ())
        return self.memo(narrowed, showing, names, asked_at) if names else showing

    def example_box(self, written: str, options: ExampleOptions, asked_at: Location, use: PageUse) -> Box:
        showing = self._with_names(self.showing(written, options, asked_at))
        use.examples.add(showing.example.name)
        about = showing, options, self._labels, self._facts(showing.example)
        box, ids = self.memo(_box_with_ids, *about)
        if not use.ids.isdisjoint(ids):
            return example_box(*about, use.ids)
        use.ids.update(ids)
        return box

    def index_boxes(self, options: IndexOptions, asked_at: Location, use: PageUse, paging: Paging) -> list[Box]:
        """Examples that cannot be shown get an error box above the index."""
        labels = self.options.labels
        use.is_volatile = True
        if options.uses:
            return [Box("div", {"class": "accelerate-index"}, [self.uses(options, asked_at)])]

        def about(example: Example) -> tuple[Showing, Facts]:
            return self._with_names(self.memo(show, example, None, "")), self._facts(example)

        index = index_box(self.listing(options, asked_at), about, use, paging)
        broken = [] if paging.only else self.catalog.problems
        return [error_box(broken, labels, self.root), index] if broken else [index]

    def uses(self, options: IndexOptions, asked_at: Location) -> Uses:
        packages = dict.fromkeys([*self.options.api, *(name for example in self.verdicts for name in example.api)])
        used = {name for sightings in self._sightings.values() for name in sightings}
        spellings = spellings_of(options.uses, packages, used, self.checks.card_of, asked_at)
        examples = self.listing(options.model_copy(update={"uses": ""}), asked_at).examples
        return uses_of(spellings, map(self._sightings.__getitem__, examples), self.options.labels)

    @cached_property
    def _sightings(self) -> dict[Example, dict[str, Sighting]]:
        return {example: self.memo(sightings_in, example, self.checks.names_in(example)) for example in self.verdicts}

    def listing(self, options: IndexOptions, asked_at: Location) -> Listing:
        if options not in self._listings:
            groups = select_features(self.catalog, options, self.options.labels.general, asked_at)
            self._listings[options] = Listing(groups, self.options.labels, self.memo)
        return self._listings[options]

    def index_pages(self, listing: Listing) -> list[list[Example]]:
        """The index, divided so that no page of it is too large."""
        showings = (self._with_names(self.memo(show, example, None, "")) for example in listing.examples)
        return split_into_pages(showings, self.options.labels, self.html_of)

    def html_of(self, code: Code) -> str:
        return self.memo(diff_html, code, self._labels)

    def _with_names(self, showing: Showing) -> Showing:
        return showing._replace(names=self.verdicts[showing.example].names) if self.options.api_cards else showing

    def _facts(self, example: Example) -> Facts:
        return Facts(self.verdicts[example].checked_against, tuple(self.catalog.followers.get(example.name, ())))

    def linked_files(self, example: Example) -> list[Path]:
        return [path for _, path in self.memo(local_links, example)]

    def fingerprints(self) -> dict[str, Hashable]:
        """For each example, a value that differs between builds whenever what a page shows of it does."""
        catalog = self.catalog
        digests = {path: hashlib.sha256(repr(source).encode()).digest() for path, source in catalog.texts.items()}
        return {
            name: (
                frozenset((path, digests.get(path)) for path in catalog.sources[name]),
                frozenset(catalog.stamps.get(name, ())),
                tuple(os.path.isfile(path) and os.path.getmtime(path) for path in self.linked_files(example)),
                tuple((follower.name, follower.title) for follower in catalog.followers.get(name, ())),
                self.verdicts[example],
            )
            for name, example in catalog.examples.items()
        }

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

    def problems(self) -> list[Problem]:
        if self.is_bundled:
            # The site's maintainer cannot mend the gallery. An example that fails loses its "checked" mark.
            return self.catalog.problems
        return once_each([*self.catalog.problems, *(p for example in self.verdicts for p in self._faults_of(example))])

    def _faults_of(self, example: Example) -> list[Problem]:
        """Without those of the site's options, which `check_pages` gives once."""
        of_options = self.checks.option_problems(self.config_file)
        return [problem for problem in self.verdicts[example].problems if problem not in of_options]

    def advice(self) -> list[Problem]:
        return [] if self.is_bundled else once_each(p for verdict in self.verdicts.values() for p in verdict.advice)

    def notes(self) -> list[str]:
        """What a build's log should say, short of a warning."""
        notes = [GALLERY_NOTE] * self.is_bundled + self.catalog.notes
        if not self.catalog.paths:
            notes.append(f"The folder {self.folder.name} holds no examples yet.")
        if self.is_bundled and (failing := [example.name for example in self.verdicts if self._faults_of(example)]):
            notes.append(f"These bundled examples disagree with the installed packages: {', '.join(failing)}.")
        return notes + summarize_skips(skip for verdict in self.verdicts.values() for skip in verdict.skipped)


def _box_with_ids(showing: Showing, options: ExampleOptions, labels: Labels, facts: Facts) -> tuple[Box, set[str]]:
    """For a page that has taken none of them."""
    ids: set[str] = set()
    return example_box(showing, options, labels, facts, ids), ids


def _same(labels: Labels) -> Labels:
    return labels


def once_each(problems: Iterable[Problem]) -> list[Problem]:
    """In file order. A fault in a base is found through every example that builds on it."""
    in_order = sorted(problems, key=lambda problem: problem[:3])
    # Two examples may word one syntax error differently, while one line may have several faults of another kind.
    distinct = {problem[:2] if problem.code == "syntax" else problem: problem for problem in in_order}
    return list(distinct.values())


def summarize_skips(skipped: Iterable[Skipped]) -> list[str]:
    counts = Counter(skip.reason for skip in skipped)
    return [f"Skipped ({count}): {reason}" for reason, count in counts.items()]
