"""What pages show of a project: the nodes of its examples and indexes."""

import hashlib
import os
from collections.abc import Hashable
from functools import cached_property

from .catalog.features import select_features
from .catalog.showing import show
from .catalog.uses import spellings_of
from .config.directive_options import ExampleOptions, IndexOptions
from .config.labels import Labels
from .model import Example, Location, Showing
from .project import Project
from .render.anchors import anchor_of
from .render.example import Facts, error_box, example_box
from .render.forms import Forms
from .render.index import Paging, index_box, split_into_pages, weight_of
from .render.listing import Listing
from .render.nodes import Box, Code, Uses
from .render.uses import Sighting, sightings_in, uses_of
from .usage import PageUse


class Presenter:
    """Answers the directives of one build with nodes, which a host places in its pages."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._memo = project.memo
        # The last build's own object, if it is equal, spares the memo comparing them for each diff.
        self._labels = self._memo(_same, project.options.labels)
        self._listings: dict[IndexOptions, Listing] = {}
        self._features: dict[Example, tuple[Showing, Facts]] = {}

    def example_box(self, written: str, options: ExampleOptions, asked_at: Location, use: PageUse) -> Box:
        showing = self._with_names(self.project.showing(written, options, asked_at))
        use.examples.add(showing.example.name)
        about = showing, options, self._labels, self._facts(showing.example)
        box, ids = self._memo(_box_with_ids, *about)
        if not use.ids.isdisjoint(ids):
            return example_box(*about, use.ids)
        use.ids.update(ids)
        return box

    def index_boxes(self, options: IndexOptions, asked_at: Location, use: PageUse, paging: Paging) -> list[Box]:
        """Examples that cannot be shown get an error box above the index."""
        labels = self._labels
        use.is_volatile = True
        if options.uses:
            return [Box("div", {"class": "accelerate-index"}, [self.uses(options, asked_at)])]

        index = index_box(self.listing(options, asked_at), self._about, use, paging)
        broken = [] if paging.only else self.project.catalog.problems
        return [error_box(broken, labels, self.project.root), index] if broken else [index]

    def uses(self, options: IndexOptions, asked_at: Location) -> Uses:
        project = self.project
        packages = dict.fromkeys([*project.options.api, *(name for one in project.verdicts for name in one.api)])
        used = {name for sightings in self._sightings.values() for name in sightings}
        spellings = spellings_of(options.uses, packages, used, project.checks.card_of, asked_at)
        examples = self.listing(options.model_copy(update={"uses": ""}), asked_at).examples
        return uses_of(spellings, map(self._sightings.__getitem__, examples), self._labels)

    @cached_property
    def _sightings(self) -> dict[Example, dict[str, Sighting]]:
        names_in = self.project.checks.names_in
        return {example: self._memo(sightings_in, example, names_in(example)) for example in self.project.verdicts}

    def listing(self, options: IndexOptions, asked_at: Location) -> Listing:
        if options not in self._listings:
            groups = select_features(self.project.catalog, options, self._labels.general, asked_at)
            self._listings[options] = Listing(groups, self._labels, self._memo)
        return self._listings[options]

    def feature_anchor(self, name: str) -> str:
        """The example's id in an index of all features."""
        example = self.project.catalog.examples.get(name)
        return self.whole_listing.anchors[example] if example else anchor_of(name)

    @cached_property
    def whole_listing(self) -> Listing:
        """The list of an index of all features."""
        return self.listing(IndexOptions.model_validate({}), Location(self.project.config_file))

    def index_pages(self, listing: Listing) -> list[list[Example]]:
        """The index, divided so that no page of it is too large."""
        showings = (self._about(example)[0] for example in listing.examples)
        weighed = ((showing.example, self._memo(weight_of, showing, self._labels, self._memo)) for showing in showings)
        return split_into_pages(weighed)

    @cached_property
    def defines_abbreviations(self) -> bool:
        """Whether any example may define one, as in `*[API]: ...`, which then applies to its whole page."""
        return any(self._memo(_defines_abbreviations, example) for example in self.project.catalog.examples.values())

    def forms_of(self, code: Code) -> Forms:
        return self._memo(Forms, code, self._labels)

    def _with_names(self, showing: Showing) -> Showing:
        names = self.project.verdicts[showing.example].names
        return showing._replace(names=names) if names and self.project.options.api_cards else showing

    def _about(self, example: Example) -> tuple[Showing, Facts]:
        """What an index shows of the example."""
        if example not in self._features:
            self._features[example] = self._with_names(self._memo(show, example, None, "")), self._facts(example)
        return self._features[example]

    def _facts(self, example: Example) -> Facts:
        followers = tuple(self.project.catalog.followers.get(example.name, ()))
        return Facts(self.project.verdicts[example].checked_against, followers)

    def fingerprints(self) -> dict[str, Hashable]:
        """For each example, a value that differs between builds whenever what a page shows of it does."""
        catalog = self.project.catalog
        digests = {path: hashlib.sha256(repr(source).encode()).digest() for path, source in catalog.texts.items()}
        return {
            name: (
                frozenset((path, digests.get(path)) for path in catalog.sources[name]),
                frozenset(catalog.stamps.get(name, ())),
                tuple(os.path.isfile(path) and os.path.getmtime(path) for path in self.project.linked_files(example)),
                tuple((follower.name, follower.title) for follower in catalog.followers.get(name, ())),
                self.project.verdicts[example],
            )
            for name, example in catalog.examples.items()
        }


def _box_with_ids(showing: Showing, options: ExampleOptions, labels: Labels, facts: Facts) -> tuple[Box, set[str]]:
    """The example's box and the ids in it, as on a page where none of those ids is taken yet."""
    ids: set[str] = set()
    return example_box(showing, options, labels, facts, ids), ids


def _defines_abbreviations(example: Example) -> bool:
    notes = (note.text for diff in example.diffs for note in diff.notes)
    return any("*[" in prose.markdown for prose in (*example.prose, *notes))


def _same(labels: Labels) -> Labels:
    return labels
