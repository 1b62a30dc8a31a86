"""What a run prints before and after a change, as a diff and as plain text."""

from pathlib import Path
from typing import NamedTuple

from ..config.directive_options import View
from ..config.labels import Labels
from ..diff.compute import compute
from ..model import Diff, Kind, Line, Location, Output, Printed, RunOutput, steady, without_colour
from .plain import trimmed_diff

_NOWHERE = Location(Path())


class Row(NamedTuple):
    text: str
    """The line, with its colour codes."""
    is_remark: bool = False
    """Whether these are our words, such as the exit status, rather than the program's."""


class PrintedDiff(NamedTuple):
    diff: Diff
    rows: list[Row]
    """One for each of the diff's lines."""


class PlainRun(NamedTuple):
    command: str
    """The command line, after a `$` prompt."""
    remarks: list[str]
    text: str
    language: str


def printed_diff(run: RunOutput, labels: Labels) -> PrintedDiff:
    """The diff of a run's output. A line that differs only within `varies` is unchanged, and has its later text."""
    before, after = _rows(run.before or run.after, labels), _rows(run.after, labels)
    old, new = iter(before), iter(after)
    lines, rows = [], []
    for line in compute(_compared(before, run), _compared(after, run)):
        earlier = None if line.kind is Kind.ADDED else next(old)
        row = earlier if earlier and line.kind is Kind.REMOVED else next(new)
        lines.append(line.with_text(without_colour(row.text)))
        rows.append(row)
    return PrintedDiff(Diff(tuple(lines), _NOWHERE, "text"), rows)


def _rows(printed: Printed, labels: Labels) -> list[Row]:
    rows = [Row(line) for line in printed.lines]
    if printed.status:
        rows.append(Row(f"[{labels.exit_status.replace('{n}', str(printed.status))}]", is_remark=True))
    return rows if rows or printed.pictures else [Row(f"[{labels.no_output}]", is_remark=True)]


def _compared(rows: list[Row], run: RunOutput) -> list[Line]:
    """The rows as lines to compare. A prefix keeps remarks apart from output, and makes re-indenting a plain change."""
    keys = [f"!{row.text}" if row.is_remark else row.text and f"|{steady(row.text, run.varies)}" for row in rows]
    return [Line(Kind.SAME, key, _NOWHERE) for key in keys]


def prints_the_same(run: RunOutput, diff: Diff) -> bool:
    """Whether the run prints something, and its text, status and pictures are all unchanged."""
    return bool(run.before and diff.lines) and not (diff.changes_lines or differs(run))


def differs(run: RunOutput) -> bool:
    """Whether the change alters what the run prints, draws or ends with."""

    def outcome(side: Printed) -> object:
        pictures = {picture.name: picture.digest for picture in side.pictures}
        return [steady(line, run.varies) for line in side.lines], side.status, pictures

    return run.before is not None and outcome(run.before) != outcome(run.after)


def typed_lines(run: RunOutput) -> list[str]:
    return run.stdin.removesuffix("\n").split("\n") if run.stdin else []


def versions_of(output: Output, labels: Labels) -> str:
    """Words that name the package versions of the record. Empty without `api`."""
    has_before = any(run.before for run in output.runs)
    sides = ((labels.recorded, output.versions), (labels.recorded_before, output.versions_before * has_before))
    return "; ".join(label.replace("{packages}", ", ".join(versions)) for label, versions in sides if versions)


def plain_run(run: RunOutput, labels: Labels, view: View = "diff", context: int | None = None) -> PlainRun:
    diff = printed_diff(run, labels).diff
    remarks = [f"{labels.input}: {' ⏎ '.join(typed_lines(run))} ⏎"] if run.stdin else []
    remarks += [labels.same_output] * prints_the_same(run, diff)
    if diff.changes_lines and view not in ("before", "after"):
        return PlainRun(f"$ {run.command}", remarks, trimmed_diff(diff, context), "diff")
    side = run.before if run.before and view == "before" else run.after
    text = "\n".join(without_colour(row.text) for row in _rows(side, labels))
    return PlainRun(f"$ {run.command}", remarks, text, "text")


def output_text(output: Output, labels: Labels) -> str:
    """Each run's command line and the diff of what it prints, with no colour."""
    runs = [plain_run(run, labels) for run in output.runs]
    blocks = [[run.command, *(f"({remark})" for remark in run.remarks), *filter(None, [run.text])] for run in runs]
    return "\n".join("\n".join(block) + "\n" for block in blocks)
