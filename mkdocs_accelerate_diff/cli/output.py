"""The three output formats of `check`."""

import json
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..markup.places import SavedLines
from ..mending.columns import Columns, columns_of
from ..model import Location, Problem, short_path
from ..reporting import summarize_skips
from .layout import repository_of
from .report import Report, in_order


def as_text(report: Report, verbose: bool, on_terminal: bool) -> Iterator[str]:
    saved = SavedLines()
    yield from (f"{problem} (mended)" for problem in report.mended or ())
    for entries, remark in ((report.problems, ""), (report.advice, " (advice)")):
        for problem in in_order(entries):
            yield f"{problem}{remark}"
            yield from _underlined(problem, saved, "yellow" if remark else "red") if on_terminal else ()
    is_listed = [verbose or skip.reason.startswith("run:") for skip in report.skipped]
    for (location, reason), listed in zip(report.skipped, is_listed, strict=True):
        if listed:
            yield (
                f"{_place(location)}: skipped: {reason}"
                if verbose
                else f"{short_path(location.path)}: skipped {reason}"
            )
    yield from summarize_skips(skip for skip, listed in zip(report.skipped, is_listed, strict=True) if not listed)
    yield report.summary()


def _underlined(problem: Problem, saved: SavedLines, colour: str) -> Iterator[str]:
    line = saved.line_at(problem.location)
    columns = _columns(problem, saved)
    if not line.strip() or not (columns or problem.code in ("syntax", "name", "api", "undefined", "deprecated")):
        return
    start, end = columns or (len(line) - len(line.lstrip()), len(line.rstrip()))
    # A long line is cut, so that it does not wrap away from its marks.
    lead, span, rest = map(_printable, (line[:start].lstrip()[-60:], line[start:end][:100], line[end:][:40].rstrip()))
    yield f"    {lead}{span}{rest}"
    marks = "^" * max(_width(span), 1)
    yield " " * (4 + _width(lead)) + (marks if os.environ.get("NO_COLOR") else click.style(marks, colour, bold=True))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text if not unicodedata.combining(letter)
    )


def as_json(report: Report) -> Iterator[str]:
    saved = SavedLines()
    result = {
        "checked": report.examples + report.blocks,
        "problems": [_entry(problem, saved) for problem in in_order(report.problems)],
        "advice": [_entry(problem, saved) for problem in in_order(report.advice)],
        "skipped": [_fields(location) | {"reason": reason} for location, reason in report.skipped],
    }
    yield json.dumps(result if report.mended is None else result | {"mended": len(report.mended)}, indent=2)


def _fields(location: Location) -> dict[str, Any]:
    return {"path": short_path(location.path), "cell": location.cell or None, "line": location.line}


def _entry(problem: Problem, saved: SavedLines) -> dict[str, Any]:
    columns, fix = _columns(problem, saved), problem.fix
    # A mend elsewhere, such as an import to add, is no new text for this span.
    replaces_span = columns and fix and fix.location == problem.location and fix.span == problem.span
    return _fields(problem.location) | {
        "column": columns and columns.start + 1,
        "end_column": columns and columns.end + 1,
        "code": problem.code,
        "message": problem.message,
        "fix": fix.text if fix and replaces_span and "\n" not in fix.text else None,
    }


def as_github(report: Report) -> Iterator[str]:
    """The report as GitHub Actions annotations. Each message repeats its place, since the log shows only messages."""
    root, saved = repository_of(Path.cwd()), SavedLines()
    for level, entries in (("error", report.problems), ("notice", report.advice)):
        for problem in in_order(entries):
            yield _annotation(level, problem.location, _columns(problem, saved), problem.code, problem.message, root)
    # GitHub keeps only ten notices, so one stands for all that a file has for one reason.
    for location, reason in {(skip.location.path, skip.reason): skip for skip in reversed(report.skipped)}.values():
        yield _annotation("notice", location, None, "skipped", reason, root)
    yield report.summary()


def _annotation(level: str, location: Location, columns: Columns | None, title: str, message: str, root: Path) -> str:
    properties: dict[str, object] = {}
    # A file of an earlier revision has no place in the pull request, and a cell's line is not the file's.
    if os.path.lexists(location.path):
        properties["file"] = short_path(location.path, root)
    if properties and not location.cell:
        properties["line"] = location.line
    properties["title"] = title
    if columns and "line" in properties:
        properties |= {"col": columns.start + 1, "endColumn": columns.end + 1}
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    return f"::{level} {listed}::{_data(f'{_place(location, root)}: [{title}] {message}')}"


def _columns(problem: Problem, saved: SavedLines) -> Columns | None:
    return columns_of(problem.span, saved.line_at(problem.location)) if problem.span else None


def _place(location: Location, start: Path | None = None) -> str:
    return f"{short_path(location.path, start)}:{location.within_file}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
