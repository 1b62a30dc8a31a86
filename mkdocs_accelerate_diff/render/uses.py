"""The examples that use a name of an API, as a short list for its entry in a reference."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..config.labels import Labels
from ..model import ApiName, Example, Kind
from .cards import by_line
from .nodes import Use, Uses

_MOST_OPEN = 6


class Sighting(NamedTuple):
    """A line that uses a name. Sightings sort with the best line to show first."""

    is_old: bool
    is_import: bool
    is_member: bool
    position: int
    use: Use


def sightings_in(example: Example, names: Sequence[ApiName]) -> dict[str, Sighting]:
    """The example's best line for each dotted name. Using a member counts as using its class and its module."""
    best: dict[str, Sighting] = {}
    on_line = by_line(names)
    lines = (line for diff in example.diffs for line in diff.after if not line.hidden) if names else ()
    for position, line in enumerate(lines):
        text, is_new = line.text, line.kind is Kind.ADDED
        is_import = text.lstrip().startswith(("import ", "from "))
        for name in on_line.get(line.origin, ()):
            start, end = name.start, name.end
            rest = text[end:].rstrip() + " …" * (text.count("(") > text.count(")"))
            use = Use(
                example.name, example.title, example.summary, (text[:start].lstrip(), text[start:end], rest), is_new
            )
            for dotted in name.card.names:
                for owner in accumulate(dotted.split("."), "{}.{}".format):
                    sighting = Sighting(not is_new, is_import, owner != dotted, position, use)
                    best[owner] = min(sighting, best.get(owner, sighting))
    return best


def uses_of(spellings: Sequence[str], sightings: Iterable[Mapping[str, Sighting]], labels: Labels) -> Uses:
    """The examples that use a name. Those that add it come first, and those that only start with it are folded."""
    found = [min(own) for by_name in sightings if (own := [by_name[name] for name in spellings if name in by_name])]
    found.sort(key=lambda sighting: sighting[:3])
    uses = tuple(sighting.use for sighting in found)
    count = min(sum(use.is_new for use in uses) or len(uses), _MOST_OPEN)
    heading = (labels.uses if uses else labels.no_uses).replace("{name}", spellings[0].rpartition(".")[2])
    return Uses(heading, uses[:count], uses[count:])
