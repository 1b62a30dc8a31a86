"""A title from a file's name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..syntax.masking import IN_STRING, mask

# Not a part of a name, a path or a flag.
_WORD = re.compile(r"(?<![\w./`$])(?<!--)[^\W_]+(?![\w/=(]|\.\w)")
_ACRONYM_IN_A_NAME = re.compile(r"(?<![A-Z_])[A-Z]{2,}(?=[A-Z][a-z])|(?<=[a-z])[A-Z]{2,}\d*\b")
_CALLED_ACRONYM = re.compile(r"\b[A-Z]{2,}\d*(?=\()")
_CODE_SPAN = re.compile(r"`[^`]+`")
_MIXED_CASE_NAME = re.compile(r"\b(?=\w*[a-z])[A-Za-z][a-z\d]*[A-Z][^\W_]*\b")
_NUMBERED = re.compile(r"([^\W\d_]{2,})(\d+[a-z]?)")
_SHORTEST_PART = 3
_COUNTED = ("chapter", "demo", "example", "exercise", "lesson", "part", "stage", "step", "tutorial", "version")


class _Occurrence(NamedTuple):
    spelling: str
    is_by_position: bool = False
    """Whether its capital is only that of a heading, or of the start of a sentence."""


def title_from(name: str, script: Sequence[str] = (), language: str = "") -> str:
    """The name as words, each spelt as in the script's comments and strings: `local_sgd` may give "Local SGD"."""
    words = [
        own for word in _words_in(name) for part in _parted(word, script) for own in _spaced(part, script, language)
    ]
    uses = Counter(_uses(script, language, {word for word in words if word.islower()}))
    first, *rest = (_spelt(word, uses) for word in words)
    is_spelt_so = first != words[0]
    return " ".join([first if is_spelt_so else first[:1].upper() + first[1:], *rest])


def category_from(folder: str) -> str:
    """The folder's name as words. No number is set apart, so that a directive can ask for it by that name."""
    words = " ".join(_words_in(folder))
    return words[:1].upper() + words[1:]


def _words_in(name: str) -> list[str]:
    return re.sub(r"[-_\s]+", " ", name).split() or [name]


def _parted(word: str, script: Sequence[str]) -> Sequence[str]:
    """Parts a serial number from its word, as in `step2` and `ex01`. A name such as `sha256` stays whole."""
    found = _NUMBERED.fullmatch(word)
    if not found:
        return [word]
    is_padded = found[2].startswith("0") and not any(word.lower() in text.lower() for text in script)
    return found.groups() if is_padded or found[1].lower() in _COUNTED else [word]


def _spaced(word: str, script: Sequence[str], language: str) -> Sequence[str]:
    """Parts a name such as `ratelimit` into words of the script's prose, unless the script has it as one word."""
    if len(word) < 2 * _SHORTEST_PART or not (word.isalpha() and word.islower()):
        return [word]
    lines = [text.lower() for text in script]
    if any(word in _WORD.findall(text) for text in lines if word in text):
        return [word]
    # All the script's words are far quicker to find than those of its prose.
    if not _fewest_parts(word, set(re.findall(r"[^\W_]+", "\n".join(lines)))):
        return [word]
    pieces = {word[at : at + _SHORTEST_PART] for at in range(len(word) - _SHORTEST_PART + 1)}
    return _fewest_parts(word, {use.spelling.lower() for use in _uses(script, language, pieces)}) or [word]


def _fewest_parts(word: str, known: set[str]) -> list[str]:
    """The known words that make up the word. Empty if none do."""
    fewest: dict[int, list[str]] = {0: []}
    for end in range(_SHORTEST_PART, len(word) + 1):
        ways = [[*parts, word[at:end]] for at, parts in fewest.items() if end - at >= _SHORTEST_PART]
        if ways := [way for way in ways if way[-1] in known]:
            fewest[end] = min(ways, key=len)
    return fewest.get(len(word), [])


def _spelt(word: str, uses: Counter[_Occurrence]) -> str:
    """An acronym must be as common as the plain word, since prose may shout. A proper name is never written plain."""
    lower, capitalised = uses[_Occurrence(word)], word.capitalize()
    plain = lower + uses[_Occurrence(capitalised)] + uses[_Occurrence(capitalised, is_by_position=True)]
    for (spelling, _), count in uses.most_common():
        if spelling.lower() == word and spelling not in (word, capitalised) and count >= plain:
            return spelling
    return capitalised if uses[_Occurrence(capitalised)] and not lower else word


def _uses(script: Sequence[str], language: str, words: set[str]) -> Iterator[_Occurrence]:
    """The words of the comments and strings, and the acronyms and mixed case of names, on lines that hold `words`."""
    for text, masked in zip(script, mask(script, language), strict=True):
        if not any(word in text.lower() for word in words):
            continue
        names = _MIXED_CASE_NAME.findall(masked) + _CALLED_ACRONYM.findall(masked)
        yield from map(_Occurrence, _ACRONYM_IN_A_NAME.findall(text) + names)
        prose = "".join(
            char if code in (" ", IN_STRING) else "\n"
            for char, code in zip(text, masked.ljust(len(text)), strict=False)
        )
        for phrase in re.split(r"\n|[.!?:] ", _CODE_SPAN.sub("\n", prose)):
            found = _WORD.findall(phrase)
            long_words = [word for word in found[1:] if len(word) > 2]
            is_heading = 3 * sum(map(str.istitle, long_words)) > len(long_words)
            if found[1:] and not phrase.isupper():
                yield from (
                    _Occurrence(word, word.istitle() and (is_heading or not at)) for at, word in enumerate(found)
                )
