"""The line diff of two texts."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from rapidfuzz.distance import Indel

from ..model import Kind, Line, indent_of

Match = tuple[int, int, int]
"""Where a run of matching lines starts on each side, and its length."""

_LIKE = 0.7
_MAX_COMPARISONS = 400


def compute(before: Sequence[Line], after: Sequence[Line]) -> tuple[Line, ...]:
    """Returns the diff of two texts, each given as unchanged lines."""
    old, new = [line.text for line in before], [line.text for line in after]
    lines = fold_reindents(_merge(before, after, _slide(_joining_edits(_best_matches(old, new), old, new), old, new)))
    if any(line.was for line in lines) or _misses_a_reindented_block(lines):
        # Blank lines, and lines that repeat at several depths, can lead an exact comparison astray.
        old, new = _stripped(before), _stripped(after)
        other = _merge(before, after, _joining_edits(_matches(old, new), old, new))
        return min(lines, tuple(other), key=len)
    return lines


def _misses_a_reindented_block(lines: Sequence[Line]) -> bool:
    """Whether three lines in a row are both removed and added, if indentation is ignored. Fewer may be chance."""

    def triples(kind: Kind) -> set[tuple[str, str, str]]:
        texts = [line.text.strip() for line in lines if line.kind is kind and not _is_trivial(line.text)]
        return set(zip(texts, texts[1:], texts[2:], strict=False))

    removed = triples(Kind.REMOVED)
    return bool(removed) and not removed.isdisjoint(triples(Kind.ADDED))


def fold_reindents(lines: Sequence[Line]) -> tuple[Line, ...]:
    """Turn each removal and addition that differ only in indentation into one re-indented line."""
    result: list[Line] = []
    for changed, group in groupby(lines, lambda line: line.kind in (Kind.ADDED, Kind.REMOVED)):
        block = list(group)
        removed = [line for line in block if line.kind is Kind.REMOVED] if changed else []
        if 0 < len(removed) < len(block):
            added = [line for line in block if line.kind is Kind.ADDED]
            old, new = _stripped(removed), _stripped(added)
            if not set(old).isdisjoint(new):
                matches = [
                    (i, j, size)
                    for i, j, size in _matches(old, new)
                    if any(
                        not _is_trivial(old[i + k]) and removed[i + k].text != added[j + k].text for k in range(size)
                    )
                ]
                block = _merge(removed, added, matches) if matches else block
        result += block
    return tuple(result)


def fold_repeats(lines: Sequence[Line]) -> list[Line]:
    """Turn each removal and addition of the same text into an unchanged line. Git shows a new line end as both."""
    result: list[Line] = []
    for is_same, group in groupby(lines, lambda line: line.kind is Kind.SAME):
        block = list(group)
        removed, added = ([line for line in block if line.kind is kind] for kind in (Kind.REMOVED, Kind.ADDED))
        matches = _matches([line.text for line in removed], [line.text for line in added])
        result += block if is_same or not matches else _merge(removed, added, matches)
    return result


def _stripped(lines: Sequence[Line]) -> list[str]:
    return [line.text.lstrip(" \t") or line.text for line in lines]


def _is_trivial(text: str) -> bool:
    return not text.strip(" \t()[]{},;:")


def _matches(old: list[str], new: list[str]) -> list[Match]:
    numbers: dict[str, int] = {}
    old_ids, new_ids = ([numbers.setdefault(text, len(numbers)) for text in side] for side in (old, new))
    found = [(block.a, block.b, block.size) for block in Indel.editops(old_ids, new_ids).as_matching_blocks()]
    kept = []
    old_end = new_end = 0
    for (i, j, size), (next_i, next_j, _) in pairwise(found):
        # A lone blank or bracket between two rewrites is chance, and chops one change in two.
        amid_rewrites = min(i - old_end, j - new_end, next_i - i - size, next_j - j - size) > 1
        if not (amid_rewrites and size == 1 and _is_trivial(old[i])):
            kept.append((i, j, size))
        old_end, new_end = i + size, j + size
    return kept


def _best_matches(old: list[str], new: list[str]) -> list[Match]:
    """Returns the runs of matching lines.

    Where a blank line and code have changed places, the blank line is the change.
    """

    def matched(runs: list[Match]) -> list[str]:
        return [text for i, _, size in runs for text in old[i : i + size]]

    matches = _matches(old, new)
    if all(map(_is_trivial, (Counter(old) & Counter(new)) - Counter(matched(matches)))):
        return matches
    other = _matches_of_code(old, new)
    return max(matches, other, key=lambda runs: sum(not _is_trivial(text) for text in matched(runs)))


def _matches_of_code(old: list[str], new: list[str]) -> list[Match]:
    """The matching runs of the lines that are not blank, extended over the blank lines beside them."""
    old_at, new_at = ([at for at, text in enumerate(side) if text.strip()] for side in (old, new))
    found = _matches([old[at] for at in old_at], [new[at] for at in new_at])
    pairs = [(old_at[i + k], new_at[j + k]) for i, j, size in found for k in range(size)]
    runs: list[Match] = [(0, 0, 0)]
    for i, j, size in [*((i, j, 1) for i, j in pairs), (len(old), len(new), 0)]:
        last_i, last_j, last_size = runs.pop()
        while last_i + last_size < i and last_j + last_size < j and old[last_i + last_size] == new[last_j + last_size]:
            last_size += 1
        while last_i + last_size < i and last_j + last_size < j and old[i - 1] == new[j - 1]:
            i, j, size = i - 1, j - 1, size + 1
        is_joined = (last_i + last_size, last_j + last_size) == (i, j)
        runs += [(last_i, last_j, last_size + size)] if is_joined else [(last_i, last_j, last_size), (i, j, size)]
    return [run for run in runs if run[2]]


def _joining_edits(matches: list[Match], old: list[str], new: list[str]) -> list[Match]:
    """Drops each match of a lone blank line that stands between a removed line and its edited form."""
    kept: list[Match] = []
    old_end = new_end = 0
    for (i, j, size), (next_i, next_j, _) in pairwise([*matches, (len(old), len(new), 0)]):
        above, below = (slice(old_end, i), slice(new_end, j)), (slice(i + 1, next_i), slice(j + 1, next_j))
        is_chance = (
            size == 1
            and not old[i].strip()
            and any(_is_edited_across(old[a[0]], new[a[1]], new[b[1]]) for a, b in ((above, below), (below, above)))
        )
        if not is_chance:
            kept.append((i, j, size))
        old_end, new_end = i + size, j + size
    return kept


def _is_edited_across(removed: list[str], beside: list[str], across: list[str]) -> bool:
    """Whether a removed line is much like an added one across a match, and more so than any beside it."""
    if len(removed) * (len(beside) + len(across)) > _MAX_COMPARISONS:
        return False

    def likeness(text: str, others: list[str]) -> float:
        return max((Indel.normalized_similarity(text.strip(), other.strip()) for other in others), default=0)

    return any(likeness(text, across) > max(likeness(text, beside), _LIKE) for text in removed if not _is_trivial(text))


def _slide(matches: list[Match], old: list[str], new: list[str]) -> list[Match]:
    """Moves each insertion or deletion that could stand in several places to start on its least indented line.

    Of such lines, one below a blank line is best, so that a function keeps its decorator or its comment.
    """
    matches = [*matches, (len(old), len(new), 0)]
    for at in range(len(matches) - 1):
        (i, j, size), (next_i, next_j, next_size) = matches[at : at + 2]
        if (next_i == i + size) == (next_j == j + size):
            continue
        side, start, end = (new, j + size, next_j) if next_i == i + size else (old, i + size, next_i)
        up = down = 0
        while up < size and side[start - up - 1] == side[end - up - 1]:
            up += 1
        while down < next_size and side[start + down] == side[end + down]:
            down += 1
        shift = min((_cost_of_start(side, start + by), abs(by), by) for by in range(-up, down + 1))[-1]
        matches[at : at + 2] = (i, j, size + shift), (next_i + shift, next_j + shift, next_size - shift)
    return [match for match in matches if match[2]]


def _cost_of_start(texts: list[str], at: int) -> tuple[bool, int, bool]:
    return _is_trivial(texts[at]), len(indent_of(texts[at])), at > 0 and bool(texts[at - 1].strip())


def _merge(before: Sequence[Line], after: Sequence[Line], matches: list[Match]) -> list[Line]:
    lines: list[Line] = []
    old_end = new_end = 0
    for i, j, size in [*matches, (len(before), len(after), 0)]:
        lines += [line._replace(kind=Kind.REMOVED) for line in before[old_end:i]]
        lines += [line._replace(kind=Kind.ADDED) for line in after[new_end:j]]
        old_end, new_end = i + size, j + size
        for old, new in zip(before[i:old_end], after[j:new_end], strict=True):
            if old.end != new.end:
                new = new._replace(was_end=old.end)
            if old.text != new.text:
                lines.append(new._replace(kind=Kind.REINDENTED, was=old.text))
            else:
                lines.append(new if new.kind is Kind.SAME else new._replace(kind=Kind.SAME))
    return lines
