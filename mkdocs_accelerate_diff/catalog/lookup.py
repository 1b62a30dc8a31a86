"""The examples of a folder, by name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from ..files import Source
from ..formats.draft import FORMATS
from ..model import Example, InputError, Location, Problem, name_key, refusal
from ..suggest import closest, hint
from .gallery import gallery_names, how_to_keep_gallery


class NameIndex:
    """Finds a name however it is written: in any case, with `-` or `_`, with or without folder and suffix."""

    def __init__(self, names: Iterable[str]) -> None:
        self._full = {name_key(name): name for name in names}
        self._bare: dict[str, list[str]] = {}
        for key, name in self._full.items():
            self._bare.setdefault(key.rpartition("/")[2], []).append(name)

    def matches(self, written: str) -> list[str]:
        key = name_key(written)
        stem, dot, suffix = key.rpartition(".")
        for spelling in (key, stem) if dot + suffix in FORMATS else (key,):
            if found := [self._full[spelling]] if spelling in self._full else self._bare.get(spelling):
                return found
        return []

    def spellings(self) -> list[str]:
        return [*self._full.values(), *(names[0].rpartition("/")[2] for names in self._bare.values() if not names[1:])]


@dataclass
class Catalog:
    folder: Path
    paths: dict[str, Path] = field(default_factory=dict)
    """The file of every example, sound or broken, by name."""
    examples: dict[str, Example] = field(default_factory=dict)
    broken: dict[str, tuple[Problem, ...]] = field(default_factory=dict)
    """Why an example cannot be shown. The cause may lie in its base."""
    strays: list[Problem] = field(default_factory=list)
    """Problems that belong to no example."""
    notes: list[str] = field(default_factory=list)
    """What a build's log should say of the folder, short of a warning."""
    sources: dict[str, set[Path]] = field(default_factory=dict)
    """The files that each example is made from, or would be if they existed."""
    stamps: dict[str, set[str]] = field(default_factory=dict)
    """What else each is made from, such as revisions, as text that changes when they do."""
    series: dict[str, list[str]] = field(default_factory=dict)
    """The names of each one's members."""
    watched: dict[Path, bool] = field(default_factory=dict)
    """Folders in which a new file may change an example, and whether one in a subfolder may too."""
    git_folders: set[Path] = field(default_factory=set)
    texts: dict[Path, Source] = field(default_factory=dict)
    """Each file that was read."""
    others: list[Path] = field(default_factory=list)
    """Files that could have been examples, going by their suffix."""

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(self.paths)

    @cached_property
    def names_by_path(self) -> dict[Path, str]:
        """The name of the example in each file. A series' file gives its first member."""
        return {path: name for name, path in reversed(self.paths.items())}

    @cached_property
    def followers(self) -> dict[str, list[Example]]:
        """The examples that build on each one, in reading order."""
        followers: dict[str, list[Example]] = {}
        for example in (example for examples in self.by_category.values() for example in examples):
            if isinstance(example.base, Example):
                followers.setdefault(example.base.name, []).append(example)
        return followers

    @property
    def problems(self) -> list[Problem]:
        return list(dict.fromkeys([*self.strays, *(problem for found in self.broken.values() for problem in found)]))

    def name_for(self, written: str, asked_at: Location) -> str:
        matches = self.names.matches(written)
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise refusal(asked_at, f"'{written}' could be {' or '.join(sorted(matches))}. Write the one you mean.")
        for series in NameIndex(self.series).matches(written):
            advice = f"Name a member, such as '{self.series[series][0]}', or list them all with <accelerate-index>."
            raise refusal(asked_at, f"'{written}' is a series. {advice}")
        if other := next((path for path in self.others if name_key(path.stem) == name_key(written)), None):
            raise refusal(asked_at, f"{other.name} is no example. Give it a ```diff fence, or `##` and a <pre> block.")
        advice = hint(written, self.names.spellings(), "`accelerate-diff list` shows the names.")
        if NameIndex(gallery_names()).matches(written):
            why = f"The bundled gallery has one, but your folder '{self.folder.name}' takes the gallery's place."
            own = closest(written, self.names.spellings())
            advice = f"{why} {how_to_keep_gallery(self.folder)}" + (f" Or did you mean '{own}'?" if own else "")
        raise refusal(asked_at, f"There is no example '{written}'. {advice}")

    def example(self, name: str) -> Example:
        if name in self.broken:
            raise InputError(*self.broken[name])
        return self.examples[name]

    @cached_property
    def by_category(self) -> dict[str, list[Example]]:
        """The examples of each category, in reading order.

        The first example sets its category's place and spelling.
        """

        def position(example: Example) -> tuple[bool, float, str, str, int, list[str], str]:
            return (
                example.order is None,
                example.order or 0,
                example.category.casefold(),
                example.name.rpartition("/")[0] if example.position else "",
                example.position,
                _in_natural_order(example.title),
                example.name,
            )

        groups: dict[str, list[Example]] = {}
        for example in sorted(self.examples.values(), key=position):
            groups.setdefault(name_key(example.category), []).append(example)
        return {examples[0].category: examples for examples in groups.values()}


@lru_cache(maxsize=5000)
def _in_natural_order(title: str) -> list[str]:
    """A key by which "Step 2" goes before "Step 10"."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split("([0-9]+)", title.casefold())]
