"""Whether one name was typed for another: to suspect it, to suggest the other, and to put that in its place."""

import re
import string
from collections.abc import Collection, Container, Iterable
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column + row / 2) for row, keys in enumerate(_KEYBOARD) for column, key in enumerate(keys)}
_ENDINGS = ("s", "d", "r", "y")
_LONGEST = 60


class _Edit(NamedTuple):
    """The one word in which two names differ."""

    typed: str
    meant: str

    @property
    def at(self) -> int:
        return Prefix.similarity(self.typed, self.meant)

    @property
    def is_stutter(self) -> bool:
        """Whether letters are only swapped, doubled or undoubled."""
        typed, meant = (re.sub(r"(.)\1", r"\1", word) for word in self)
        return sorted(self.typed) == sorted(self.meant) or typed == meant

    @property
    def is_next_key(self) -> bool:
        keys = [_KEYS.get(word[self.at : self.at + 1]) for word in self]
        if not (keys[0] and keys[1]) or len(self.typed) != len(self.meant):
            return False
        return abs(keys[0][0] - keys[1][0]) <= 1 and abs(keys[0][1] - keys[1][1]) <= 1

    @property
    def is_plausible(self) -> bool:
        """Unlike `get` for `set`, `sync` for `async` or `stop` for `step`."""
        if self.is_stutter:
            return True
        longest = max(map(len, self))
        return self.at > 0 and longest >= 4 and (len(self.typed) != len(self.meant) or longest >= 6 or self.is_next_key)

    @property
    def is_inflection(self) -> bool:
        shorter, longer = sorted(self, key=len)
        return longer[:-1] == shorter and longer.endswith(_ENDINGS)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+", name)]


def _edit(name: str, other: str) -> _Edit | None:
    """None unless the two differ by one edit of letters."""
    if OSA.distance(name.lower(), other.lower()) != 1 or re.findall(r"\d+", name) != re.findall(r"\d+", other):
        return None
    for split in (words_of, lambda whole: whole.lower().split("_")):
        if len(split(name)) == len(split(other)):
            changed = [_Edit(*pair) for pair in zip(split(name), split(other), strict=True) if pair[0] != pair[1]]
            if len(changed) == 1 and all(changed[0]):
                return changed[0]
    return None


def _within(name: str, others: Iterable[str], edits: int) -> list[str]:
    close = process.extract(
        name, list(others), scorer=OSA.distance, processor=str.lower, score_cutoff=edits, limit=None
    )
    return [other for _, other in sorted((distance, other) for other, distance, _ in close) if other != name]


def slip_for(name: str, others: Iterable[str]) -> str | None:
    """The name so like this one that the likeness alone shows a mistake."""
    return next((other for other in _within(name, others, 1) if _is_slip(name, other)), None)


def _is_slip(name: str, meant: str) -> bool:
    """Unlike `x_train` beside `y_train`, or a plural."""
    if name[0].isupper() != meant[0].isupper():
        return False
    if name.lower() == meant.lower():
        # `Runner` and `RUNNER` are two things, but `ORJsonResponse` is a mistyped `ORJSONResponse`.
        return not (name.isupper() or meant.isupper())
    edit = _edit(name, meant)
    if not edit or min(map(len, edit)) < 4:
        return False
    if edit.is_stutter:
        return not edit.typed.endswith("ss")
    if not 0 < edit.at < max(map(len, edit)) - 1:
        return False
    is_telling = len(edit.typed) != len(edit.meant) or len(edit.meant) >= 6
    return is_telling or (edit.is_next_key and not _is_english(edit.typed))


def neighbours(name: str, names: Container[str]) -> list[str]:
    """Those one edit away. It takes no longer for a large collection."""
    letters = string.ascii_uppercase if name.isupper() else string.ascii_lowercase
    cuts = [(name[:at], name[at:]) for at in range(len(name) + 1)] if len(name) <= _LONGEST else []
    edits = [start + end[1:] for start, end in cuts]
    edits += [start + end[1:2] + end[:1] + end[2:] for start, end in cuts]
    edits += [start + end[:1].swapcase() + end[1:] for start, end in cuts]
    edits += [start + letter + rest for start, end in cuts for rest in (end, end[1:]) for letter in letters]
    return sorted({edit for edit in edits if edit in names} - {name})


def alike(name: str, others: Collection[str]) -> list[str]:
    """All that `suggestion` may choose from, however many others there are."""
    letters = sorted(name.lower().replace("_", ""))
    same_size = (
        other for other in others if abs(len(other) - len(name)) <= 2 and len(other) - other.count("_") == len(letters)
    )
    return [
        *(other for other in same_size if sorted(other.lower().replace("_", "")) == letters),
        *_within(name, others, 2),
    ]


def suggestion(name: str, others: Iterable[str]) -> str | None:
    """What was probably meant: the same words in another order or style, or else a near spelling."""
    choices = sorted(other for other in others if other != name and other.startswith("_") <= name.startswith("_"))
    words, letters = sorted(words_of(name)), sorted(name.lower().replace("_", ""))
    for other in (other for other in choices if len(other) - other.count("_") == len(letters)):
        is_restyled = other.lower().replace("_", "") == name.lower().replace("_", "")
        if is_restyled or (sorted(other.lower().replace("_", "")) == letters and sorted(words_of(other)) == words):
            return other
    for other in _within(name, choices, 2):
        edit = _edit(name, other)
        if edit.is_plausible if edit else _is_garbled(name, other):
            return other
    return None


def _is_garbled(name: str, other: str) -> bool:
    """Whether two edits lie in the same long word."""
    changed = [pair for pair in zip(words_of(name), words_of(other), strict=False) if pair[0] != pair[1]]
    if len(changed) != 1 or len(words_of(name)) != len(words_of(other)):
        return False
    return min(map(len, changed[0])) >= 8 and Prefix.similarity(*changed[0]) >= 2


def sure_mend(name: str, others: Collection[str], known: Container[str] = ()) -> str | None:
    """The only name that is one key away, if what was typed is no word: of English, or among the `known` ones."""
    close = [other for other in _within(name, others, 1) if other.startswith("_") == name.startswith("_")]
    if len(close) != 1 or suggestion(name, others) != close[0]:
        return None
    [meant] = close
    if name[0].isupper() != meant[0].isupper() or name.isupper() != meant.isupper():
        return None
    if name.lower().replace("_", "") == meant.lower().replace("_", ""):
        return meant if name.strip("_") != meant.strip("_") else None
    edit = _edit(name, meant)
    if not edit or edit.is_inflection or max(map(len, edit)) < 4 or edit.typed in known or _is_english(edit.typed):
        return None
    return meant


def is_spelt_right(name: str) -> bool:
    """Whether it is made of everyday words."""
    return all(map(_is_english, words_of(name)))


def _is_english(word: str) -> bool:
    return any(
        form in _manual_words() for form in (word, word + "s", word + "ed", word + "ing", word.removesuffix("s"))
    )


@cache
def _manual_words() -> frozenset[str]:
    """Python carries its own reference manual, which has the everyday words of programming."""
    from pydoc_data.topics import topics

    return frozenset(re.findall(r"[a-z]+", " ".join(topics.values()).lower()))


def did_you_mean(name: str, others: Iterable[str], otherwise: str) -> str:
    return f"Did you mean '{meant}'?" if (meant := suggestion(name, others)) else otherwise
