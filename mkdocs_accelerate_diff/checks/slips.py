"""Whether a name is a slip of the fingers for another."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from ..model import Line, Location
from .blame import Finding

_NO_DIGITS = str.maketrans("", "", "0123456789")


def slip_for(name: str, others: Iterable[str]) -> str | None:
    close = process.extract(name, list(others), scorer=OSA.distance, processor=str.lower, score_cutoff=1, limit=None)
    return next((other for other, _, _ in sorted(close) if other != name and _is_slip(name, other)), None)


class Vocabulary:
    """For asking about many names. Two words that are one edit apart are equal once a letter or none is dropped."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        self._by_case: dict[str, list[str]] = defaultdict(list)
        self._near: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._by_letters[name.lower().translate(_NO_DIGITS)].append(name)
            self._by_case[name.lower()].append(name)
        for letters in self._by_letters:
            for shorter in _shortened(letters):
                self._near[shorter].append(letters)

    def slip_for(self, name: str) -> str | None:
        letters = name.lower().translate(_NO_DIGITS)
        near = {other for shorter in _shortened(letters) for other in self._near.get(shorter, ())} - {letters}
        others = [*self._by_case.get(name.lower(), ()), *(word for other in near for word in self._by_letters[other])]
        return slip_for(name, others) if others not in ([], [name]) else None


def misspelling(
    name: str, use: Line, count: int, meant: str, unused_import: Line | None, faulty: Collection[Location]
) -> list[Finding]:
    """`name` is used `count` times. If it is the import of `meant` that is misspelt, the uses are not at fault."""
    if unused_import and unused_import.origin in faulty:
        return []
    if unused_import and meant not in sys.stdlib_module_names and (count > 1 or name in sys.stdlib_module_names):
        return [Finding(unused_import, f"This imports '{meant}', but the code uses '{name}'. Spell them alike.")]
    return [Finding(use, f"Nothing defines '{name}'. Did you mean '{meant}'?")]


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(min(len(word), 100) + 1)}


def _is_slip(name: str, meant: str) -> bool:
    """Whether a difference of one edit is a slip of the fingers, unlike `x_train` beside `y_train` or a plural."""
    if name[0].isupper() != meant[0].isupper():
        return False
    if name.lower() == meant.lower():
        # `Runner` and `RUNNER` are two things, but `ORJsonResponse` is a mistyped `ORJSONResponse`.
        return not (name.isupper() or meant.isupper())
    pairs = list(zip(name.lower().split("_"), meant.lower().split("_"), strict=False))
    if name.count("_") != meant.count("_") or re.sub(r"\d", "", name).lower() == re.sub(r"\d", "", meant).lower():
        return False
    typed, word = next(pair for pair in pairs if pair[0] != pair[1])
    if min(len(typed), len(word)) < 4:
        return False
    if sorted(typed) == sorted(word) or re.sub(r"(.)\1", r"\1", typed) == re.sub(r"(.)\1", r"\1", word):
        return not typed.endswith("ss")
    at = Prefix.similarity(typed, word)
    is_inside = 0 < at < max(len(typed), len(word)) - 1
    return is_inside and (len(typed) != len(word) or len(word) >= 6)
