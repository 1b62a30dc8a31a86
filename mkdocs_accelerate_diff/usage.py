"""Which pages show which examples, and so which pages a change to a source file outdates."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field


@dataclass
class PageUse:
    """What the directives of one page show."""

    title: str = ""
    examples: set[str] = field(default_factory=set)
    features: dict[str, str] = field(default_factory=dict)
    """The examples in its indexes, with their ids."""
    ids: set[str] = field(default_factory=set)
    is_volatile: bool = False
    """Whether any change may alter it, as it may an index or an error box."""


@dataclass
class Usage:
    """What every page shows, and each example's last fingerprint. A host keeps it from one build to the next."""

    pages: dict[str, PageUse] = field(default_factory=dict)
    fingerprints: Mapping[str, Hashable] = field(default_factory=dict)

    def pages_showing(self, name: str) -> list[str]:
        return sorted([page for page, use in self.pages.items() if name in use.examples])

    def outdated(self, fingerprints: Mapping[str, Hashable]) -> list[str]:
        """Stores the examples' new fingerprints, and returns the pages to rebuild.

        Adding or removing an example outdates all pages, since it may change which one a short name means.
        """
        old, self.fingerprints = self.fingerprints, fingerprints
        return [
            page
            for page, use in self.pages.items()
            if use.is_volatile
            or old.keys() != fingerprints.keys()
            or any(old.get(name) != fingerprints.get(name) for name in use.examples)
        ]
