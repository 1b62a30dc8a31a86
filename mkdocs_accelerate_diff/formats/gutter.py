"""Telling a diff's markers from its code, under each convention that authors use."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..fragments.masking import depth_of
from ..fragments.nesting import PROSE, UNLIKELY, UNUSUAL
from ..model import Kind, Line, Location, is_elision, refusal

_KINDS = {"+": Kind.ADDED, "-": Kind.REMOVED}
_STRAY = 2.0
# Where no unchanged line is flush, an author's eye lines up the code, whatever the markers.
_OUT_OF_LINE = 0.6
_OPENS_AN_ITEM = re.compile(r"  (?:(?:name|id|uses|run|repo|hosts):|[^:]*$)")


class _Convention(NamedTuple):
    name: str
    """Its value of `gutter`, if it has one."""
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


class Reading(NamedTuple):
    gutter: str
    """The value that states it, if one does."""
    lines: list[Line]
    rarity: float = 0
    """How seldom authors type like this, on the scale of `awkwardness`."""
    strays: frozenset[Location] = frozenset()
    """The lines that start inside the gutter, whose indentation means little."""


def marked_lines(texts: Sequence[str], start: Location) -> list[Line]:
    """The lines with their kinds, and a space in place of each marker."""
    path, first = start
    return [
        Line(_KINDS[text[0]], " " + text[1:], Location(path, number))
        if text[:1] in _KINDS
        else Line(Kind.SAME, text, Location(path, number))
        for number, text in enumerate(texts, first)
    ]


def readings(
    marked: Sequence[Line], gutter: str, language: str, is_in_base: Callable[[str], bool] | None = None
) -> list[Reading]:
    """Every way to read the lines, or the one that `gutter` states."""
    if gutter:
        return [_stated(marked, gutter)]
    found = []
    for as_code, rarity in _dashes(marked, language, is_in_base).items():
        lines = [_as_code(line) if at in as_code else line for at, line in enumerate(marked)]
        is_flush = any(line.kind is Kind.SAME and line.text[:1].strip() and not _is_aside(line) for line in lines)
        for convention in _CONVENTIONS:
            strays = [line for line in lines if _is_stray(line, convention)]
            count = sum(not _is_aside(line) for line in strays)
            if count <= 1 and not (as_code and convention.unchanged):
                cost = rarity + convention.rarity + _STRAY * count
                cost += _OUT_OF_LINE * (convention.name == "spaced" and not is_flush)
                name = "" if as_code and not all(_is_option(marked[at]) for at in as_code) else convention.name
                cut = _cut(lines, convention)
                cost += UNLIKELY * any(line.text.startswith((" \t", "  \t")) for line in cut)
                found.append(Reading(name, cut, cost, frozenset(line.origin for line in strays)))
    return found


def _stated(marked: Sequence[Line], gutter: str) -> Reading:
    convention = next(convention for convention in _CONVENTIONS if convention.name == gutter)
    if gutter in ("spaced", "overwrite"):
        marked = [_as_code(line) if _is_option(line) else line for line in marked]
    strays = [line for line in marked if _is_stray(line, convention)]
    for line in (line for line in strays if not _is_aside(line)):
        column = 1 + (convention.unchanged if line.kind is Kind.SAME else convention.changed)
        rule = f"With gutter={gutter}, this line's code starts in column {column}"
        raise refusal(line.origin, f"{rule}, but it starts earlier. Indent it, or change `gutter`.")
    return Reading(gutter, _cut(marked, convention), 0, frozenset(line.origin for line in strays))


def _dashes(
    marked: Sequence[Line], language: str, is_in_base: Callable[[str], bool] | None
) -> dict[frozenset[int], float]:
    """The sets of lines whose dash may be their own, each with its rarity. Options and list items start with one."""
    options = frozenset(at for at, line in enumerate(marked) if _is_option(line))
    changed = [line for at, line in enumerate(marked) if line.kind is not Kind.SAME and at not in options]
    # With no space after any marker, `--all` may as well be `-all` removed.
    is_spaced = all(line.text[1:2] in " \t" for line in changed) or any(marked[at].text == " --" for at in options)
    sets = {
        frozenset[int](): 2 * UNLIKELY * bool(options) * is_spaced,
        options: UNUSUAL * (bool(options) and not is_spaced),
    }
    items = frozenset(_list_items(marked)) if language in ("yaml", *PROSE) else frozenset()
    if items:
        is_flush = options or any(line.text[:1].strip() and not is_elision(line.text) for line in marked)
        sets[options | items] = UNUSUAL if is_flush or language in PROSE else UNLIKELY
        replaced = {at for at in items if at + 1 < len(marked) and marked[at + 1].kind is Kind.ADDED}
        sets.setdefault(options | items - replaced, sets[options | items])
        if language == "yaml" and (firsts := {at for at in items if not at or not marked[at - 1].text.strip()}):
            sets[options | firsts] = UNUSUAL / 2 if is_flush else 2 * UNUSUAL
        if likeliest := {at for at in items if language == "yaml" and _is_likely_an_item(marked, at)}:
            sets[options | likeliest] = UNUSUAL / 2 if is_flush else 2 * UNUSUAL
    if is_in_base:
        dashed = {at: _as_code(line).text for at, line in enumerate(marked) if line.kind is not Kind.SAME}
        sets.setdefault(
            frozenset(at for at, text in dashed.items() if is_in_base(text) and not is_in_base(text[1:])), 0
        )
    changes = sum(line.kind is not Kind.SAME for line in marked)
    return {own: rarity for own, rarity in sets.items() if not own or len(own) < changes}


def _is_option(line: Line) -> bool:
    return line.kind is Kind.REMOVED and bool(re.match(r" -(?:[A-Za-z]|-$)", line.text))


def _list_items(marked: Sequence[Line]) -> Iterator[int]:
    """A line that an added one replaces, key for key, is none."""
    added = {line.text.partition(":")[0] for line in marked if line.kind is Kind.ADDED}
    for at, line in enumerate(marked):
        if (
            line.kind is Kind.REMOVED
            and re.match(r"  (?!- |---$)\S", line.text)
            and line.text.partition(":")[0] not in added
        ):
            yield at


def _is_likely_an_item(marked: Sequence[Line], at: int) -> bool:
    """A key is seldom removed from above what it holds."""
    holds_what_stays = marked[at].text.endswith(":") and any(
        x.kind is not Kind.REMOVED for x in marked[at + 1 : at + 2]
    )
    return holds_what_stays or bool(_OPENS_AN_ITEM.match(marked[at].text))


def _as_code(line: Line) -> Line:
    return line._replace(kind=Kind.SAME, text=line.kind + line.text[1:])


def _is_stray(line: Line, convention: _Convention) -> bool:
    width = convention.unchanged if line.kind is Kind.SAME else convention.changed
    return bool(line.text[:width].strip(" ") and line.text.strip())


def _is_aside(line: Line) -> bool:
    return line.kind is Kind.SAME and (is_elision(line.text) or line.text.startswith(("#", "//")))


def _cut(lines: Sequence[Line], convention: _Convention) -> list[Line]:
    cut = []
    has_stars = any(
        line.text.lstrip().startswith("/*") or line.text.startswith(" *")
        for line in lines
        if line.kind is Kind.SAME or "/*" in line.text
    )
    for line in lines:
        width = convention.unchanged if line.kind is Kind.SAME else convention.changed
        # Where there is no space to overwrite, the marker stands in front.
        width = width or int(line.kind is not Kind.SAME and line.text[1:2] not in (" ", "*" if has_stars else " "))
        cut.append(line._replace(text=line.text[:width].lstrip(" ") + line.text[width:]) if width else line)
    return cut


def mixtures(marked: Sequence[Line]) -> list[Reading]:
    """For Python typed in several conventions at once. Rounding ruins two-space code and aligned lines."""
    return [
        Reading("", [x._replace(text=" " * ((depth_of(x.text) + slack) // 4 * 4) + x.text.lstrip()) for x in marked])
        for slack in (0, 1)
    ]
