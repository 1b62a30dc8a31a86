"""Comparing the results that a diff may have: which sides they disagree on, and how to tell the author."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from textwrap import dedent
from typing import NamedTuple

from ..model import Kind, Line, Location, Problem, Side, after_side, before_side
from .forks import Fork, Forks, ResolvedDiff
from .gutter import Reading
from .ranking import Judged

_MOST_DETOURS = 30
_LONGEST_FORM = 80
_RETYPE = "Indent unchanged lines by two spaces, put a space after each marker, and state `gutter=2`."
_SIDE_NAMES: dict[Side, str] = {"after": "the result", "before": "the starting code"}


class Disagreement(NamedTuple):
    sides: frozenset[Side] = frozenset()
    advice: tuple[Problem, ...] = ()


class _Rival(NamedTuple):
    """Another result, and the question that leads to it."""

    fork: Fork
    result: ResolvedDiff | None
    """None if no other result can be worked out."""
    conditions: tuple[str, str] = ("", "")
    """What the message says after the likeliest form of a line and after this one, such as "with `gutter=2`"."""


def disagreement(best: Judged, others: Sequence[Judged], has_base: bool) -> Disagreement:
    """The sides that would differ under a rival reading or at a fork, with advice on how to settle them.

    With a base, the starting code is known, so only the result is compared, and its margin counts.
    """
    if not others and not best.forks:
        return Disagreement()
    open_sides: list[Side] = ["after", "before"] if not has_base and best.result.has_before else ["after"]
    taken = {side: _texts(best.result, side, has_base) for side in open_sides}
    advice: dict[Location, Problem] = {}
    rivals = _rivals(best, others)
    for rival in islice(rivals, _MOST_DETOURS):
        differences = {side: _difference(taken[side], rival, side, has_base) for side in open_sides}
        if found := [words for words in differences.values() if words is not None]:
            advice.setdefault(rival.fork.location, _advice(rival.fork, found[0]))
        open_sides = [side for side in open_sides if differences[side] is None]
        if not open_sides:
            break
    if open_sides and (untried := next(rivals, None)):
        open_sides, advice = [], advice or {untried.fork.location: _advice(untried.fork, "")}
    return Disagreement(frozenset(taken).difference(open_sides), tuple(advice.values()))


def _rivals(best: Judged, others: Sequence[Judged]) -> Iterator[_Rival]:
    for other in others:
        yield _gutter_rival(best.reading, other)
    for judged in (best, *others):
        for fork in judged.forks:
            if fork.ways == 1:
                yield _Rival(fork, None)
            for way in range(1, fork.ways):
                yield _Rival(fork, judged.redo(Forks((fork, way))))


def _gutter_rival(taken: Reading, other: Judged) -> _Rival:
    rival = other.reading
    pairs = [pair for pair in zip(taken.lines, rival.lines, strict=True) if any(x.text.strip() for x in pair)]
    if dashed := next((pair for pair in pairs if pair[0].kind is not pair[1].kind), None):
        sign = next(line.kind for line in dashed if line.kind is not Kind.SAME)
        question = f"This line's `{sign}` may be a marker or code."
        return _Rival(Fork(dashed[0].origin, question, _RETYPE, 2), other.result)
    line = next((ours for ours, _ in pairs if ours.kind is not Kind.SAME), pairs[0][0])
    question = "The changed lines can be indented in two ways."
    remedy = "State the `gutter` that you mean on the fence." if taken.gutter else _RETYPE
    ours, theirs = (f" with `gutter={x.gutter}`" if x.gutter else " with a mixture of gutters" for x in (taken, rival))
    return _Rival(Fork(line.origin, question, remedy, 2), other.result, (ours, theirs))


def _texts(result: ResolvedDiff, side: Side, has_base: bool) -> list[str]:
    lines: list[Line] = after_side(result.lines) if side == "after" else before_side(result.lines)
    texts = [line.text.rstrip() for line in lines]
    return texts if has_base or not texts else dedent("\n".join(texts)).split("\n")


def _difference(taken: list[str], rival: _Rival, side: Side, has_base: bool) -> str | None:
    """A sentence on the first line that differs. None if none does, and empty if the rival lacks that side."""
    if not rival.result or (side == "before" and not rival.result.has_before):
        return ""
    for number, forms in enumerate(zip_longest(taken, _texts(rival.result, side, has_base)), 1):
        if forms[0] != forms[1]:
            ours, theirs = (_quoted(form) + words for form, words in zip(forms, rival.conditions, strict=True))
            return f"Line {number} of {_SIDE_NAMES[side]} is {ours}, or {theirs}."
    return None


def _quoted(text: str | None) -> str:
    if not text:
        return "not there" if text is None else "blank"
    return f"`{text[:_LONGEST_FORM]}{'…' * (len(text) > _LONGEST_FORM)}`"


def _advice(fork: Fork, difference: str) -> Problem:
    return Problem(fork.location, "unclear", " ".join(filter(None, (fork.question, difference, fork.remedy))))
