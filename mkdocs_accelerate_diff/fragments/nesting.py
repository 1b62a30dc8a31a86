"""How badly the indentation of some lines suits their structure. The lines may start and stop anywhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from ..model import indent_of, is_elision
from .guess import SENTENCE, UNDERLINE
from .masking import IN_STRING, bracket_balance, depth_of, mask, with_double_quotes
from .signs import UNLIKELY, UNUSUAL, WRONG, off_level, off_step
from .yaml_nesting import yaml_faults

PROSE = ("text", "markdown", "restructuredtext", "console")
_BRACKET = re.compile(r"[()\[\]{}]")
_BALANCED = re.compile(r"(?:[^()\[\]{}]++|[(\[{][^()\[\]{}]*+[)\]}])*+")
_BULLET = re.compile(r"( *)(?:[-*]|\d+\.) {1,3}(?=\S)")
_CASE = re.compile(r"\s*(?:case |default:$)")
_OPEN_TAG = re.compile(r"<(?!(?:br|hr|img|input|link|meta|source)\b)(?:[A-Za-z][^<]*)?(?<![/=-])>$")
_HEADS_A_BLOCK = re.compile(
    r"(?:if|els\w+|elif|for|while|unless|def|class|module|begin|rescue|when|case|function)\b|.*\b(?:do|then)\b|[<A-Z]"
)
_AFTER_A_STRING = re.compile(r'"""(?:\.\w+\(|[),]+$| %| +#|#"$)')
_DECLARES = re.compile(r"\s*(?:const|let|var) .*,$")
_OPERATORS = (" +", "&&", "||")
_PYTHON_QUOTES = re.compile(r"(?:\w+ = r?)?(?:'''|\"\"\")")
_STATEMENT = re.compile(
    r"\s*(?:(?:if|for|while|with|try|def|class)\b.*:$|(?:return|import|raise)\b|pass$|# |(?:def )?[\w.]+(?: = |\())"
)


def outline(texts: Sequence[str], language: str) -> list[str]:
    """The lines masked, with tags as braces. They may start or stop inside a docstring or a comment."""
    if language == "python":
        texts = with_double_quotes(texts)
        lead = ['"""'] * _starts_in_a_docstring(texts)
        is_left_open = (len(lead) + sum(text.count('"""') for text in texts)) % 2
        return mask([*lead, *texts, *['"""'] * is_left_open])[len(lead) : len(lead) + len(texts)]
    if language == "yaml":
        return mask(texts, language)
    lead = ["/*"] * _starts_in_a_comment(texts)
    masked = mask([*lead, *texts], language)[len(lead) :]
    # Code stands where the comment in front of it starts.
    return [
        _with_tags_as_braces(indent_of(text) + line.lstrip() if line[:1].isspace() else line)
        for text, line in zip(texts, masked, strict=True)
    ]


def _starts_in_a_comment(texts: Sequence[str]) -> bool:
    return next((text.strip() for text in texts if "/*" in text or "*/" in text), "") == "*/"


def _starts_in_a_docstring(texts: Sequence[str]) -> bool:
    filled = [text.strip() for text in texts if text.strip()]
    at = next((at for at, text in enumerate(filled) if '"""' in text), None)
    if at is None or filled[at].count('"""') > 1:
        return False
    if not filled[at].endswith('"""'):
        return bool(_AFTER_A_STRING.search(filled[at]))
    if filled[at] == '"""':
        if at:
            above = next((text for text in reversed(filled[:at]) if not text.startswith("# ")), "")
            # An attribute's docstring follows its value, and text follows its quotes.
            is_attached = above in (")", "]", "}") and '"""' in filled[at + 2 :] and SENTENCE.search(filled[at + 1])
            return not (above.partition(" # ")[0].rstrip().endswith(("(", ":", ",")) or is_attached)
        below = takewhile(lambda text: '"""' not in text, texts[1:4])
        return len(texts) > 1 and (not texts[1].strip() or any(map(_STATEMENT.match, below)))
    return not filled[at].removesuffix('"""').rstrip("rfb ").endswith(("=", "(", ",", "return"))


def _with_tags_as_braces(masked: str) -> str:
    code = masked.lstrip()
    if code.startswith(("* ", "*/")) or code == "*":
        return ""
    if code.startswith("</"):
        return indent_of(masked) + "}"
    return masked + "{" * bool(_OPEN_TAG.match(code))


def awkwardness(texts: Sequence[str], language: str, step: int) -> float:
    """Zero for code that nests as it should, by `step` columns a level."""
    if language == "yaml":
        return sum(sum(yaml_faults(list(run), step)) for is_gap, run in groupby(texts, _ends_yaml) if not is_gap)
    if language in PROSE:
        texts = list(_without_hanging(texts))
    elif language != "python" and _starts_in_a_comment(texts) and not _is_starred(texts[0], language):
        # A comment with no stars down its side keeps no margin.
        texts = texts[[text.strip() for text in texts].index("*/") + 1 :]
    masked = [""] * len(texts) if language in PROSE else outline(texts, language)
    cost = 0.0
    for is_gap, run in groupby(zip(texts, masked, strict=True), lambda pair: is_elision(pair[0])):
        code = [] if is_gap else [line for _, line in run if line]
        cost += sum(_faults(code, language == "python", step))
    is_in_prose = language == "python" and any(line.startswith(IN_STRING) for line in masked)
    cost += sum(_faults_of_text(list(_without_hanging(texts)) if is_in_prose else texts, masked, language, step))
    for pair in pairwise(texts) if language not in PROSE else ():
        if pair[0].lstrip()[:1] in ".*" and depth_of(pair[0]) != depth_of(pair[1]):
            cost += UNLIKELY * (all(map(_is_chained, pair)) or all(_is_starred(text, language) for text in pair))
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


@dataclass
class _Bracket:
    depth: int | None = None
    """Of the statement that opens it, if that is in sight."""
    column: int | None = None
    """Of an item that follows it on its line."""
    case: int | None = None
    """The depth of its `case` labels."""
    levels: list[int] = field(default_factory=list)
    """The depths that are open within it."""


def _faults(code: list[str], is_python: bool, step: int) -> Iterator[float]:
    brackets = [_Bracket()]
    for second_above, above, line in zip(["", "", *code], ["", *code], code, strict=False):
        inner, depth = brackets[-1], depth_of(line)
        closes = line.lstrip()[0] in ")]}"
        if line.startswith(IN_STRING):
            pass
        elif is_python and above.endswith("\\") and inner.levels and depth > inner.levels[-1] + 1:
            # A continued line may stand at any depth, and opens no level.
            yield UNLIKELY * (second_above.endswith("\\") and depth != depth_of(above))
        elif closes and inner.depth is not None:
            is_aligned = depth == inner.depth or (is_python and depth == inner.column)
            yield 0 if is_aligned else UNLIKELY if depth in inner.levels[:1] or inner.column else WRONG
        elif closes:
            # A chain of calls stands a level deeper than its statement, which may be out of sight.
            off = off_step if _is_chained(above) else off_level
            yield sum(WRONG * (depth >= level) or off(level - depth, step) for level in inner.levels[:1])
        elif inner.case is not None and _CASE.match(line):
            yield WRONG * (depth != inner.case)
            inner.levels[:] = [*(level for level in inner.levels if level < depth), depth]
        elif inner.levels:
            yield _next_line(inner, second_above, above, line, is_python, step)
        else:
            inner.levels.append(depth)
            if depth == inner.depth and not is_python and _CASE.match(line):
                yield UNUSUAL / 2
            elif inner.depth is not None and depth != inner.column:
                yield _first_line(depth - inner.depth, step, bool(inner.column) and above.endswith(_OPERATORS))
        if not is_python and _CASE.match(line):
            inner.case = depth
        for found in () if _BALANCED.fullmatch(line) else _BRACKET.finditer(line):
            if found[0] in "([{":
                outer = brackets[-1]
                column = found.end() if found.end() < len(line) else None
                brackets.append(_Bracket(outer.levels[-1] if outer.levels else outer.depth, column))
            elif len(brackets) > 1:
                brackets.pop()
            else:
                brackets[0] = _Bracket(levels=[depth] * closes)


def _first_line(rise: int, step: int, goes_on: bool) -> float:
    """In a bracket. One that goes on with an expression need not stand a whole level deeper."""
    if rise <= 0:
        return WRONG
    return min(off_level(rise, step), UNUSUAL + off_step(rise, 2)) if goes_on else off_level(rise, step)


def _is_chained(line: str) -> bool:
    return (code := line.lstrip())[:1] == "." and not code.startswith("...")


def _next_line(bracket: _Bracket, second_above: str, above: str, line: str, is_python: bool, step: int) -> float:
    levels, depth = bracket.levels, depth_of(line)
    if depth == levels[-1] and above[-1] not in ":=>\\" and not _is_chained(line):
        return 0
    has_blocks = is_python and bracket.depth is None
    must_indent = has_blocks and above.endswith(":")
    is_branch = second_above.endswith(" ?") and above.endswith(" :")
    if depth > levels[-1]:
        rise = depth - levels[-1]
        levels.append(depth)
        if is_branch:
            return UNLIKELY + off_step(rise, step)
        if above.endswith("\\"):
            return UNLIKELY * (rise == 1 or above.lstrip()[:2] == line.lstrip()[:2] == "--")
        if not is_python and _DECLARES.match(above):
            return off_step(rise, 2)
        if above[-1] in ";,}" and line.lstrip()[0] not in "?:&|+" and not _is_chained(line):
            return WRONG
        is_operand = not is_python and (above.endswith(_OPERATORS) or line.lstrip().startswith("+ "))
        if is_operand and rise in (2 * step, len("return ") * above.lstrip().startswith("return ")):
            # Many styles continue an expression two levels deep, or under its start.
            return UNUSUAL / 2
        is_cut_short = above[-1] in ":=>|&+-*/.?%" or line.lstrip()[0] in ".?:|&+-*/<%"
        if must_indent or is_cut_short or (not is_python and _HEADS_A_BLOCK.match(above.lstrip())):
            return off_level(rise, step)
        return (WRONG if has_blocks else UNLIKELY) + off_level(rise, step)
    cost = WRONG * must_indent + UNLIKELY * above.endswith("=>")
    cost += UNUSUAL * ((above[-1] in ":=\\" and not is_branch) or (_is_chained(line) and not _is_chained(above)))
    cost += UNLIKELY * (depth < levels[-1] and above.endswith(_OPERATORS))
    if depth < levels[0]:
        # Only a language without braces leaves a block with no sign of it.
        is_braced = not is_python and above[-1] in ";,}" and not line.endswith(":")
        is_braced &= not second_above.endswith(_OPERATORS) and above.lstrip()[0] not in "?:&|"
        cost += WRONG if bracket.depth is not None else UNLIKELY * is_braced + off_step(levels[0] - depth, step)
    elif depth not in levels:
        cost += WRONG
    levels[:] = [*(level for level in levels if level < depth), depth]
    return cost
