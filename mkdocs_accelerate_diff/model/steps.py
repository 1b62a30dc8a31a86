"""A step: the files that an example starts from, those that it results in, and the changes between."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from .diffs import Diff, Extent, Saved
from .lines import Line, as_unchanged
from .problems import Location


@dataclass(frozen=True, eq=False)
class File:
    """A file between two steps."""

    made_by: Diff

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return as_unchanged(self.made_by.after)

    @property
    def name(self) -> str:
        return self.made_by.file.name

    @property
    def language(self) -> str:
        return self.made_by.language

    @property
    def extent(self) -> Extent:
        return self.made_by.extent

    @property
    def saved(self) -> Saved:
        return self.made_by.file.saved

    @property
    def doubted_at(self) -> Location | None:
        """The unclear diff that leaves its content unknown, if one does."""
        return None if self.made_by.offers("after") else self.made_by.reading.advice[0].location

    @property
    def patched_as(self) -> str:
        """What the reader's file is called, if not `name`."""
        return "" if self.made_by.file.action == "rename" else self.made_by.file.patched_as


class Change(NamedTuple):
    diff: Diff
    before: File | None
    """None if the diff was applied to no file: it is new, or brings its own starting code."""
    after: File | None
    """None if the diff deletes its file, or leaves it with no lines to show."""


class Store(Protocol):
    """The real folder or revision that a step's files were read from. It also holds those that are never shown."""

    def copy_to(self, folder: Path) -> None: ...


@dataclass(frozen=True, eq=False)
class Step:
    before: tuple[File, ...] = ()
    after: tuple[File, ...] = ()
    """What later steps build on. A loose fragment is among the changes, but not here."""
    changes: tuple[Change, ...] = ()
    store: Store | None = None
    unpatched: frozenset[str] = frozenset()
    """The files that this step or an earlier one changed with no patch. The reader's copies are unknown."""
