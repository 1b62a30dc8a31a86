"""The change to one file, or to a piece of one."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from .doubts import Doubt, Side, Typed
from .lines import Kind, Line, after_side, before_side
from .notes import Note
from .problems import Location, Problem

Extent = Literal["fragment", "hunks", "presumed", "whole"]
"""How much of its file some code is. Typed lines that are all new are presumed to be all of it: they get numbers
and a patch, but are checked as leniently as the fragment that they may be."""
Action = Literal["edit", "create", "delete", "rename"]
LanguageSource = Literal["author", "guess", "default"]
"""A guess is made only where the code looks like something other than the site's default language."""


class Saved(NamedTuple):
    """What a file is besides its lines. A patch must match it."""

    final_newline: bool = True
    bom: bool = False
    crlf: bool = False
    """Whether that is its usual line end. Each line holds its own."""
    executable: bool = False


class Patch(NamedTuple):
    """One file's part of what `git apply` is given. A name is empty where the file does not exist."""

    old_name: str
    new_name: str
    text: str


class FileChange(NamedTuple):
    """Which file a diff changes, and what becomes of it apart from its lines."""

    name: str = ""
    """The file's path in the reader's project, if it is known."""
    action: Action = "edit"
    renamed_from: str = ""
    copied_from: str = ""
    """The file that git found a new one to resemble, and shows it against."""
    patched_as: str = ""
    """What the reader's starting file is called, where `name` is only that of one of the author's versions."""
    is_opaque: bool = False
    """Whether the file has no lines to show: it is binary, generated, a link or the like."""
    saved: Saved = Saved()
    """How the resulting file is saved."""
    saved_before: Saved = Saved()

    @property
    def old_name(self) -> str:
        return self.renamed_from or self.name


class Interpretation(NamedTuple):
    """How a diff's lines were arrived at from what its author wrote, and what is unsure about them."""

    typed: Typed | None = None
    """The text as typed. A base may yet change how it is read."""
    based: bool = False
    """Whether the unchanged lines come from a base."""
    doubt: Doubt = Doubt()
    advice: tuple[Problem, ...] = ()


class Selection(NamedTuple):
    """What `select` has left out of a diff's lines."""

    headers: frozenset[Location] = frozenset()
    """The `def` and `class` lines of changed methods. No fold hides them, or a change would seem to be another's."""
    other_files: tuple[Diff, ...] = ()
    """The diffs of the step's unshown files, which its patch holds too."""


# Compared by identity, as are steps and examples. The catalog gives the same object for the same content,
# so later stages can cache on it without hashing its lines.
@dataclass(frozen=True, eq=False)
class Diff:
    lines: tuple[Line, ...]
    """Empty for a file that is only named, such as a renamed or binary one."""
    location: Location
    language: str
    """A Pygments alias."""
    language_from: LanguageSource = "author"
    title: str = ""
    extent: Extent = "fragment"
    start: tuple[int, int] | None = None
    """The old and new numbers of the first line, where they are known."""
    file: FileChange = field(default_factory=FileChange)
    reading: Interpretation = field(default_factory=Interpretation)
    patch: Patch | None = None
    notes: tuple[Note, ...] = ()
    """In the order of their lines."""
    selected_from: Diff | None = None
    """The diff of the whole files, where this one shows a part of them."""
    selection: Selection | None = None

    @property
    def before(self) -> list[Line]:
        return before_side(self.lines)

    @property
    def after(self) -> list[Line]:
        return after_side(self.lines)

    @property
    def states_language(self) -> bool:
        return self.language_from == "author"

    @property
    def is_whole(self) -> bool:
        return self.extent in ("presumed", "whole")

    @property
    def changes_lines(self) -> bool:
        return any(line.kind is not Kind.SAME for line in self.lines)

    @property
    def shown_lines(self) -> tuple[Line, ...]:
        """Those of its Diff view."""
        return self.reading.doubt.typed or self.lines

    @property
    def header_rows(self) -> set[int]:
        """The indexes of its selection's `headers`."""
        if not self.selection:
            return set()
        return {at for at, line in enumerate(self.lines) if line.origin in self.selection.headers and not line.hidden}

    def offers(self, side: Side) -> bool:
        return side not in self.reading.doubt.sides

    def hunks(self) -> list[tuple[Line, ...]]:
        """The runs of lines that are continuous in the file. A later one starts with its `...`."""
        gaps = [index for index, line in enumerate(self.lines) if line.resume]
        return [self.lines[start:end] for start, end in pairwise([0, *gaps, len(self.lines)])]

    def count(self, kind: Kind) -> int:
        return [line.kind for line in self.shown_lines if not line.hidden].count(kind)
