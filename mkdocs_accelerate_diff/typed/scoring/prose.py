"""How badly the indentation of some prose suits it, be it a page or a docstring."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...syntax.guess import UNDERLINE
from ...syntax.masking import depth_of
from .signs import UNLIKELY, UNUSUAL, WRONG

_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)]|\.\.) {1,3}(?=\S)")
_QUOTES = re.compile(r"\s*r?(?:\"\"\"|''')(?=\S)")
_TAKES_ANY_MARGIN = re.compile(r"::$|^\s*\.\. [\w-]+::")
"""What opens a literal block or a directive in reST."""
_LEADS = re.compile(r"""[:(\[{]$|^(?:[-*:]|\d+\.|\.\. |!!!|```|[\w.*`]+(?:, [\w*]+)*(?: ?\(.*\))? ?:|[\w.]+$)""")
"""A heading, an item or a term, under which text may be indented."""


def prose_faults(texts: Sequence[str], step: int, language: str = "docstring") -> Iterator[float]:
    """The cost of each change of margin. Prose mostly moves by whole levels, and returns to an earlier margin."""
    lines = [text for text in texts if text.strip()]
    margins = {depth_of(text) for text in lines[:1]}
    for above, text in pairwise(lines):
        start, depth = depth_of(above), depth_of(text)
        if depth != start and UNDERLINE.match(text):
            yield WRONG
        elif depth not in margins:
            yield _rise_cost(above, depth, step) if depth > start else _fall_cost(depth, margins, step)
        elif depth > start and not _LEADS.search(above.strip()) and language != "docstring":
            yield UNUSUAL
        margins.add(depth)


def _rise_cost(above: str, depth: int, step: int) -> float:
    rise, bullet = depth - depth_of(above), _BULLET.match(above)
    if bullet and depth == bullet.end():
        return 0
    if _TAKES_ANY_MARGIN.search(above):
        return UNUSUAL * (rise != step)
    if (quotes := _QUOTES.match(above)) and depth == quotes.end():
        return UNUSUAL
    if rise == 1:
        return UNUSUAL if above.lstrip()[0] in "([{'\"" else WRONG
    if rise == step:
        return UNUSUAL * (not _LEADS.search(above.strip()))
    if re.fullmatch(r"[ (\[{]\S", above[depth - 1 : depth + 1]) and rise > step:
        return UNUSUAL
    return _off_level(rise, step) + UNUSUAL * (not _LEADS.search(above.strip()))


def _fall_cost(depth: int, margins: set[int], step: int) -> float:
    if margins & {depth - 1, depth + 1}:
        return WRONG
    if depth > min(margins):
        return UNUSUAL + _off_level(depth - min(margins), step)
    # What is in sight so far may hang under a word that is not.
    fall = min(margins) - depth
    return min(_off_level(fall, step), UNUSUAL if fall > 6 else WRONG)


def _off_level(distance: int, step: int) -> float:
    return 0 if distance % step == 0 else UNLIKELY if distance % 2 and distance != 3 else 3 * UNUSUAL
