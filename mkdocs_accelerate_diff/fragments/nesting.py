"""How badly the indentation of some lines suits their structure. The lines may start and stop anywhere."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..model import indent_of, is_elision
from .code_nesting import code_faults, is_chained
from .guess import UNDERLINE
from .masking import IN_STRING, bracket_balance, depth_of
from .outline import outline, starts_in_a_comment
from .signs import UNLIKELY, UNUSUAL, WRONG, off_step
from .yaml_nesting import yaml_faults

PROSE = ("text", "markdown", "restructuredtext", "console")
_BULLET = re.compile(r"( *)(?:[-*]|\d+\.) {1,3}(?=\S)")
_PYTHON_QUOTES = re.compile(r"(?:\w+ = r?)?(?:'''|\"\"\")")


def awkwardness(texts: Sequence[str], language: str, step: int) -> float:
    """Zero for code that nests as it should, by `step` columns a level."""
    if language == "yaml":
        return sum(sum(yaml_faults(list(run), step)) for is_gap, run in groupby(texts, _ends_yaml) if not is_gap)
    if language in PROSE:
        texts = list(_without_hanging(texts))
    elif language != "python" and starts_in_a_comment(texts) and not _is_starred(texts[0], language):
        # A comment with no stars down its side keeps no margin.
        texts = texts[[text.strip() for text in texts].index("*/") + 1 :]
    masked = [""] * len(texts) if language in PROSE else outline(texts, language)
    cost = 0.0
    for is_gap, run in groupby(zip(texts, masked, strict=True), lambda pair: is_elision(pair[0])):
        code = [] if is_gap else [line for _, line in run if line]
        cost += sum(code_faults(code, language == "python", step))
    is_in_prose = language == "python" and any(line.startswith(IN_STRING) for line in masked)
    cost += sum(_faults_of_text(list(_without_hanging(texts)) if is_in_prose else texts, masked, language, step))
    for pair in pairwise(texts) if language not in PROSE else ():
        if pair[0].lstrip()[:1] in ".*" and depth_of(pair[0]) != depth_of(pair[1]):
            cost += UNLIKELY * (all(map(is_chained, pair)) or all(_is_starred(text, language) for text in pair))
    return cost


def _faults_of_text(texts: Sequence[str], masked: list[str], language: str, step: int) -> Iterator[float]:
    """Comments, the text of strings, and lines on the two sides of a gap, mostly line up with their neighbours."""
    rows = [
        (text, "" if is_elision(line) else line)
        for text, line in zip(texts, masked, strict=True)
        if text.strip() and (text[0] in " \t" or not is_elision(text))
    ]
    habits: set[frozenset[int]] = set()
    for (above_text, above), (text, line) in pairwise(rows):
        if (above and line and line[0] != IN_STRING) or (not line and language == "python" and _ends_a_call(above)):
            continue
        above_depth, depth = level_of(above_text, language), level_of(text, language)
        rise, margins = depth - above_depth, frozenset((above_depth, depth))
        opens = above.endswith((":", "(", "[", "{"))
        yield UNLIKELY * (rise <= 0 and not line and opens)
        yield WRONG * bool(rise and (UNDERLINE.match(above_text) or UNDERLINE.match(text)))
        if all(own[:1] in IN_STRING for own in (above, line)):
            # Text that goes to and fro between two margins shows one habit.
            if margins in habits:
                continue
            habits.add(margins)
        is_prose = language in PROSE or (language == "python" and line.startswith(IN_STRING))
        if line.startswith(IN_STRING):
            is_expected = above_text.endswith(("(", "`")) if rise > 0 else text.lstrip().startswith((")", "`"))
        else:
            is_expected = opens if rise > 0 else line.lstrip().startswith((")", "]", "}"))
        # Prose is indented by two and by three as well.
        yield min(off_step(rise, step), UNUSUAL) if is_prose and abs(rise) > 1 else off_step(rise, step)
        yield UNUSUAL * bool(rise and not is_expected) * (1 + (rise > 0 or not above))


def _ends_yaml(text: str) -> bool:
    """Three quotes in the first column, or after a name there, bound the Python string that holds it."""
    return is_elision(text) or bool(_PYTHON_QUOTES.match(text))


def _ends_a_call(masked: str) -> bool:
    """With an argument, which may be aligned with its bracket at any depth."""
    return bracket_balance(masked) < 0 and masked.lstrip()[0] not in ")]}"


def _without_hanging(texts: Sequence[str]) -> Iterator[str]:
    """The further lines of a list's item hang under its text, and count as level with its bullet."""
    bullet = None
    for text in texts:
        is_hanging = bullet and len(indent_of(text)) == bullet.end() and not _BULLET.match(text)
        yield bullet[1] + text.lstrip() if bullet and is_hanging else text
        bullet = _BULLET.match(text) or (bullet if is_hanging or not text.strip() else None)


def _is_starred(text: str, language: str) -> bool:
    return language not in ("python", *PROSE) and text.lstrip()[:2] in ("* ", "*/", "*")


def level_of(text: str, language: str) -> int:
    """A line's depth. The stars of a block comment stand one to the right of it."""
    return depth_of(text) - _is_starred(text, language)
