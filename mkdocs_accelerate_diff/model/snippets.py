"""The code of a page's blocks, as the checks need it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .examples import Example
from .lines import Line
from .problems import FAULTS, Location, Problem, ProblemCode, Skipped, Span


class Snippet(NamedTuple):
    language: str
    lines: tuple[Line, ...]
    """The code, without prompts and output."""
    ignore: tuple[ProblemCode, ...] = ()
    failing: frozenset[Location] = frozenset()
    """The lines whose error the block shows."""
    is_diff: bool = False
    """Whether it is the result of a diff fence, whose syntax and names are checked as an example's."""
    is_whole: bool = False
    """Whether it is surely code, and nothing else."""
    is_guessed: bool = False
    """Whether nothing but its look says what its language is."""
    is_inline: bool = False
    """Whether it is shell that stands in a block of another language, or of none."""

    @property
    def is_silenced(self) -> bool:
        """Whether no check applies to it. Later snippets still see its names."""
        return set(FAULTS) <= set(self.ignore)


class Reference(NamedTuple):
    """A doc-builder link."""

    location: Location
    span: Span

    @property
    def name(self) -> str:
        return self.span.code[self.span.start : self.span.end]


@dataclass(frozen=True, eq=False)
class PageCode:
    path: Path
    documents: tuple[tuple[Snippet, ...], ...] = ()
    """The snippets of the page, or of each docstring. Each sees the names of those before it in its document."""
    fences: tuple[Example, ...] = ()
    module: str = ""
    """The source around the docstrings."""
    module_names: frozenset[str] = frozenset()
    problems: tuple[Problem, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    shell: tuple[tuple[Snippet, ...], ...] = ()
    """The shell snippets of the page, or of each docstring."""
    named_scripts: tuple[str, ...] = ()
    """The addresses of scripts that it links to, and the names of those that it has readers write."""
    references: tuple[Reference, ...] = ()

    @property
    def count(self) -> int:
        """How many blocks there are to check, not counting those of shell."""
        snippets = (snippet for document in self.documents for snippet in document)
        return len(self.fences) + sum(not (snippet.is_diff or snippet.is_silenced) for snippet in snippets)
