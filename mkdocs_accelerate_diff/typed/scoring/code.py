"""How badly the indentation of some code suits its brackets and blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...syntax.masking import IN_STRING, depth_of
from .signs import UNLIKELY, UNUSUAL, WRONG, off_level, off_step

_BRACKET = re.compile(r"[()\[\]{}]")
_BALANCED = re.compile(r"(?:[^()\[\]{}]++|[(\[{][^()\[\]{}]*+[)\]}])*+")
_CASE = re.compile(r"\s*(?:case |default:$)")
_HEADS_A_BLOCK = re.compile(
    r"(?:if|els\w+|elif|for|while|unless|def|class|module|begin|rescue|when|case|(?:local )?function)\b(?!\.)"
    r"|.*\b(?:do|then)\b|<(?![?!])|[A-Z]+\b"
)
WORDED_HEADER = re.compile(r" (?:then|do(?: \|[^|]*\|)?)$|^\s*(?:begin|def [\w.?!]+(?:\(.*\))?)$")
"""Opens a block in a shell, Ruby or Lua."""
_DECLARES = re.compile(r"\s*(?:const|let|var) .*,$")
_OPERATORS = (" +", "&&", "||")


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


def code_faults(code: list[str], is_python: bool, step: int) -> Iterator[float]:
    brackets = [_Bracket()]
    for second_above, above, line in zip(["", "", *code], ["", *code], code, strict=False):
        inner, depth = brackets[-1], depth_of(line)
        closes = line.lstrip()[0] in ")]}"
        if line.startswith(IN_STRING) or (above.endswith('"') and _continues_a_string(above, line)):
            pass
        elif is_python and above.endswith("\\") and inner.levels and depth > inner.levels[-1] + 1:
            # A continued line may stand at any depth, and opens no level.
            is_first = not second_above.endswith("\\")
            yield UNLIKELY * (depth - depth_of(above) == step - 1 if is_first else depth != depth_of(above))
        elif closes and inner.depth is not None:
            is_aligned = depth == inner.depth or (is_python and depth == inner.column)
            yield 0 if is_aligned else UNLIKELY if depth in inner.levels[:1] or inner.column else WRONG
        elif closes and is_python and inner.levels and 0 <= inner.levels[0] - depth <= 1:
            # It stands under its items, so its statement may start anywhere.
            yield 2 * UNUSUAL
            closes = False
        elif closes:
            # A chain of calls stands a level deeper than its statement, which may be out of sight.
            off = off_step if is_chained(above) or above.endswith("})") else off_level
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
                inner.depth += 2 * (above.lstrip()[:2] in ("? ", ": ") and depth - inner.depth == step + 2)
                yield _first_line(
                    depth - inner.depth, step, bool(inner.column) and above.endswith(_OPERATORS), is_python
                )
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


def _continues_a_string(above: str, line: str) -> bool:
    """Under the opening quote of a literal that follows other code."""
    depth = depth_of(line)
    return depth > depth_of(above) and line[depth:].startswith('"') and above[depth : depth + 1] == '"'


def _are_operands(second_above: str, above: str, line: str) -> bool:
    """Whether the two lines are further links of one chain of `&&` or of `||`."""
    return any(
        (above.lstrip().startswith(sign) and line.lstrip().startswith(sign))
        or (second_above.endswith(sign) and above.endswith(sign))
        for sign in ("&&", "||")
    )


def _first_line(rise: int, step: int, goes_on: bool, is_python: bool) -> float:
    """In a bracket. One that goes on with an expression need not stand a whole level deeper."""
    if rise <= 0:
        return WRONG
    if is_python and rise == 2 * step:
        return UNUSUAL / 2
    return min(off_level(rise, step), UNUSUAL + off_step(rise, 2)) if goes_on else off_level(rise, step)


def is_chained(line: str) -> bool:
    return (code := line.lstrip())[:1] == "." and not code.startswith("...")


def _next_line(bracket: _Bracket, second_above: str, above: str, line: str, is_python: bool, step: int) -> float:
    levels, depth = bracket.levels, depth_of(line)
    if depth == levels[-1] and above[-1] not in ":=>\\" and not is_chained(line):
        may_lack_a_body = not is_python and above[-1] not in ";,{}" and line.strip() != "end"
        return UNLIKELY * bool(may_lack_a_body and WORDED_HEADER.search(above))
    has_blocks = is_python and bracket.depth is None
    must_indent = has_blocks and above.endswith(":")
    is_branch = second_above.endswith(" ?") and above.endswith(" :")
    if depth > levels[-1]:
        rise = depth - levels[-1]
        levels.append(depth)
        if is_branch or _are_operands(second_above, above, line):
            return UNLIKELY + off_step(rise, step)
        if above.endswith("\\"):
            return UNLIKELY * (rise == 1 or above.lstrip()[:2] == line.lstrip()[:2] == "--")
        if not is_python and _DECLARES.match(above):
            return off_step(rise, 2)
        if above[-1] in ";,}" and line.lstrip()[0] not in "?:&|+" and not is_chained(line):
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
    cost += UNUSUAL * ((above[-1] in ":=\\" and not is_branch) or (is_chained(line) and not is_chained(above)))
    cost += UNLIKELY * (depth < levels[-1] and above.endswith(_OPERATORS))
    if depth < levels[0]:
        # Only a language without braces leaves a block with no sign of it.
        is_braced = not is_python and above[-1] in ";,}" and not line.endswith(":")
        is_braced &= above.lstrip()[0] not in "?:&|+." and not (
            second_above.endswith(_OPERATORS) or (second_above.endswith(",") and above.endswith(";"))
        )
        cost += WRONG if bracket.depth is not None else UNLIKELY * is_braced + off_step(levels[0] - depth, step)
    elif depth not in levels:
        cost += WRONG
    levels[:] = [*(level for level in levels if level < depth), depth]
    return cost
