"""Choosing among the readings of a typed diff: by its base where it has one, and by how both sides nest."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from ..diff.apply import Applied, apply_excerpt
from ..diff.compute import fold_reindents
from ..diff.locate import Base
from ..diff.wraps import both_sides
from ..fragments import python
from ..fragments.guess import language_inside_python
from ..fragments.masking import IN_STRING, depth_of
from ..fragments.nesting import awkwardness, level_of
from ..fragments.outline import outline
from ..fragments.signs import UNLIKELY, UNUSUAL, WRONG
from ..model import InputError, Kind, Line, Problem, after_side, before_side, is_elision
from .gutter import Reading, mixtures, readings

_CLEAR_LEAD = 1.0
"""By how much a reading must beat the others to be taken in silence."""
_WIDE_LEAD = 1.6
"""The same over a reading that keeps a line which this one removes, or the reverse, as that mistake is the gravest."""
_TIE = 0.15
"""What the less likely width of a level costs."""
_UNSEEN_STEP = 0.9
"""The same in YAML, whose levels are nearly always two wide. It is just too little to rule four out."""
_SURROUNDINGS = 20
_IN_FOURS = ("python", "docstring")
_Shape = tuple[tuple[Kind, int], ...]
"""The kind and depth of each line."""


class Read(NamedTuple):
    lines: Sequence[Line]
    advice: tuple[Problem, ...] = ()
    has_before: bool = True


class _Trial(NamedTuple):
    reading: Reading
    cost: float
    """Of its gutter and margin."""
    code: Hashable
    """Equal for readings that give the same code."""
    judge: Callable[[], tuple[float, Read]]
    """The slow part: how awkwardly its code nests, and that code."""


def read_alone(marked: Sequence[Line], gutter: str, language: str) -> Read:
    language = _nests_as(marked, language)
    steps = _steps_of(marked, language)
    placed = {line.origin for line in marked if _is_placed(line)}

    flawless: list[_Shape] = []

    def judge(reading: Reading, shape: _Shape) -> tuple[float, Read]:
        if any(_breaks_levels(shape, other, min(steps)) for other in flawless):
            return 2 * WRONG, Read(reading.lines)
        lines, advice, has_before, wraps = both_sides(fold_reindents(reading.lines), language)
        is_changed = any(line.kind in (Kind.REMOVED, Kind.REINDENTED) for line in lines)
        has_own_before = has_before and (is_changed or (language == "yaml" and _adds_below_a_bare_key(lines)))
        sides = [] if gutter else [after_side(lines), *[before_side(lines)] * has_own_before]
        texts = [[line.text for line in side] for side in sides]
        # With nothing removed, some readings have only one side to judge, so none pays for two.
        cost, total = float("inf"), sum if any(line.kind is Kind.REMOVED for line in lines) else max
        for step, rarity in steps.items():
            if rarity < cost:
                cost = min(cost, rarity + total([0, *(awkwardness(own, language, step) for own in texts)]))
        cost += UNUSUAL * wraps + _CLEAR_LEAD * (not has_before)
        flawless.extend([shape] * (not cost and not reading.rarity))
        return cost, Read(lines, advice, has_before)

    def trial(reading: Reading) -> _Trial:
        # A fragment cannot tell its margin, and its code does not depend on it.
        rows = [(line.kind, level_of(line.text, language)) for line in reading.lines if line.origin in placed]
        margin = min((depth for _, depth in rows), default=0)
        cost = 2 * (max(margin, 0) % 2) + 0.5 * bool(margin % (4 if language in _IN_FOURS else 2)) + 0.1 * bool(margin)
        outermost = [min((depth for kind, depth in rows if kind != other), default=margin) for other in "+-"]
        cost += UNLIKELY * (abs(outermost[0] - outermost[1]) in (1, 3))
        code = tuple([(kind, depth - margin) for kind, depth in rows])
        return _Trial(reading, reading.rarity + cost, code, partial(judge, reading, code))

    return _best(readings(marked, gutter, language), marked if language == "python" and not gutter else (), trial)


def _adds_below_a_bare_key(lines: Sequence[Line]) -> bool:
    """A key that was empty before may well stay so."""
    return any(
        above.kind is Kind.SAME and above.text.endswith(":") and line.kind is Kind.ADDED and "- " not in line.text
        for above, line in pairwise(lines)
    )


def _nests_as(marked: Sequence[Line], language: str) -> str:
    return language_inside_python([line.text for line in marked]) if language == "python" else language


def _breaks_levels(shape: _Shape, flawless: _Shape, step: int) -> bool:
    """Whether neighbours that stand level in a flawless reading are twice out of step. Judging it would be slow."""
    if [kind for kind, _ in shape] != [kind for kind, _ in flawless]:
        return False
    depths = [(ours, theirs) for (_, ours), (_, theirs) in zip(shape, flawless, strict=True)]
    return sum(above[1] == below[1] and (above[0] - below[0]) % step != 0 for above, below in pairwise(depths)) >= 2


def _is_placed(line: Line) -> bool:
    return bool(line.text.strip()) and not (line.kind is Kind.SAME and is_elision(line.text))


def read_on(base: Base, marked: Sequence[Line], gutter: str) -> Read:
    """The diff of the whole base. Raises InputError if no reading fits it."""
    language = _nests_as(marked, base.language)
    code = [line for at, line in enumerate(base.lines[:200]) if not base.in_string(at)]
    steps = _steps_of(code if language == base.language else marked, language)
    step = next(iter(steps))

    def judge(applied: Applied) -> tuple[float, Read]:
        # A YAML file starts in the first column, where a fragment need not.
        top = ["---"] * (language == base.language == "yaml")
        after, before = (top + _around_the_changes(applied, side) for side in (after_side, before_side))
        # What the base was already like says nothing of the reading.
        costs = (
            rarity + max(awkwardness(after, language, width) - awkwardness(before, language, width), 0)
            for width, rarity in steps.items()
        )
        return 0 if gutter else min(costs), Read(applied.lines, tuple(applied.advice))

    def trial(reading: Reading) -> _Trial:
        applied = apply_excerpt(fold_reindents(reading.lines), base, reading.strays)
        # An excerpt is shown where it stands in the base, or moved left by whole levels.
        moves = [WRONG if by < 0 or by % 2 else UNLIKELY if by % step else UNUSUAL for by in applied.offsets if by]
        cost = reading.rarity + max(moves, default=0) + WRONG * min(applied.misplaced, 3)
        shown = [(at, applied.lines[at]) for span in applied.spans for at in span]
        code = tuple([(at, line.kind, line.text.rstrip()) for at, line in shown if line.kind is not Kind.SAME])
        return _Trial(reading, cost, code, partial(judge, applied))

    mixed = marked if language == "python" and not gutter else ()
    return _best(readings(marked, gutter, language, base.holds), mixed, trial)


def _around_the_changes(applied: Applied, side: Callable[[Sequence[Line]], list[Line]]) -> list[str]:
    texts: list[str] = []
    end = 0
    for span in applied.spans:
        start = max(span.start - _SURROUNDINGS, end)
        texts += ["..."] * (start > end)
        end = span.stop + _SURROUNDINGS
        texts += [line.text for line in side(applied.lines[start:end])]
    return texts


def _best(candidates: list[Reading], mixed: Sequence[Line], trial: Callable[[Reading], _Trial]) -> Read:
    """`mixed` are the lines, if they are Python that may be typed in a mixture of gutters."""
    ranked = _ranked(candidates, trial)
    if mixed and ranked[0].cost >= UNLIKELY and _is_misindented(ranked[0].read):
        ranked = (
            [entry for entry in ranked if not _is_misindented(entry.read)]
            or [entry for entry in _ranked(mixtures(mixed), trial) if not _is_misindented(entry.read)]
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


def _lead_over(rival: _Judged, best: _Judged) -> float:
    """What rules the rival out. Authors seldom type a gutter that has no name."""
    if any(ours.kind is not theirs.kind for ours, theirs in zip(rival.reading.lines, best.reading.lines, strict=True)):
        return max(_WIDE_LEAD, _lead_after(best.cost))
    if not rival.reading.gutter:
        return _CLEAR_LEAD
    return _lead_after(best.cost) + _WIDE_LEAD * (not best.reading.gutter)


def _lead_after(cost: float) -> float:
    """The worse the best reading nests, the less its lead says."""
    return _CLEAR_LEAD + max(cost - UNLIKELY, 0) + max(cost - WRONG, 0)


def _ranked(candidates: list[Reading], trial: Callable[[Reading], _Trial]) -> list[_Judged]:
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
            judged[own.code], floors[own.code] = _Judged(own.cost + cost, reading, read), own.cost
            lead = max(_lead_after(own.cost + cost) + _WIDE_LEAD * (not reading.gutter), _WIDE_LEAD * has_dashes)
            bar = min(bar, own.cost + cost + lead)
    if not judged:
        raise max(errors, key=lambda error: error.problems[0].location.line)
    return sorted(judged.values(), key=lambda entry: entry.cost)


def _is_misindented(read: Read) -> bool:
    lines = after_side(read.lines)
    masked = outline([line.text for line in lines], "python")
    # The parser would take the end of a docstring for code.
    result = python.parse(lines[sum(1 for _ in takewhile(lambda line: line.startswith(IN_STRING), masked)) :])
    return isinstance(result, python.Unparsable) and "indent" in result.message


def _steps_of(lines: Sequence[Line], language: str) -> dict[int, float]:
    """The widths that a level may have, each with its rarity. Every gutter moves neighbours of one kind alike."""
    rises = Counter(
        depth_of(line.text) - depth_of(above.text.replace("- ", "  ", language == "yaml"))
        for above, line in pairwise(line for line in lines if line.text.strip())
        if above.text.endswith((":", "{", "[", "(", ">"))
        and above.kind is line.kind
        and (language != "yaml" or _is_surely_a_key(above))
    )
    likelier, other = sorted((4, 2) if language in _IN_FOURS else (2, 4), key=lambda step: -rises[step])
    if rises[likelier] > rises[other] or language in _IN_FOURS:
        return {likelier: 0}
    return {likelier: 0, other: _UNSEEN_STEP if language == "yaml" and not _moves_by_fours(lines) else _TIE}


def _is_surely_a_key(line: Line) -> bool:
    """Not code in a block of text, nor an item whose dash looks like a marker."""
    return " " not in line.text.lstrip(" -") and not (line.kind is Kind.REMOVED and depth_of(line.text) == 2)


def _moves_by_fours(lines: Sequence[Line]) -> bool:
    pairs = pairwise(line for line in lines if line.text.strip() and line.kind is Kind.SAME)
    moves = {depth_of(line.text) - depth_of(above.text) for above, line in pairs}
    return any(moves) and not any(move % 4 for move in moves)


def _unclear(taken: Reading, rival: Reading) -> Problem:
    pairs = [(ours, theirs) for ours, theirs in zip(taken.lines, rival.lines, strict=True) if ours.text.strip()]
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
