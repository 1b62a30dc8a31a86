"""How badly the indentation of some lines suits their structure. The lines may start and stop anywhere."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ...model import indent_of, is_elision
from ...syntax.masking import IN_STRING, bracket_balance, depth_of
from ...syntax.openers import PROSE, opens
from ...syntax.skeleton import is_starred, skeleton, starts_in_a_comment
from .code import code_faults, is_chained
from .prose import prose_faults
from .signs import UNLIKELY, UNUSUAL, WRONG, off_step
from .yaml import yaml_faults

_DOCSTRING = re.compile(r"\s*r?(?:'''|\"\"\")(?!\\)")
_PYTHON_QUOTES = re.compile(r"(?:\w+ = r?)?(?:'''|\"\"\")")


def awkwardness(texts: Sequence[str], language: str, step: int) -> float:
    """The total cost of the lines' indentation. Zero for code that nests as it should, by `step` columns a level."""
    if language == "yaml":
        return sum(sum(yaml_faults(list(run), step)) for is_gap, run in groupby(texts, _ends_yaml) if not is_gap)
    if language in PROSE:
        return sum(prose_faults([text for text in texts if not is_elision(text) or indent_of(text)], step, language))
    if language != "python" and starts_in_a_comment(texts) and not _is_starred(texts[0], language):
        # A comment with no stars down its side keeps no margin.
        texts = texts[[text.strip() for text in texts].index("*/") + 1 :]
    masked = skeleton(texts, language)
    cost = 0.0
    for is_gap, run in groupby(zip(texts, masked, strict=True), lambda pair: is_elision(pair[0])):
        code = [] if is_gap else [line for _, line in run if line]
        cost += sum(code_faults(code, language, step))
    cost += sum(_faults_of_asides(texts, masked, language, step))
    cost += sum(_faults_of_strings(texts, masked, step))
    for pair in pairwise(texts):
        if pair[0].lstrip()[:1] in ".*" and depth_of(pair[0]) != depth_of(pair[1]):
            cost += UNLIKELY * (all(map(is_chained, pair)) or all(_is_starred(text, language) for text in pair))
    return cost


def _faults_of_strings(texts: Sequence[str], masked: list[str], step: int) -> Iterator[float]:
    """The costs of the lines in long strings, which are scored as prose.

    A string's first margin is that of the line that opens it, unless it is data set flush left.
    """
    for is_inside, run in groupby(range(len(texts)), lambda at: masked[at].startswith(IN_STRING)):
        if not is_inside:
            continue
        places = list(run)
        first, end = places[0], places[-1] + 1
        lines = texts[first:end]
        if first and (_DOCSTRING.match(texts[first - 1]) or not any(text[:1].strip() for text in lines)):
            yield from prose_faults([texts[first - 1], *lines], step)
        else:
            yield from prose_faults(lines, step)
        if not first and (below := next(filter(None, masked[end:]), "")):
            yield _cost_below_a_string(lines[-1], depth_of(below), step)


def _cost_below_a_string(last: str, depth: int, step: int) -> float:
    """The cost of the first code below a string that starts out of sight, whose `last` line alone shows its depth."""
    fall = depth_of(last) - depth
    if last.strip() not in ('"""', "'''"):
        return min(off_step(fall, step), UNUSUAL)
    return WRONG if fall < 0 and indent_of(last) else off_step(fall, step)


def _faults_of_asides(texts: Sequence[str], masked: list[str], language: str, step: int) -> Iterator[float]:
    """The costs of comments and indented elisions that do not line up with their neighbours."""
    rows = [
        (text, "" if is_elision(line) else line)
        for text, line in zip(texts, masked, strict=True)
        if text.strip() and (text[0] in " \t" or not is_elision(text))
    ]
    for (above_text, above), (text, line) in pairwise(rows):
        may_be_aligned = not line and language == "python" and _ends_a_call(above)
        if (above and line) or line.startswith(IN_STRING) or may_be_aligned:
            continue
        rise = level_of(text, language) - level_of(above_text, language)
        is_header = above.endswith(":") or opens(above.strip(), language)
        yield UNLIKELY * (rise <= 0 and not line and is_header)
        is_expected = is_header if rise > 0 else line.lstrip().startswith((")", "]", "}"))
        yield off_step(rise, step)
        if rise and not is_expected:
            # Two comments may be one text, and a Python block may end with either.
            is_loose = not (above or line) or (rise < 0 and language == "python")
            yield UNUSUAL * (1 if above and rise < 0 else 2 if is_loose else 3)


def _ends_yaml(text: str) -> bool:
    """Whether the line ends a run of YAML: it is an elision, or the flush quotes of the Python string around it."""
    return is_elision(text) or bool(_PYTHON_QUOTES.match(text))


def _ends_a_call(masked: str) -> bool:
    """Whether the line has a call's last argument, which may be aligned with its bracket at any depth."""
    return bracket_balance(masked) < 0 and masked.lstrip()[0] not in ")]}"


def _is_starred(text: str, language: str) -> bool:
    return language != "python" and language not in PROSE and is_starred(text)


def level_of(text: str, language: str) -> int:
    """A line's depth, less one for the star of a block comment, which stands one column to the right."""
    return depth_of(text) - ("*" in text and _is_starred(text, language))
