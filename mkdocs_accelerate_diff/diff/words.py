"""Which removed and added lines correspond, and which words differ between them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, filterfalse, groupby
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ..model import Kind, Line

WordRange = tuple[int, int]

_TOKEN = re.compile(r"\w+|\s+|[<>=!]=+|.")
_KEY = re.compile(r"""\s*(?:- )?["']?([\w.-]+)["']?\s*(?::(?=\s|$)|=(?!=))\s*(.*)""")
_LEAST_SHARE = 0.4
# Among this many candidate pairs, some share a few words by chance.
_MANY_COMPARISONS = 50
_LEAST_SHARE_AMONG_MANY = 0.5
_MAX_LENGTH = 2000
_MAX_COMPARISONS = 2500
_MAX_WRAPPED_LINES = 12


def word_marks(lines: Sequence[Line]) -> dict[int, list[WordRange]]:
    """For the index of each line that has a counterpart, the columns that differ from it.

    Indentation is not marked, nor are words that have only moved to a line that continues the counterpart.
    """
    pairs = counterparts(lines)
    paired = {*pairs, *pairs.values()}
    marks: dict[int, list[WordRange]] = {}
    for added, removed in pairs.items():
        old, new = _unwrapped(lines, removed, paired), _unwrapped(lines, added, paired)
        gone, come = _differences(old.text, new.text)
        marks[removed], marks[added] = old.in_line(gone), new.in_line(come)
    return marks


class _Unwrapped(NamedTuple):
    """A line joined with those that it is wrapped over. Its own words are `text[start:end]`."""

    text: str
    start: int
    end: int
    indent: int

    def in_line(self, spans: list[WordRange]) -> list[WordRange]:
        """The parts of these spans of `text` that are in the line, as its columns."""
        shift = self.indent - self.start
        clipped = ((max(start, self.start), min(end, self.end)) for start, end in spans)
        return [(start + shift, end + shift) for start, end in clipped if start < end]


def _unwrapped(lines: Sequence[Line], at: int, paired: set[int]) -> _Unwrapped:
    """Joins the line with the changed lines that continue it, or that it continues, and that have no counterpart."""

    def neighbours(step: int) -> Iterator[str]:
        for other in range(at + step, at + step * _MAX_WRAPPED_LINES, step):
            if not 0 <= other < len(lines) or other in paired or lines[other].kind is not lines[at].kind:
                return
            upper, lower = (lines[index].text.strip() for index in sorted((other, other - step)))
            is_wrapped = upper.endswith(("(", "[", "{", ",")) or lower.startswith((")", "]", "}"))
            if not is_wrapped or len(lines[other].text) > _MAX_LENGTH:
                return
            yield lines[other].text.strip()

    own = lines[at].text.lstrip()
    above = "".join(f"{text} " for text in reversed(list(neighbours(-1))))
    text = " ".join([above + own, *neighbours(1)])
    return _Unwrapped(text, len(above), len(above + own), len(lines[at].text) - len(own))


def counterparts(lines: Sequence[Line]) -> dict[int, int]:
    """For the index of each added line that is an edit of a removed line, the index of that line."""
    found: dict[int, int] = {}
    for changed, group in groupby(range(len(lines)), lambda index: lines[index].kind in (Kind.ADDED, Kind.REMOVED)):
        if not changed:
            continue
        block = [index for index in group if lines[index].text.strip() and len(lines[index].text) <= _MAX_LENGTH]
        removed = [index for index in block if lines[index].kind is Kind.REMOVED]
        added = [index for index in block if lines[index].kind is Kind.ADDED]
        for old, new in _pairs([lines[index].text for index in removed], [lines[index].text for index in added]):
            found[added[new]] = removed[old]
    return found


@lru_cache(maxsize=200)
def _tokens_of(text: str) -> list[str]:
    """A line is asked about twice: to find its counterpart, and then to mark its words."""
    return _TOKEN.findall(text)


class _Compared:
    def __init__(self, text: str) -> None:
        self.tokens = list(filterfalse(str.isspace, _tokens_of(text.lstrip())))
        self.size = sum(map(len, self.tokens))
        self.setting = _KEY.match(text)

    def likeness(self, other: "_Compared", least_share: float) -> float:
        """Returns how alike the two lines are, up to 1. Zero means that one is not an edit of the other."""
        blocks = Indel.editops(self.tokens, other.tokens).as_matching_blocks()
        shared = "".join(token for block in blocks for token in self.tokens[block.a : block.a + block.size])
        share = 2 * len(shared) / (self.size + other.size or 1)
        if self.setting and other.setting:
            (key, value), (other_key, other_value) = self.setting.groups(), other.setting.groups()
            if key == other_key:
                return max(share, 0.5)
            # Two settings are not one because both are `true`. A computed value may just have a new name.
            renamed = value == other_value and Indel.normalized_similarity(key, other_key) >= 0.75
            if renamed or "(" not in value:
                return 0.5 * renamed
        return share if share > least_share and re.search(r"\w", shared) else 0


class _Chain(NamedTuple):
    likeness: float
    last: tuple[int, int]
    earlier: "_Chain | None"


_NO_PAIRS = _Chain(0, (0, 0), None)


def _best(*chains: _Chain) -> _Chain:
    return max(chains, key=itemgetter(0))


def _pairs(removed: list[str], added: list[str]) -> Iterator[tuple[int, int]]:
    """Yields the indexes of the most similar pairs that keep their order.

    A large block is compared near its diagonal.
    """
    if not (removed and added):
        return
    olds, news = [_Compared(text) for text in removed], [_Compared(text) for text in added]
    band = len(news) if len(olds) * len(news) <= _MAX_COMPARISONS else max(_MAX_COMPARISONS // len(olds), 3)
    least_share = _LEAST_SHARE if len(olds) * len(news) < _MANY_COMPARISONS else _LEAST_SHARE_AMONG_MANY
    ending_at: dict[int, _Chain] = {}
    settled = _NO_PAIRS
    for i, old in enumerate(olds):
        middle = i * len(news) // len(olds)
        window = range(max(middle - band, 0), min(middle + band + 1, len(news)))
        settled = _best(settled, *(ending_at.pop(j) for j in list(ending_at) if j < window.start))
        best = settled
        for j in window:
            rival = ending_at.get(j, _NO_PAIRS)
            if likeness := old.likeness(news[j], least_share):
                ending_at[j] = _best(rival, _Chain(best.likeness + likeness, (i, j), best))
            best = _best(best, rival)
    chain = _best(settled, *ending_at.values())
    while chain.earlier:
        yield chain.last
        chain = chain.earlier


def _differences(old: str, new: str) -> tuple[list[WordRange], list[WordRange]]:
    tokens = _tokens_of(old), _tokens_of(new)
    edits = [edit for edit in Indel.opcodes(*tokens) if edit.tag != "equal"]
    return (
        _spans(old, tokens[0], [(edit.src_start, edit.src_end) for edit in edits]),
        _spans(new, tokens[1], [(edit.dest_start, edit.dest_end) for edit in edits]),
    )


def _spans(text: str, tokens: list[str], changed: list[WordRange]) -> list[WordRange]:
    columns = [0, *accumulate(map(len, tokens))]
    spans: list[WordRange] = []
    for start, end in ((columns[first], columns[last]) for first, last in changed if first < last):
        # One mark reads better than two with only a space or a dot between them.
        if spans and text[spans[-1][1] : start].strip() in ("", "."):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
