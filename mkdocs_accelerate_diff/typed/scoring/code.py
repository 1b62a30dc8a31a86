"""How badly the indentation of some code suits its brackets and blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...syntax.masking import IN_STRING, depth_of
from ...syntax.openers import continues, is_unfinished, looks_like_a_header, opens, rejoins
from .signs import UNLIKELY, UNUSUAL, WRONG, off_level, off_step

_BRACKET = re.compile(r"[()\[\]{}]")
_BALANCED = re.compile(r"(?:[^()\[\]{}]++|[(\[{][^()\[\]{}]*+[)\]}])*+")
_CASE = re.compile(r"\s*(?:case |default:$)")
_DECLARES = re.compile(r"\s*(?:const|let|var) .*,$")
_UNMARKED_END = 1.25 * UNUSUAL
"""The cost of leaving a block with no sign of it. With the rarity of `spaced`, it just settles `  a` above `+ b`."""
_OPERATORS = (" +", "&&", "||")


@dataclass
class _Bracket:
    depth: int | None = None
    """The depth of the statement that opens it, if that is in sight."""
    column: int | None = None
    """The column of the first item, if that is on the bracket's own line."""
    case: int | None = None
    """The depth of its `case` labels."""
    levels: list[int] = field(default_factory=list)
    """The depths that are open within it."""


def code_faults(code: list[str], language: str, step: int) -> Iterator[float]:
    brackets, is_python = [_Bracket()], language == "python"
    for second_above, above, line in zip(["", "", *code], ["", *code], code, strict=False):
        inner, depth = brackets[-1], depth_of(line)
        closes = line.lstrip()[0] in ")]}"
        if line.startswith(IN_STRING):
            pass
        elif is_python and above.endswith("\\") and inner.levels and depth > inner.levels[-1] + 1:
            # A continued line may stand at any depth, and opens no level.
            is_first = not second_above.endswith("\\")
            yield UNLIKELY * (depth - depth_of(above) == step - 1 if is_first else depth != depth_of(above))
        elif closes and inner.depth is not None:
            is_aligned = depth == inner.depth or (is_python and depth == inner.column)
            yield 0 if is_aligned else UNLIKELY if depth in inner.levels[:1] or inner.column else WRONG
        elif closes:
            # A chain of calls stands a level deeper than its statement, which may be out of sight.
            off = off_step if is_chained(above) or above.endswith("})") else off_level
            yield sum(WRONG * (depth >= level) or off(level - depth, step) for level in inner.levels[:1])
        elif inner.case is not None and _CASE.match(line):
            yield WRONG * (depth != inner.case)
            inner.levels[:] = [*(level for level in inner.levels if level < depth), depth]
        elif inner.levels:
            yield _next_line_cost(inner, second_above, above, line, language, step)
        else:
            inner.levels.append(depth)
            if depth == inner.depth and not is_python and _CASE.match(line):
                yield UNUSUAL / 2
            elif inner.depth is not None and depth != inner.column:
                yield _first_line_cost(depth - inner.depth, step, is_python)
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
                brackets[0] = _Bracket(levels=[depth] * (closes and inner.depth is None))


def _first_line_cost(rise: int, step: int, is_python: bool) -> float:
    """The cost of the first line inside a bracket, `rise` columns in. Python's parameters may be two levels deep."""
    if rise <= 0:
        return WRONG
    return UNUSUAL / 2 if is_python and rise == 2 * step else off_level(rise, step)


def _may_end_a_statement(above: str, line: str) -> bool:
    """Whether either line shows why the second stands further left."""
    return continues(above.lstrip()) or rejoins(line.lstrip()) or above[-1] in ";,}" or line.endswith(":")


def is_chained(line: str) -> bool:
    return (code := line.lstrip())[:1] == "." and not code.startswith("...")


def _next_line_cost(bracket: _Bracket, second_above: str, above: str, line: str, language: str, step: int) -> float:
    """The cost of a further line inside the bracket, whose open levels it updates."""
    levels, depth, is_python = bracket.levels, depth_of(line), language == "python"
    if depth == levels[-1] and above[-1] not in ":=>\\" and not is_chained(line):
        may_lack_a_body = not is_python and above[-1] not in ";,{}([" and line.strip() not in ("end", "{")
        return UNLIKELY * (may_lack_a_body and opens(above.strip(), language))
    has_blocks = is_python and bracket.depth is None
    must_indent = has_blocks and above.endswith(":")
    if depth > levels[-1]:
        rise = depth - levels[-1]
        levels.append(depth)
        if above.endswith("\\"):
            return WRONG if above.lstrip()[0] == line.lstrip()[0] == "-" else UNLIKELY * (rise == 1)
        if not is_python and _DECLARES.match(above):
            return off_step(rise, 2)
        if above[-1] in ";,}" and line.lstrip()[0] not in "?:&|+" and not is_chained(line):
            return WRONG
        is_operand = not is_python and (above.endswith(_OPERATORS) or line.lstrip().startswith("+ "))
        if is_operand and rise in (2 * step, len("return ") * above.lstrip().startswith("return ")):
            # Many styles continue an expression two levels deep, or under its start.
            return UNUSUAL / 2
        header = above.lstrip()
        is_cut_short = is_unfinished(header) or continues(line.lstrip())
        if is_cut_short or opens(header, language) or looks_like_a_header(header, language):
            return off_level(rise, step)
        return (WRONG if has_blocks else UNLIKELY) + off_level(rise, step)
    cost = WRONG * must_indent + UNLIKELY * above.endswith("=>")
    cost += UNUSUAL * (above[-1] in ":=\\" or (is_chained(line) and not is_chained(above)))
    cost += UNLIKELY * (depth < levels[-1] and above.endswith(_OPERATORS))
    if depth < levels[0]:
        # Only a language without braces leaves a block with no sign of it.
        is_braced = not is_python and above[-1] in ";,}" and not line.endswith(":")
        is_braced &= above.lstrip()[0] not in "?:&|+." and not (
            second_above.endswith(_OPERATORS) or (second_above.endswith(",") and above.endswith(";"))
        )
        cost += _UNMARKED_END * (not (is_python or _may_end_a_statement(above, line)))
        cost += WRONG if bracket.depth is not None else UNLIKELY * is_braced + off_step(levels[0] - depth, step)
    elif depth not in levels:
        cost += WRONG
    levels[:] = [*(level for level in levels if level < depth), depth]
    return cost
