"""How badly the indentation of some YAML suits its structure. A parser would tell only of the first fault."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ...syntax.masking import bracket_balance, depth_of
from .signs import UNLIKELY, UNUSUAL, WRONG, off_level, off_step

_QUOTED = r"""(?:"(?:\\.|[^"\\])*+"|'(?:''|[^'])*+')"""
_ENTRY = re.compile(rf"( *(?:- +|-$)*)(?:({_QUOTED} *|[^\s{{\[\"'#][^#]*?):(?: +|$))?(?:[&!]\S* *)*(.*)")
_QUOTED_OR_COMMENT = re.compile(rf"{_QUOTED}|(?<!\S)#.*")
_REMEMBERED_KEYS = _LONGEST_FLOW = 50
_FAR = 8
"""A comment that is this much deeper than the code goes by a column of its own."""


class _YamlLine(NamedTuple):
    depth: int
    column: int
    """The column of what follows its dashes."""
    dashes: int
    key: str
    value: str
    has_remark: bool
    is_apart: bool
    """Whether a blank line or a comment is above it."""

    @property
    def is_item(self) -> bool:
        return self.column > self.depth


def _parse_line(above: str, text: str) -> _YamlLine:
    found = _ENTRY.match(text.rstrip())
    assert found
    value = "" if found[3].startswith("#") else found[3]
    key = (found[2] or "").rstrip()
    dashes, is_apart = found[1].count("-"), above.strip()[:1] in "#"
    return _YamlLine(depth_of(text), len(found[1]), dashes, key, value, value != found[3], is_apart)


def _is_open(value: str) -> bool:
    """Whether a quote or bracket that starts the value is yet to close."""
    bare = _QUOTED_OR_COMMENT.sub("", value)
    return bracket_balance(bare) > 0 if value.startswith(("[", "{")) else value[0] in "\"'" and bare[:1] == value[0]


@dataclass
class _Level:
    keys: list[str] = field(default_factory=list)
    """The latest keys at this depth, with `-` for list items."""
    has_empty_keys: bool = False
    has_repeats: bool = False


def yaml_faults(texts: Sequence[str], step: int) -> Iterator[float]:
    """The cost of each entry and comment in a run of lines with no gap, which may start and stop anywhere."""
    entries = [_parse_line(above, text) for above, text in pairwise(["", *texts]) if text.strip()]
    lines = [text.strip() for text in texts if text.strip()]
    levels: dict[int, _Level] = {}
    above: _YamlLine | None = None
    at, is_at_top = 0, False
    while at < len(entries):
        entry, end = entries[at], at + 1
        if lines[at].startswith("#"):
            while end < len(lines) and lines[end].startswith("#"):
                end += 1
            yield _comments_cost([x.depth for x in entries[at:end]], entries[end : end + 1], levels)
        elif lines[at] == "---":
            yield UNLIKELY * bool(entry.depth)
            levels, above, is_at_top = {}, None, True
        elif not entry.key and not entry.is_item:
            # The rest of a value that starts out of sight, or a value on a line of its own.
            floor = max(levels, default=entry.depth - 1)
            while end < len(entries) and entries[end].depth > floor and (levels or not entries[end].key):
                end += 1
            yield _text_cost([x.depth for x in entries[at:end]])
            if not above:
                # Text has words, where a list's item that has lost its dash may not.
                yield 2 * UNUSUAL if any(" " in _QUOTED_OR_COMMENT.sub("", x) for x in lines[at:end]) else WRONG
            else:
                yield (UNLIKELY if above.value else UNUSUAL) + (
                    off_level(entry.depth - floor, step) or UNLIKELY * (entry.depth <= floor)
                )
                above = above._replace(value=lines[at])
        else:
            yield UNLIKELY * (is_at_top and bool(entry.depth))
            yield _entry_cost(entry, above, levels, step) if above else 0
            _enter(entry, levels)
            end, cost = _value_end_and_cost(entries, lines, at, step)
            yield cost
            above, is_at_top = entry, False
        at = end


def _value_end_and_cost(entries: list[_YamlLine], lines: list[str], at: int, step: int) -> tuple[int, float]:
    """The index at which the entry's value ends, and the cost of that value's further lines."""
    entry, end = entries[at], at + 1
    floor, value = entry.column if entry.key else entry.column - 2, entry.value
    if not value:
        return end, 0
    if _is_open(value):
        while end < len(entries) and _is_open(value) and end - at < _LONGEST_FLOW:
            value, end = f"{value} {lines[end]}", end + 1
        depths = [
            x.depth for x, line in zip(entries[at + 1 : end], lines[at + 1 : end], strict=True) if line[0] not in "]}"
        ]
        return end, _text_cost(depths) + UNLIKELY * any(depth <= floor for depth in depths)
    is_block = value[0] in "|>"
    if not is_block and value[0] in "\"'[{*":
        return end, 0
    while (
        end < len(entries)
        and entries[end].depth > floor
        and (is_block or _may_continue_value(entries[end], lines[end]))
    ):
        end += 1
    depths = [x.depth for x in entries[at + 1 : end]]
    if not is_block:
        return end, _text_cost(depths) + UNUSUAL * bool(depths)
    if not depths:
        return end, WRONG * (end < len(entries))
    rise = depths[0] - floor
    # An odd margin is no better for starting one line later.
    odd = off_step(rise, 2) or WRONG * (depths[1:2] == [depths[0] + 1])
    cost = (odd or 2 * UNUSUAL * (rise != step)) + WRONG * (min(depths) < depths[0]) + _text_cost(depths)
    first, *rest = entries[at + 1 : end]
    swallows_a_key = not first.key and any(x.key.isidentifier() and x.depth <= first.depth for x in rest)
    return end, cost + UNLIKELY * swallows_a_key


def _may_continue_value(entry: _YamlLine, line: str) -> bool:
    """Whether the line may continue a plain value. One with a dash could, but is never meant to."""
    return not entry.key and not entry.is_item and not line.startswith("#")


def _text_cost(depths: list[int]) -> float:
    """The cost of a value's lines, which may stand anywhere but mostly keep one margin."""
    return 2 * UNUSUAL * (len(set(depths)) > 1)


def _comments_cost(depths: list[int], below: list[_YamlLine], levels: dict[int, _Level]) -> float:
    """The cost of a run of comments, which should line up with the entry below or with a block that they end."""
    reach = max([*levels, *(entry.column for entry in below)], default=min(depths)) + _FAR
    depths = [depth for depth in depths if depth <= reach]
    cost = UNLIKELY * (len(set(depths)) > 1)
    if not depths or any(depths[-1] in (entry.depth, entry.column) for entry in below) or not (below or levels):
        return cost
    nearest = below[0].depth if below else max(levels)
    if (nearest - depths[-1]) % 2:
        return cost + WRONG
    if not below and (depths[-1] in levels or depths[-1] < nearest):
        return cost
    return cost + (2 * UNUSUAL if depths[-1] in levels or not depths[-1] else UNLIKELY)


def _entry_cost(entry: _YamlLine, above: _YamlLine, levels: dict[int, _Level], step: int) -> float:
    depth, top = entry.depth, max(levels)
    if depth > top:
        return off_level(depth - top, step) + WRONG * bool(above.value) + UNUSUAL * entry.is_apart
    if not above.value and depth == top and entry.is_item and above.key:
        return UNUSUAL / 3
    cost = 0.0
    if not above.value:
        # A list of names may be written as keys with no values, and a setting left blank beside its explanation.
        cost = 0 if levels[top].has_empty_keys else UNUSUAL if entry.is_apart or above.has_remark else UNLIKELY
        levels[top].has_empty_keys = True
    if depth < min(levels):
        return cost + off_step(min(levels) - depth, 2)
    keys = levels[depth].keys if depth in levels else []
    if not keys or (entry.is_item and keys[-1] != "-"):
        return cost + WRONG
    if not entry.is_item and entry.key in keys:
        # Parsers take a repeated key, so it must never outweigh a fault that they refuse.
        cost += (WRONG - UNUSUAL) * (not levels[depth].has_repeats)
        levels[depth].has_repeats = True
        return cost
    if not entry.is_item and keys == ["-"]:
        return cost + (WRONG if depth > min(levels) else UNUSUAL)
    return cost


def _enter(entry: _YamlLine, levels: dict[int, _Level]) -> None:
    for depth in [depth for depth in levels if depth > entry.depth]:
        del levels[depth]
    keys, key = levels.setdefault(entry.depth, _Level()).keys, "-" if entry.is_item else entry.key
    keys[:] = keys if keys[-1:] == [key] else [*keys[-_REMEMBERED_KEYS:], key]
    for nested in range(entry.depth + 2, entry.depth + 2 * entry.dashes, 2):
        levels[nested] = _Level(["-"])
    if entry.is_item and entry.key:
        levels[entry.column] = _Level([entry.key])
