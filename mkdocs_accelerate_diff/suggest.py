"""The closest match to something mistyped."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process


def closest(word: str, choices: Iterable[str], cutoff: int = 60) -> str | None:
    match = process.extractOne(word, sorted(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff)
    return match[0] if match else None


def hint(word: str, choices: Iterable[str], otherwise: str = "", cutoff: int = 60) -> str:
    """A sentence that says how to mend `word`."""
    known = list(choices)
    if match := closest(word, known, cutoff):
        return f"Did you mean '{match}'?"
    return otherwise or f"Use one of: {', '.join(known)}."
