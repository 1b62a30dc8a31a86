"""The lines of a diff or a file."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .problems import Location

_ELISION = re.compile(r"(?:#|//|--|;+|%|\{?/\*|<!--|\{#|\(\*)? ?(?:\.\.\.|…) ?(?:\*/\}?|-->|#\}|\*\))?")


class Kind(StrEnum):
    SAME = " "
    ADDED = "+"
    REMOVED = "-"
    REINDENTED = ">"


class Line(NamedTuple):
    kind: Kind
    text: str
    origin: Location
    """Where the line was first written, which may be in a base."""
    was: str = ""
    """The earlier text of a line that is re-indented, or that differs only in its `tails`."""
    echo: Location | None = None
    """Where this example's excerpt repeats a line of its base."""
    resume: tuple[int, int] | None = None
    """On the `...` between a patch's hunks: the old and new numbers of the next line."""
    hidden: bool = False
    """Folded away and not counted: a change that is not the lesson, or any line of a description that changes."""
    end: str = "\n"
    """LF, CRLF or CR. A last line that has none holds the one that it would get."""
    was_end: str = ""
    """Its earlier end, if that was another."""
    tails: tuple[str, str] | None = None
    """What the Diff view leaves off the end of its earlier text, and of its later one."""

    @property
    def old_text(self) -> str:
        return self.was or self.text

    def without_tails(self) -> "Line":
        if not self.tails:
            return self
        old, new = self.tails
        text = self.text.removesuffix(old if self.kind is Kind.REMOVED else new)
        return self._replace(text=text, was=self.was.removesuffix(old) * (self.kind is Kind.REINDENTED), tails=None)

    def with_text(self, text: str) -> "Line":
        """Three times as fast as `_replace`."""
        return tuple.__new__(Line, (self.kind, text, *self[2:]))


def before_side(lines: Iterable[Line]) -> list[Line]:
    return [
        line._replace(text=line.old_text, end=line.was_end or line.end) if line.was or line.was_end else line
        for line in lines
        if line.kind is not Kind.ADDED
    ]


def after_side(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.kind is not Kind.REMOVED]


def as_unchanged(lines: Iterable[Line]) -> tuple[Line, ...]:
    """One diff's result as the starting code of another. Only the text, its end and its origin carry on."""
    return tuple([Line(Kind.SAME, line.text, line.origin, end=line.end) for line in lines])


def text_of(lines: Iterable[Line]) -> str:
    return "".join([line.text + "\n" for line in lines])


def indent_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(" \t"))]


def is_elision(text: str) -> bool:
    """Whether the line is only dots, bare or in any language's comment."""
    return ("..." in text or "…" in text) and bool(_ELISION.fullmatch(text.strip()))
