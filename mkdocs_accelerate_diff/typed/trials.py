"""Judging the readings of a typed diff: by its base where it has one, and by how both sides nest."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, islice, pairwise

from ..diff.compute import fold_reindents
from ..model import Kind, Line, after_side, before_side, is_elision
from ..syntax.guess import language_inside_python
from ..syntax.masking import depth_of
from .apply import Applied, apply_excerpt
from .base import Base
from .forks import Forks, ResolvedDiff
from .gutter import Reading, readings
from .marks import is_python_in_git_column
from .ranking import NO_BEFORE, Candidate, Judged, Score, contenders
from .scoring.nesting import awkwardness, level_of
from .scoring.signs import UNLIKELY, UNUSUAL, WRONG
from .wraps import both_sides

_TIE = 0.15
"""What the less likely width of a level costs."""
_ODD = 0.05
"""Breaks a tie against a reading that sets lines an odd number of columns apart."""
_UNSEEN_STEP = 0.9
"""What the less likely width costs in YAML, nearly always two wide. It is just too little to rule four out."""
_SURROUNDINGS = 20
_IN_FOURS = ("python", "docstring")
_Shape = tuple[tuple[Kind, int], ...]
"""The kind and depth of each line."""


def contenders_alone(marked: Sequence[Line], gutter: str, language: str) -> list[Judged]:
    """The best reading and its rivals, for a diff with no base."""
    language = _nests_as(marked, language)
    if not gutter and language == "python" and is_python_in_git_column(marked):
        gutter = "1"
    if not gutter:
        return _scored_alone(marked, language)
    [reading] = readings(marked, gutter, language)
    redo, forks = partial(_resolved, reading, language), Forks()
    return [Judged(0, reading, redo(forks), forks.met, redo, 0)]


def _resolved(reading: Reading, language: str, forks: Forks) -> ResolvedDiff:
    return both_sides(fold_reindents(reading.lines), language, forks).result


def _scored_alone(marked: Sequence[Line], language: str) -> list[Judged]:
    steps = _steps_of(marked, language)
    level = depth_of if language == "python" else partial(level_of, language=language)
    placed = list(map(_is_placed, marked))

    flawless: list[_Shape] = []

    def score(reading: Reading, shape: _Shape) -> Score:
        if any(_breaks_levels(shape, other, min(steps)) for other in flawless):
            return Score(2 * WRONG, ResolvedDiff(reading.lines))
        result, wraps = both_sides(fold_reindents(reading.lines), language, forks := Forks())
        lines, has_before = result
        is_changed = any(line.kind in (Kind.REMOVED, Kind.REINDENTED) for line in lines)
        has_own_before = has_before and (is_changed or (language == "yaml" and _adds_below_a_bare_key(lines)))
        sides = [after_side(lines), *[before_side(lines)] * has_own_before]
        texts = [[line.text for line in side] for side in sides]
        # With nothing removed, some readings have only one side to judge, so none pays for two.
        cost, total = float("inf"), sum if any(line.kind is Kind.REMOVED for line in lines) else max
        for step, rarity in steps.items():
            if rarity < cost:
                cost = min(cost, rarity + total([0, *(awkwardness(own, language, step) for own in texts)]))
        cost += UNUSUAL * wraps + NO_BEFORE * (not has_before)
        flawless.extend([shape] * (not cost and not reading.rarity))
        return Score(cost, result, forks.met, lambda: total([0, *map(cost_within_runs, sides)]))

    def cost_within_runs(side: Sequence[Line]) -> float:
        """The cost of the faults inside each run of lines with one marker, which are the same under every gutter."""
        markers = {line.origin: line.kind for line in marked}
        runs = groupby((line for line in side if line.text.strip()), lambda line: markers[line.origin])
        return sum(awkwardness([line.text for line in run], language, next(iter(steps))) for _, run in runs)

    def trial(reading: Reading) -> Candidate:
        # A fragment cannot tell its margin, and its code does not depend on it.
        lines = zip(reading.lines, placed, strict=True)
        rows = [(line.kind, level(line.text)) for line, is_placed in lines if is_placed or line.text == "-"]
        margin = min((depth for _, depth in rows), default=0)
        cost = 0.1 * bool(margin) + _ODD * any((depth - margin) % 2 for _, depth in rows)
        cost += 2 * (max(margin, 0) % 2) + 0.5 * bool(margin % (4 if language in _IN_FOURS else 2))
        outermost = [min((depth for kind, depth in rows if kind != other), default=margin) for other in "+-"]
        cost += UNLIKELY * (abs(outermost[0] - outermost[1]) in (1, 3))
        code = tuple([(kind, depth - margin) for kind, depth in rows])
        return Candidate(
            reading.rarity + cost, code, partial(score, reading, code), partial(_resolved, reading, language)
        )

    return contenders(readings(marked, "", language), marked, language, trial)


def _adds_below_a_bare_key(lines: Sequence[Line]) -> bool:
    """Whether a line other than an item is added right below an unchanged YAML key that has no value.

    The starting code is then scored too, since a key that was empty before may well stay so.
    """
    return any(
        above.kind is Kind.SAME and above.text.endswith(":") and line.kind is Kind.ADDED and "- " not in line.text
        for above, line in pairwise(lines)
    )


def _nests_as(marked: Sequence[Line], language: str) -> str:
    return language_inside_python([line.text for line in marked]) if language == "python" else language


def _breaks_levels(shape: _Shape, flawless: _Shape, step: int) -> bool:
    """Whether two or more pairs of neighbours that are level in a flawless reading are out of step in this one.

    Such a reading is dismissed without the slow scoring.
    """
    if [kind for kind, _ in shape] != [kind for kind, _ in flawless]:
        return False
    depths = [(ours, theirs) for (_, ours), (_, theirs) in zip(shape, flawless, strict=True)]
    return sum(above[1] == below[1] and (above[0] - below[0]) % step != 0 for above, below in pairwise(depths)) >= 2


def _is_placed(line: Line) -> bool:
    return bool(line.text.strip()) and not (line.kind is Kind.SAME and is_elision(line.text))


def contenders_on(base: Base, marked: Sequence[Line], gutter: str) -> list[Judged]:
    """The best reading and its rivals, each as a diff of the whole base. Raises InputError if none fits it."""
    language = _nests_as(marked, base.language)
    code = [line for at, line in enumerate(base.lines[:200]) if not base.in_string(at)]
    steps = _steps_of(code if language == base.language else marked, language)
    step = next(iter(steps))

    def apply(reading: Reading, forks: Forks) -> Applied:
        return apply_excerpt(fold_reindents(reading.lines), base, reading.strays, forks)

    def score(applied: Applied, forks: Forks) -> Score:
        # A YAML file starts in the first column, where a fragment need not.
        top = ["---"] * (language == base.language == "yaml")
        after, before = (top + _around_the_changes(applied, side) for side in (after_side, before_side))
        # What the base was already like says nothing of the reading.
        costs = (
            rarity + max(awkwardness(after, language, width) - awkwardness(before, language, width), 0)
            for width, rarity in steps.items()
        )
        return Score(0 if gutter else min(costs), ResolvedDiff(applied.lines), forks.met)

    def trial(reading: Reading) -> Candidate:
        applied = apply(reading, forks := Forks())
        # An excerpt is shown where it stands in the base, or moved left by whole levels.
        moves = [WRONG if by < 0 or by % 2 else UNLIKELY if by % step else UNUSUAL for by in applied.offsets if by]
        cost = reading.rarity + max(moves, default=0) + WRONG * min(applied.misplaced, 3)
        if not base.filled:  # No file starts with an indented line.
            cost += WRONG * any(islice((depth_of(line.text) for line in applied.lines if line.text.strip()), 1))
        shown = [(at, applied.lines[at]) for span in applied.spans for at in span]
        code = tuple([(at, line.kind, line.text.rstrip()) for at, line in shown if line.kind is not Kind.SAME])
        return Candidate(
            cost, code, partial(score, applied, forks), lambda other: ResolvedDiff(apply(reading, other).lines)
        )

    return contenders(readings(marked, gutter, language, base.holds), () if gutter else marked, language, trial)


def _around_the_changes(applied: Applied, side: Callable[[Sequence[Line]], list[Line]]) -> list[str]:
    texts: list[str] = []
    end = 0
    for span in applied.spans:
        start = max(span.start - _SURROUNDINGS, end)
        texts += ["..."] * (start > end)
        end = span.stop + _SURROUNDINGS
        texts += [line.text for line in side(applied.lines[start:end])]
    return texts


def _steps_of(lines: Sequence[Line], language: str) -> dict[int, float]:
    """The widths that a level may have, each with its rarity, likeliest first.

    Only neighbours of one kind are measured, since every gutter moves those alike.
    """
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
    return {likelier: 0, other: _UNSEEN_STEP if language == "yaml" else _TIE}


def _is_surely_a_key(line: Line) -> bool:
    """Whether the line is a YAML key: not code in a block of text, nor an item whose dash looks like a marker."""
    return " " not in line.text.lstrip(" -") and not (line.kind is Kind.REMOVED and depth_of(line.text) == 2)
