"""Choosing the reading that nests best, and saying so where another comes close."""

from collections.abc import Callable, Hashable, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from ..model import InputError, Kind, Line, Problem, after_side
from ..syntax import python
from ..syntax.masking import IN_STRING
from ..syntax.outline import outline
from .gutter import Reading, mixtures
from .scoring.signs import UNLIKELY, UNUSUAL, WRONG

_CLEAR_LEAD = 1.0
"""By how much a reading must beat the others to be taken in silence."""
_WIDE_LEAD = 1.6
"""The same over a reading that keeps a line which this one removes, or the reverse, as that mistake is the gravest."""
NO_BEFORE = 1.0
"""What it costs a reading to have no Before that could be judged."""


class Read(NamedTuple):
    lines: Sequence[Line]
    advice: tuple[Problem, ...] = ()
    has_before: bool = True


class Trial(NamedTuple):
    reading: Reading
    cost: float
    """Of its gutter and margin."""
    code: Hashable
    """Equal for readings that give the same code."""
    judge: Callable[[], tuple[float, Read]]
    """The slow part: how awkwardly its code nests, and that code."""


def best_of(
    candidates: list[Reading], unstated: Sequence[Line], language: str, trial: Callable[[Reading], Trial]
) -> Read:
    """`unstated` are the lines, unless their gutter is stated. Python may be typed in a mixture of gutters."""
    mixed = unstated if language == "python" else ()
    ranked = _ranked(candidates, trial, language)
    if mixed and ranked[0].cost >= UNLIKELY and _is_misindented(ranked[0].read):
        ranked = (
            [entry for entry in ranked if not _is_misindented(entry.read)]
            or [entry for entry in _ranked(mixtures(mixed), trial, language) if not _is_misindented(entry.read)]
            or ranked
        )
    best, *others = ranked
    close = (x for x in others if x.cost < best.cost + _lead_over(x, best))
    sound = (x for x in close if not (mixed and _is_misindented(x.read) and not _is_misindented(best.read)))
    rivals = [_unclear(best.reading, other.reading) for other in islice(sound, 1)]
    return best.read._replace(advice=(*rivals, *best.read.advice))


class _Judged(NamedTuple):
    cost: float
    reading: Reading
    read: Read
    lead: float
    """What it needs over the others."""


def _lead_over(rival: _Judged, best: _Judged) -> float:
    """What rules the rival out. Authors seldom type a gutter that has no name."""
    if any(ours.kind is not theirs.kind for ours, theirs in zip(rival.reading.lines, best.reading.lines, strict=True)):
        return max(_WIDE_LEAD, best.lead)
    if not rival.reading.gutter:
        return _CLEAR_LEAD
    return best.lead + _WIDE_LEAD * (not best.reading.gutter)


def _lead_needed(cost: float, read: Read, language: str) -> float:
    """The worse a reading nests, the less its lead says. Less so in YAML, whose rules no author can bend."""
    excess = cost - NO_BEFORE * (not read.has_before) - (UNLIKELY if language == "yaml" else UNUSUAL)
    return min(_CLEAR_LEAD + 2.5 * max(excess, 0), 3 * WRONG)


def _ranked(candidates: list[Reading], trial: Callable[[Reading], Trial], language: str) -> list[_Judged]:
    """The best reading for each result that has a chance, best first."""
    judged: dict[Hashable, _Judged] = {}
    floors: dict[Hashable, float] = {}
    errors = []
    bar = float("inf")
    has_dashes = any(reading.keeps_a_dash for reading in candidates)
    for reading in sorted(candidates, key=lambda reading: reading.rarity):
        if reading.rarity >= bar:
            break
        try:
            own = trial(reading)
        except InputError as error:
            errors.append(error)
            continue
        if own.cost < bar and (own.code not in judged or own.cost < floors[own.code]):
            cost, read = own.judge()
            cost += own.cost
            lead = _lead_needed(cost, read, language)
            judged[own.code], floors[own.code] = _Judged(cost, reading, read, lead), own.cost
            bar = min(bar, cost + max(lead + _WIDE_LEAD * (not reading.gutter), _WIDE_LEAD * has_dashes))
    if not judged:
        raise max(errors, key=lambda error: error.problems[0].location.line)
    return sorted(judged.values(), key=lambda entry: entry.cost)


def _is_misindented(read: Read) -> bool:
    lines = after_side(read.lines)
    masked = outline([line.text for line in lines], "python")
    # The parser would take the end of a docstring for code.
    result = python.parse(lines[sum(1 for _ in takewhile(lambda line: line.startswith(IN_STRING), masked)) :])
    return isinstance(result, python.Unparsable) and "indent" in result.message


def _unclear(taken: Reading, rival: Reading) -> Problem:
    pairs = [pair for pair in zip(taken.lines, rival.lines, strict=True) if any(x.text.strip() for x in pair)]
    retype = "Indent unchanged lines by two spaces, put a space after each marker, and state `gutter=2`."
    if dashed := next((ours for ours, theirs in pairs if ours.kind is not theirs.kind), None):
        is_code = dashed.kind is Kind.SAME
        sign, ours, theirs = (dashed.text[0], "code", "a marker") if is_code else (dashed.kind, "a marker", "code")
        message = f"This line's `{sign}` was read as {ours}, but may be {theirs}."
        return Problem(dashed.origin, "unclear", f"{message} {retype}")
    line = next((ours for ours, _ in pairs if ours.kind is not Kind.SAME), pairs[0][0])
    if not taken.gutter:
        return Problem(line.origin, "unclear", f"This diff fits two ways of indenting its changed lines. {retype}")
    other = f"`gutter={rival.gutter}`" if rival.gutter else "a mixture of gutters"
    message = f"This diff was read as `gutter={taken.gutter}`, but {other} fits as well and indents it differently."
    return Problem(line.origin, "unclear", f"{message} State the `gutter` that you mean on the fence.")
