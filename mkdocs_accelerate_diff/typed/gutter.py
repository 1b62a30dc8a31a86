"""Telling a diff's markers from its code, under each convention that authors use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from ..model import Kind, Line, Location, after_side, before_side, is_elision, refusal
from ..syntax.masking import bracket_balance, depth_of
from ..syntax.outline import Outline
from .dashes import as_code, dash_sets, is_option, underlines, with_own_dashes
from .scoring.signs import UNLIKELY, UNUSUAL, WRONG

_STRAY = 2.0
_ENOUGH_LINES = 10
# Where no unchanged line is flush, an author's eye lines up the code, whatever the markers.
_OUT_OF_LINE = 0.6


class _Convention(NamedTuple):
    name: str
    """The value of the `gutter` option that states it. Empty if none does."""
    changed: int
    unchanged: int
    """The columns to cut from each kind of line, counting the marker."""
    rarity: float


# Ties go to the first.
_CONVENTIONS = (
    _Convention("2", 2, 2, 0),
    _Convention("1", 1, 1, 0),
    _Convention("0", 1, 0, 0),
    _Convention("overwrite", 0, 0, 0),
    _Convention("spaced", 2, 0, 0),
    _Convention("", 2, 1, 1),
    _Convention("", 1, 2, 1),
)


@dataclass
class Reading:
    gutter: str
    """The value of the `gutter` option that gives this reading. Empty if none does."""
    cut: Callable[[], list[Line]]
    """Makes the lines without their gutter. It is lazy, as the rarer readings are seldom tried."""
    rarity: float = 0
    """How seldom authors type like this, on the scale of `awkwardness`."""
    strays: frozenset[Location] = frozenset()
    """The lines that start inside the gutter, whose indentation means little."""
    keeps_a_dash: bool = False

    @cached_property
    def lines(self) -> list[Line]:
        return self.cut()


def readings(
    marked: Sequence[Line], gutter: str, language: str, is_in_base: Callable[[str], bool] | None = None
) -> list[Reading]:
    """Every way to read the lines, or the one that `gutter` states."""
    marked = marked if gutter == "1" else with_own_dashes(marked, language)
    if gutter:
        return [_stated_reading(marked, gutter)]
    found, has_tabs = [], any("\t" in line.text for line in marked)
    # Pages and plain lists are seldom shown from inside a block.
    out_of_line = UNLIKELY if language in ("text", "markdown", "console") else _OUT_OF_LINE
    for own, rarity in dash_sets(marked, language, is_in_base).items():
        lines = [as_code(line) if at in own else line for at, line in enumerate(marked)]
        is_flush = any(line.kind is Kind.SAME and line.text[:1].strip() and not is_elision(line.text) for line in lines)
        # With nothing to line up with, an author has no reason to overwrite a space.
        is_alone = not any(line.kind is Kind.SAME and line.text.strip() for line in lines) and _starts_at_two(lines)
        shallow = [line for line in lines if line.text[:2].strip(" ")]
        for convention in _CONVENTIONS:
            strays = [line for line in shallow if _is_stray(line, convention)]
            code = [line for line in strays if not _is_aside(line)]
            count = 0 if len(code) == 1 and _closes_all(code[0], lines) else len(code)
            if count <= 1 and not (own and convention.unchanged):
                cost = rarity + convention.rarity + _STRAY * count
                cost += UNUSUAL * min(sum(not is_elision(line.text) for line in strays), 3)
                cost += out_of_line * (convention.name == "spaced" and not is_flush)
                name = "" if own and not own <= _lines_keeping_their_sign(marked, convention.name) else convention.name
                cut = partial(_cut, lines, convention)
                reading = Reading(name, cut, cost, frozenset(line.origin for line in strays), bool(own))
                if has_tabs and _spaces_before_tabs(reading.lines):
                    reading.rarity += UNLIKELY
                is_needless = convention.name == "overwrite" and (
                    is_alone or (is_flush and _indents_under_nothing(lines, language))
                )
                if is_needless:
                    reading.rarity += 2 * WRONG
                found.append(reading)
    # Tabs show where a gutter ends.
    is_told = has_tabs and any(not _spaces_before_tabs(reading.lines) and not reading.strays for reading in found)
    return [reading for reading in found if not (is_told and _spaces_before_tabs(reading.lines) > 1)]


def _starts_at_two(marked: Sequence[Line]) -> bool:
    return min((depth_of(line.text) for line in marked if line.text.strip()), default=0) == 2


def _indents_under_nothing(marked: Sequence[Line], language: str) -> bool:
    """Whether a `+ x` or `- x` stands between flush lines, where nothing above gives it a reason to be indented."""
    for side in (after_side(marked), before_side(marked)):
        filled = [line for line in side if line.text.strip()]
        outline = Outline([line.text for line in filled], language)
        if not all(map(outline.may_be_deeper, islice(_between_flush_lines(filled), _ENOUGH_LINES))):
            return True
    return False


def _between_flush_lines(lines: Sequence[Line]) -> Iterator[int]:
    """The index of each change that starts with a marker and one space, with no indented unchanged line beside it."""
    is_above_a_flush_line = True
    for at in reversed(range(len(lines))):
        if lines[at].kind is Kind.SAME:
            is_above_a_flush_line = not depth_of(lines[at].text)
        elif is_above_a_flush_line and depth_of(lines[at].text) == 2:
            yield from [at] * (not at or (lines[at - 1].kind is Kind.SAME and not depth_of(lines[at - 1].text)))


def _spaces_before_tabs(lines: Sequence[Line]) -> int:
    return sum(line.text.startswith((" \t", "  \t")) for line in lines)


def _lines_keeping_their_sign(marked: Sequence[Line], gutter: str) -> frozenset[int]:
    """The indexes of the lines whose first sign is code, not a marker, when this gutter is stated."""
    options = {at for at, line in enumerate(marked) if is_option(line) and gutter in ("spaced", "overwrite")}
    return underlines(marked) | options if gutter in ("0", "spaced", "overwrite") else frozenset()


def _stated_reading(marked: Sequence[Line], gutter: str) -> Reading:
    """The one reading for a stated gutter. Raises InputError if a line of code starts inside it."""
    convention = next(convention for convention in _CONVENTIONS if convention.name == gutter)
    own = _lines_keeping_their_sign(marked, gutter)
    marked = [as_code(line) if at in own else line for at, line in enumerate(marked)]
    strays = [line for line in marked if _is_stray(line, convention)]
    for line in (line for line in strays if not _is_aside(line)):
        column = 1 + (convention.unchanged if line.kind is Kind.SAME else convention.changed)
        rule = f"With gutter={gutter}, this line's code starts in column {column}"
        raise refusal(line.origin, f"{rule}, but it starts earlier. Indent it, or change `gutter`.")
    return Reading(gutter, partial(_cut, marked, convention), 0, frozenset(line.origin for line in strays))


def _is_stray(line: Line, convention: _Convention) -> bool:
    width = convention.unchanged if line.kind is Kind.SAME else convention.changed
    return bool(line.text[:width].strip(" ") and line.text.strip())


def _is_aside(line: Line) -> bool:
    """Whether it is an unchanged comment or elision, which authors put in any column."""
    return line.kind is Kind.SAME and (is_elision(line.text) or line.text.startswith(("#", "//", "-- ")))


def _closes_all(line: Line, lines: Sequence[Line]) -> bool:
    """Whether it is only the bracket that ends what the diff opens. Authors forget to indent that."""
    return not line.text.strip(")]};,") and not sum(bracket_balance(other.text) for other in after_side(lines))


def _cut(lines: Sequence[Line], convention: _Convention) -> list[Line]:
    cut = []
    indented = set[str]() if convention.changed else _starts_in_the_second_column(lines)
    for line in lines:
        if line.kind is Kind.SAME:
            width = convention.unchanged
        else:
            # Where there is no space to overwrite, the marker stands in front.
            width = convention.changed or line.text[1:2] not in (" ", *indented)
        cut.append(line.with_text(line.text[:width].lstrip(" ") + line.text[width:]) if width else line)
    return cut


def _starts_in_the_second_column(lines: Sequence[Line]) -> set[str]:
    """The signs that start lines indented by one space, such as a comment's stars and a printed dict's quotes."""
    signs = {
        line.text[1] for line in lines if line.kind is Kind.SAME and line.text.startswith((" *", " '", ' "', " ("))
    }
    return signs | {"*" for line in lines if line.text.lstrip().startswith("/*")}


def mixtures(marked: Sequence[Line]) -> list[Reading]:
    """Readings of Python typed in several gutters at once, made by rounding each indent to a multiple of four.

    They are a last resort, since rounding ruins two-space code and aligned lines.
    """
    return [Reading("", partial(_rounded, marked, slack)) for slack in (0, 1)]


def _rounded(marked: Sequence[Line], slack: int) -> list[Line]:
    return [x._replace(text=" " * ((depth_of(x.text) + slack) // 4 * 4) + x.text.lstrip()) for x in marked]
