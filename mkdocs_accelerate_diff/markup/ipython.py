"""IPython's additions to Python, and those of its Sphinx directive, as plain Python."""

import re
from collections.abc import Iterator, Sequence

from ..model import Line, Location, indent_of
from ..syntax.masking import IN_STRING, bracket_balance, mask
from .sessions import is_unfinished

_CELL_MAGIC = re.compile(r"\s*%%([A-Za-z]\w*)")
# The magics whose cell is still Python.
_OVER_PYTHON = ("time", "timeit", "capture", "prun", "debug", "memit", "snakeviz", "python", "python3", "px", "ipytest")
_CAPTURE = re.compile(r"(\s*)%%capture\b(?: +--\S+)* +(\w+)\s*$")
_TIMED = re.compile(r"(\s*)%(?:time|timeit|prun|memit) +(?![-%!])(\S.*)")
_ASSIGNED = re.compile(r"(\s*[\w.]+(?:, *[\w.]+)* *= *)(?:!(?!=)|%[A-Za-z])")
_ESCAPED = re.compile(r"\s*(?:!(?!=)|%%?[A-Za-z]|\?\??[\w.*%]|[\w.*%]+\?\??$)")
_AUTOMAGIC = re.compile(
    r"(?:pip|conda|mamba|uv|cd|ls|ll|cat|cp|mv|rm|mkdir|run|env|load_ext|autoreload|matplotlib|pylab|time|timeit)"
    r" +(?![=(\[,]|[-+*/|&%]=|[-+*/%<>] |(?:if|in|is|and|or)\b)\S"
)
_MARKER = re.compile(r"\s*@(suppress|verbatim|doctest|savefig|okexcept|okwarning)(?: [^(]*)?$")


def foreign_magic(texts: Sequence[str]) -> str:
    """The cell magic that makes the cell something other than Python, such as `%%bash`. Empty if there is none."""
    names = (found[1] for text in mask(texts) if (found := _CELL_MAGIC.match(text)))
    return next((f"%%{name}" for name in names if name not in _OVER_PYTHON), "")


def without_markers(lines: Sequence[Line]) -> tuple[list[Line], set[Location]]:
    """Drops `@savefig` and its like from an `ipython` directive. Also returns the line after each `@okexcept`."""
    kept: list[Line] = []
    may_fail: set[Location] = set()
    is_marked = False
    for line in lines:
        if marker := _MARKER.match(line.text):
            is_marked |= marker[1] == "okexcept"
            continue
        kept.append(line)
        if is_marked and line.text.strip():
            may_fail.add(line.origin)
            is_marked = False
    return kept, may_fail


def whole_statements(lines: Sequence[Line], firsts: set[Location]) -> set[Location]:
    """All the lines of the statements that start at `firsts`."""
    found: set[Location] = set()
    is_wanted = False
    for line, starts_statement in _with_starts(lines) if firsts else ():
        if starts_statement and line.text.strip() and not indent_of(line.text):
            is_wanted = line.origin in firsts
        if is_wanted:
            found.add(line.origin)
    return found


def as_python(lines: Sequence[Line], is_cell: bool) -> list[Line]:
    """Replaces shell lines and magics with plain statements that bind the same names."""
    code = [line for line in lines if line.text.strip()]
    if is_cell and len(code) == 1 and _AUTOMAGIC.match(code[0].text):
        return [code[0].with_text("pass")]
    if not any(_ESCAPED.match(line.text) or _ASSIGNED.match(line.text) for line in code):
        return list(lines)
    result: list[Line] = []
    statement: list[str] = []
    is_continued = False
    for line in lines:
        plain = "" if is_continued else None if statement else _as_statement(line.text)
        is_continued = plain is not None and line.text.endswith("\\") and not plain.endswith("\\")
        result.append(line if plain is None else line.with_text(plain))
        statement.append(result[-1].text)
        statement = statement if is_unfinished(statement) else []
    return result


def _as_statement(text: str) -> str | None:
    """The Python that stands in for a magic or a shell line. None if the line is Python already."""
    if found := _TIMED.match(text):
        return found[1] + found[2]
    if found := _CAPTURE.match(text):
        return f"{found[1]}{found[2]} = ..."
    if found := _ASSIGNED.match(text):
        return f"{found[1]}..."
    return f"{indent_of(text)}pass" if _ESCAPED.match(text) else None


def _with_starts(lines: Sequence[Line]) -> Iterator[tuple[Line, bool]]:
    depth, goes_on = 0, False
    for line, masked in zip(lines, mask([line.text for line in lines]), strict=True):
        yield line, depth <= 0 and not goes_on
        depth, goes_on = max(depth + bracket_balance(masked), 0), masked.endswith(("\\", IN_STRING))
