"""What every check is given: one piece of code, in the program that it is a part of."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..model import Diff, Example, File, Fix, Line, Location, Problem, ProblemCode, Span, indent_of, is_elision
from ..syntax import python
from ..syntax.recovery import Gap, recover


class Spot(NamedTuple):
    """A stretch of one line of a unit's syntax tree. As there, lines count from 1 and columns are bytes."""

    lineno: int
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Unit:
    """A block of a page, or the result of a diff. Each line's origin says where to edit it."""

    language: str
    lines: Sequence[Line]
    codes: frozenset[ProblemCode] = frozenset()
    """What it is held to. Code that only runs before other code is held to nothing."""
    diff: Diff | None = None
    """The diff that it is the result of."""
    shown: frozenset[Location] | None = None
    """The lines that readers see, if a selection hides the others."""
    failing: frozenset[Location] = frozenset()
    """The lines whose error the block shows."""
    is_code: bool = True
    """Whether it surely holds nothing else, such as output."""
    is_guessed: bool = False
    """Whether nothing but its look says what its language is."""
    any_indent: bool = False
    needs_tree: bool = False
    """Whether some check is sure to read its syntax tree."""

    @cached_property
    def _reading(self) -> tuple[python.Parsed | None, Sequence[Gap]]:
        if self.language != "python":
            return None, ()
        if self.diff:
            result = python.parse_result(self.diff, self.needs_tree)
        else:
            result = python.parse(self.lines, any_indent=self.any_indent)
        if isinstance(result, python.Parsed):
            return result, ()
        # A hunk may start inside a string, whose text would then be taken for code.
        if self.diff and self.diff.extent == "hunks":
            return None, [Gap(range(len(self.lines)), result, "")]
        return recover(self.lines, result)

    @property
    def parsed(self) -> python.Parsed | None:
        """Its Python, without the gaps."""
        return self._reading[0]

    @property
    def gaps(self) -> Sequence[Gap]:
        """The statements of its Python that do not parse."""
        return self._reading[1]

    @cached_property
    def unread_words(self) -> set[str]:
        unread = (
            [self.lines[at] for gap in self.gaps for at in gap.lines] if self.parsed or not self.gaps else self.lines
        )
        return {word for line in unread for word in re.findall(r"\w+", line.text)}

    @cached_property
    def is_meant_whole(self) -> bool:
        """A block that has its own imports is meant to be pasted as it is, unless it leaves lines out."""
        body = self.parsed.tree.body if self.parsed else []
        imports = (node for node in body if isinstance(node, ast.Import | ast.ImportFrom))
        has_imports = any(not indent_of(self.line_at(node.lineno).text) for node in imports)
        return has_imports and not any(is_elision(line.text) and not indent_of(line.text) for line in self.lines)

    def line_at(self, lineno: int) -> Line:
        assert self.parsed
        return self.lines[self.parsed.source_of(lineno)]

    def span_at(self, spot: Spot) -> Span | None:
        """Completing a fragment may have moved the text along its line, but not past another like it."""
        assert self.parsed
        row, written = self.parsed.rows[spot.lineno - 1].text, self.line_at(spot.lineno).text
        before, text = (row.encode()[start:end].decode(errors="ignore") for start, end in ((0, spot.start), spot[1:]))
        if row == written:
            return Span(written, len(before), len(before) + len(text))
        pattern = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
        starts = [[found.start() for found in pattern.finditer(line)] for line in (row, written)]
        start = dict(zip(*starts, strict=True)).get(len(before)) if len(starts[0]) == len(starts[1]) else None
        return None if start is None else Span(written, start, start + len(text))

    def problem(self, spot: Spot, code: ProblemCode, message: str, mend: str | None = None) -> Problem:
        """`mend` is the text that surely belongs at the spot."""
        line, span = self.line_at(spot.lineno), self.span_at(spot)
        fix = Fix(line.origin, span, mend) if span and mend else None
        return Problem(line.origin, code, message, span or whole(line), fix)


def whole(line: Line) -> Span:
    return Span(line.text, len(indent_of(line.text)), max(len(line.text.rstrip()), len(indent_of(line.text))))


class Convention(NamedTuple):
    """What all the checked pages mean by a name."""

    dotted: str
    """The full name of what they import under it, or of what they call to make it."""
    imported: int
    """How many parts of `dotted` name a module."""
    is_made: bool = False


@dataclass(frozen=True, eq=False)
class Program:
    """Units that run in one namespace: a page, a docstring, or one diff of an example."""

    units: Sequence[Unit]
    given: Sequence[Unit] = ()
    """What runs before them: the prelude, the setup, or the earlier pieces of a script."""
    example: Example | None = None
    file_name: str = ""
    others: Sequence[File] = ()
    """The step's other Python files, which it can only import."""
    is_page: bool = False
    """Whether it may use what a package exports without importing it."""
    module: str = ""
    module_names: frozenset[str] = frozenset()
    """For a docstring, the dotted name of its module and what that defines."""
    conventions: Mapping[str, Convention] = field(default_factory=dict)
    """For the names that it uses without making them."""
    granted: frozenset[str] = frozenset()
    """Those of them that the docs leave unimported by habit."""

    @cached_property
    def python(self) -> list[tuple[Unit, python.Parsed]]:
        return [(unit, unit.parsed) for unit in (*self.given, *self.units) if unit.parsed]

    @cached_property
    def bound(self) -> set[str]:
        """The names that it binds anywhere."""
        return {name for _, parsed in self.python for name in parsed.bindings}

    @cached_property
    def free(self) -> list[str]:
        """The names that it uses and never binds."""
        return [name for name in self.reads if name not in self.bound]

    @cached_property
    def unread_words(self) -> set[str]:
        """Those of its statements that do not parse, which may make or use any of them."""
        return {word for unit in (*self.given, *self.units) for word in unit.unread_words}

    @cached_property
    def reads(self) -> dict[str, list[tuple[Unit, Spot]]]:
        """For each name, where it is used."""
        found: dict[str, list[tuple[Unit, Spot]]] = {}
        for unit, parsed in self.python:
            for name in parsed.reads:
                spot = Spot(name.lineno, name.col_offset, name.end_col_offset or 0)
                found.setdefault(name.id, []).append((unit, spot))
        return found
