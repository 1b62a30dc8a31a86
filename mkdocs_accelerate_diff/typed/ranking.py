"""Finding the reading that nests best, and those that come too close to be ruled out."""

from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..model import InputError, Line, after_side
from ..syntax import python
from ..syntax.masking import IN_STRING
from ..syntax.skeleton import skeleton
from .forks import Fork, Forks, ResolvedDiff
from .gutter import Reading, mixtures
from .scoring.signs import UNLIKELY, UNUSUAL, WRONG

_CLEAR_LEAD = 1.0
"""The least lead at which a reading is taken with no advice."""
_WIDE_LEAD = 1.6
"""The least lead over a rival that differs on which lines are changed, since that mistake is the gravest."""
_WIDEST_LEAD = 3 * WRONG
NO_BEFORE = 0.8
"""What it costs a reading to have no Before that could be judged. That alone does not rule it out."""


class Score(NamedTuple):
    cost: float
    """How awkwardly the code nests."""
    result: ResolvedDiff
    forks: Sequence[Fork] = ()
    excused: Callable[[], float] = float
    """Computes the part of the cost that every gutter would have."""


class Candidate(NamedTuple):
    """A reading's quick cost, with the means to score it in full if it still has a chance."""

    cost: float
    """The part of the cost that is known before scoring, such as that of its gutter and margin."""
    code: Hashable
    """Equal for readings that give the same code."""
    score: Callable[[], Score]
    """Scores how the code nests, which is slow."""
    redo: Callable[[Forks], ResolvedDiff]
    """Works out the result again, with other choices at its forks."""


class Judged(NamedTuple):
    """A reading with its full cost and its result."""

    cost: float
    reading: Reading
    result: ResolvedDiff
    forks: Sequence[Fork]
    redo: Callable[[Forks], ResolvedDiff]
    lead: float
    """The lead that it needs over the others, if it is the best."""


def contenders(
    candidates: list[Reading], unstated: Sequence[Line], language: str, trial: Callable[[Reading], Candidate]
) -> list[Judged]:
    """The best reading, and then the rivals that it does not rule out.

    `unstated` holds the marked lines, or nothing if their gutter is stated.
    """
    # Python may be typed in a mixture of gutters.
    mixed = unstated if language == "python" else ()
    ranked = _ranked(candidates, trial, language)
    if mixed and ranked[0].cost >= UNLIKELY and _is_misindented(ranked[0].result):
        ranked = (
            [entry for entry in ranked if not _is_misindented(entry.result)]
            or [entry for entry in _ranked(mixtures(mixed), trial, language) if not _is_misindented(entry.result)]
            or ranked
        )
    best, *others = ranked
    close = [other for other in others if other.cost < best.cost + _lead_over(other, best)]
    if mixed and close and not _is_misindented(best.result):
        close = [other for other in close if not _is_misindented(other.result)]
    return [best, *close]


def _lead_over(rival: Judged, best: Judged) -> float:
    """The lead that `best` needs to rule the rival out. It favours gutters with a name, as others are seldom typed."""
    if any(ours.kind is not theirs.kind for ours, theirs in zip(rival.reading.lines, best.reading.lines, strict=True)):
        return max(_WIDE_LEAD, best.lead)
    if not rival.reading.gutter:
        return _CLEAR_LEAD
    return best.lead + _WIDE_LEAD * (not best.reading.gutter)


def _lead_needed(cost: float, score: Score, language: str) -> float:
    """The lead that a reading of this cost needs: the worse it nests, the more.

    YAML is allowed a higher cost first, since no author can bend its rules.
    """
    excess = cost - NO_BEFORE * (not score.result.has_before) - (UNLIKELY if language == "yaml" else UNUSUAL)
    if excess > 0:
        excess -= score.excused()
    return min(_CLEAR_LEAD + 2.5 * max(excess, 0), _WIDEST_LEAD)


def _ranked(candidates: list[Reading], trial: Callable[[Reading], Candidate], language: str) -> list[Judged]:
    """The best reading for each result that has a chance, best first."""
    judged: dict[Hashable, Judged] = {}
    floors: dict[Hashable, float] = {}
    errors = []
    bar = least = float("inf")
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
            score = own.score()
            cost = own.cost + score.cost
            lead = _lead_needed(cost, score, language) if cost <= least else _WIDEST_LEAD
            judged[own.code] = Judged(cost, reading, score.result, score.forks, own.redo, lead)
            floors[own.code] = own.cost
            bar = min(bar, cost + max(lead + _WIDE_LEAD * (not reading.gutter), _WIDE_LEAD * has_dashes))
            least = min(least, cost)
    if not judged:
        raise max(errors, key=lambda error: error.problems[0].location.line)
    return sorted(judged.values(), key=lambda entry: entry.cost)


def _is_misindented(result: ResolvedDiff) -> bool:
    lines = after_side(result.lines)
    masked = skeleton([line.text for line in lines], "python")
    # The parser would take the end of a docstring for code.
    parsed = python.parse(lines[sum(1 for _ in takewhile(lambda line: line.startswith(IN_STRING), masked)) :])
    return isinstance(parsed, python.Unparsable) and "indent" in parsed.message
