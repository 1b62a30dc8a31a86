"""`select`: narrowing diffs to some functions, classes or regions."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ..diff.compute import compute
from ..diff.unified import file_patch, patch_name
from ..languages import language_of_file
from ..model import Diff, Kind, Line, Location, as_unchanged, indent_of, refusal
from ..suggest import hint
from ..syntax import python
from .regions import find_region, is_marker, region_names


class _Part(NamedTuple):
    """Its lines on each side. Where a side lacks it, that slice is empty, and says where it would stand."""

    old: slice
    new: slice


class _Side:
    def __init__(self, lines: Sequence[Line], diff: Diff) -> None:
        self.lines = as_unchanged(lines)
        self.diff = diff

    @cached_property
    def parsed(self) -> python.Parsed | python.Unparsable | None:
        is_python = self.diff.language == "python" or not (self.diff.stated and language_of_file(self.diff.name))
        return python.parse(self.lines, fragment=self.diff.extent != "whole") if is_python else None

    @cached_property
    def definitions(self) -> dict[str, slice]:
        found: dict[str, slice] = {}
        if isinstance(self.parsed, python.Parsed):
            # A property's getter and setter share a name, as do overloads.
            for name, first, last in _definitions(self.parsed.tree, ""):
                start = found[name].start if name in found else self.parsed.source_of(first)
                found[name] = slice(start, self.parsed.source_of(last) + 1)
        return found

    def find(self, name: str) -> slice | None:
        if region := find_region(self.lines, name):
            return region
        is_mentioned = any(name.rpartition(".")[2] in line.text for line in self.lines)
        if is_mentioned and self.diff.language == "python" and isinstance(self.parsed, python.Unparsable):
            file = self.lines[0].origin.path.name
            message = f"'{name}' cannot be selected, because {file} does not parse: {self.parsed.message}."
            raise refusal(self.lines[self.parsed.at].origin, message, "syntax")
        return self.definitions.get(name) if is_mentioned else None


def _definitions(parent: ast.AST, prefix: str) -> Iterator[tuple[str, int, int]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            yield prefix + node.name, first, node.end_lineno or first
            yield from _definitions(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            yield from _definitions(node, prefix)


def select(diffs: Sequence[Diff], names: Sequence[str], asked_at: Location) -> dict[Diff, Diff]:
    """The selection from each diff that holds any of the parts. A part may exist on one side only."""
    selections, missing, sides = {}, list(names), []
    for diff in diffs:
        whole = diff.selected_from or diff
        old, new = _Side(whole.before, whole), _Side(whole.after, whole)
        sides += [old, new]
        found = {name: pair for name in names if (pair := (old.find(name), new.find(name))) != (None, None)}
        missing = [name for name in missing if name not in found]
        if found:
            parts = [_part(whole, old.lines, new.lines, *pair) for pair in found.values()]
            selections[diff] = _selection(whole, old.lines, new.lines, _outermost(parts))
    if missing:
        known = [name for side in sides for name in (*side.definitions, *region_names(side.lines))]
        holder = f"{diffs[0].name or 'The code'} has no" if len(diffs) == 1 else "No changed file has a"
        advice = hint(missing[0], known, "Name a Python function or class, or a snippet region.")
        raise refusal(asked_at, f"{holder} function, class or region '{missing[0]}'. {advice}")
    return selections


def _part(whole: Diff, old: Sequence[Line], new: Sequence[Line], was: slice | None, now: slice | None) -> _Part:
    if was and now:
        return _Part(was, now)
    own, other, kind = (old, new, Kind.REMOVED) if was else (new, old, Kind.ADDED)
    span = was or now
    assert span
    # The lines of the other side that the whole diff puts above it.
    rows = [at for at, line in enumerate(whole.lines) if line.kind is kind or line.kind in (Kind.SAME, Kind.REINDENTED)]
    at = sum(line.kind is not kind for line in whole.lines[: rows[min(span.start, len(rows) - 1)]])
    depth = len(indent_of(own[span.start].text)) if span.start < len(own) else 0
    while at < len(other) and not other[at].text.strip():
        at += 1
    while 0 < at < len(other) and _is_mid_statement(other, at, depth):
        at -= 1
    return _Part(span, slice(at, at)) if was else _Part(slice(at, at), span)


def _is_mid_statement(lines: Sequence[Line], at: int, depth: int) -> bool:
    text = lines[at].text
    goes_on = text.lstrip().startswith((")", "]", "}", "else:", "elif ", "except:", "except ", "finally:"))
    return goes_on or not text.strip() or len(indent_of(text)) > depth or lines[at - 1].text.lstrip().startswith("@")


def _outermost(parts: list[_Part]) -> list[_Part]:
    """In order, without those that another holds."""

    def holds(outer: slice, inner: slice) -> bool:
        return bool(outer.start <= inner.start < inner.stop <= outer.stop)

    kept: list[_Part] = []
    for part in sorted(parts, key=lambda part: part.old.start - part.old.stop + part.new.start - part.new.stop):
        if not any(holds(other.old, part.old) or holds(other.new, part.new) for other in kept):
            kept.append(part)
    return sorted(kept, key=lambda part: (part.new.start, part.new.stop, part.old.start))


def _selection(whole: Diff, old: Sequence[Line], new: Sequence[Line], parts: list[_Part]) -> Diff:
    sides = [[[line for line in side if not is_marker(line)] for side in (old[was], new[now])] for was, now in parts]
    shown = [line for pair in sides for side in pair for line in side]
    margin = min((len(indent_of(line.text)) for line in shown if line.text.strip()), default=0)
    lines: list[Line] = []
    for (was, now), pair in zip(parts, sides, strict=True):
        hunk = compute(*([line._replace(text=line.text[margin:]) for line in side] for side in pair))
        if lines and hunk:
            lines.append(Line(Kind.SAME, "...", hunk[0].origin.below(-1), resume=(was.start + 1, now.start + 1)))
        lines += hunk
    # Numbers would be wrong below a marker that is left out.
    is_numbered = whole.start and len(shown) == sum(len(old[was]) + len(new[now]) for was, now in parts)
    origins = {line.origin for line in lines}
    # How the whole file is saved is no part of a selection, unless the file is new.
    saved = whole.saved if whole.action == "create" else whole.saved_before
    patch = whole.patch if whole.is_whole else None
    if patch and whole.action != "delete":
        changed = compute(old, _only_changed(old, new, parts))
        patch = file_patch(changed, patch.old_name, patch.old_name or patch_name(whole), whole.saved_before, saved)
    return replace(
        whole,
        lines=tuple(lines),
        extent="fragment",
        start=(parts[0].old.start + 1, parts[0].new.start + 1) if is_numbered else None,
        saved=saved,
        patch=patch,
        notes=tuple(note for note in whole.notes if note.line in origins),
        selected_from=whole,
    )


def _only_changed(old: Sequence[Line], new: Sequence[Line], parts: list[_Part]) -> list[Line]:
    """The old file with just these parts replaced. One that comes or goes takes its blank lines along."""

    def blanks_below(lines: Sequence[Line], at: int) -> int:
        return next((count for count, line in enumerate(lines[at:]) if line.text.strip()), 0)

    result: list[Line] = []
    end = 0
    for was, now in sorted(parts, key=lambda part: (part.old.start, part.old.stop)):
        result += old[end : was.start]
        if old[was]:
            result += new[now]
        elif was.start == len(old) and result:
            result += new[now.start - blanks_below(new[: now.start][::-1], 0) : now.stop]
        else:
            result += new[now.start : now.stop + blanks_below(new, now.stop)]
        end = max(end, was.stop + (0 if new[now] else blanks_below(old, was.stop)))
    return [*result, *old[end:]]
