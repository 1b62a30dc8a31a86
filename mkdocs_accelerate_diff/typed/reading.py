"""From a typed diff to its lines, with whatever is in doubt about them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import Doubt, Kind, Line, Problem, Typed
from .base import Base
from .doubt import disagreement
from .marks import is_trimmed_from_git, marked_lines, without_numbers
from .ranking import Judged
from .trials import contenders_alone, contenders_on


class Meaning(NamedTuple):
    lines: Sequence[Line]
    """The lines of the likeliest reading. With a base, they cover all of it."""
    doubt: Doubt
    advice: tuple[Problem, ...]


def read(typed: Typed, language: str, base: Base | None = None) -> Meaning:
    """The likeliest meaning of a typed diff, and what is in doubt about it.

    Raises InputError if no reading fits the stated gutter, or the base.
    """
    marked = marked_lines(typed.lines)
    gutter = typed.gutter or ("1" if is_trimmed_from_git(marked) else "")
    if base:
        best, *others = contenders_on(base, marked, gutter)
    else:
        best, *others = contenders_alone(without_numbers(marked), gutter, language)
    sides, advice = disagreement(best, others, has_base=base is not None)
    if not best.result.has_before:
        sides |= {"before"}
    return Meaning(best.result.lines, Doubt(sides, _as_typed(typed, [best, *others]) if advice else ()), advice)


def _as_typed(typed: Typed, contenders: Sequence[Judged]) -> tuple[Line, ...]:
    """The lines as typed, each with its kind only if all contenders agree on it."""
    columns = zip(*(judged.reading.lines for judged in contenders), strict=True)
    agreed = {lines[0].origin: lines[0].kind for lines in columns if len({line.kind for line in lines}) == 1}
    return tuple(line._replace(kind=agreed.get(line.origin, Kind.SAME)) for line in typed.lines)
