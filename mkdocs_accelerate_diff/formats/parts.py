"""`select`: narrowing diffs to some functions, classes or regions."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from ..diff.compute import compute
from ..languages import language_of_file
from ..model import (
    Diff,
    InputError,
    Kind,
    Line,
    Location,
    Problem,
    Selection,
    as_unchanged,
    indent_of,
    refusal,
    text_of,
)
from ..suggest import hint
from ..syntax import python
from ..syntax.outline import Outline
from .imports import ImportedName, ImportStatement, import_statements, names_read
from .regions import find_region, is_marker, region_names


class _Part(NamedTuple):
    """A part's lines on each side. Where a side lacks it, that slice is empty, and says where it would stand."""

    old: slice
    new: slice
    owner: str = ""
    """The dotted name of the class or function that it is defined in."""
    is_import: bool = False


class _DefinitionLines(NamedTuple):
    span: slice
    keyword_at: int
    """The index of its `def` or `class` line, which is below any decorators."""


class _SideParts:
    """The parts that one side of a diff has."""

    def __init__(self, lines: Sequence[Line], diff: Diff) -> None:
        self.lines = as_unchanged(lines)
        self.diff = diff

    @cached_property
    def parsed(self) -> python.Parsed | python.Unparsable | None:
        is_language_sure = self.diff.states_language and language_of_file(self.diff.file.name)
        is_python = self.diff.language == "python" or not is_language_sure
        return python.parse(self.lines, fragment=self.diff.extent != "whole") if is_python else None

    @cached_property
    def definitions(self) -> dict[str, _DefinitionLines]:
        found: dict[str, _DefinitionLines] = {}
        if isinstance(self.parsed, python.Parsed):
            # A property's getter and setter share a name, as do overloads.
            for name, numbers in _definitions(self.parsed.tree, ""):
                first, keyword_at, last = map(self.parsed.source_of, numbers)
                start = found[name].span.start if name in found else first
                found[name] = _DefinitionLines(slice(start, last + 1), keyword_at)
        return found

    @cached_property
    def imports(self) -> list[ImportStatement]:
        return list(import_statements(self.parsed)) if isinstance(self.parsed, python.Parsed) else []

    @cached_property
    def top_level(self) -> dict[str, slice]:
        """The first statement that defines or assigns each name outside any block."""
        found = {name: definition.span for name, definition in self.definitions.items() if "." not in name}
        if isinstance(self.parsed, python.Parsed):
            for node in self.parsed.tree.body:
                span = slice(self.parsed.source_of(node.lineno), self.parsed.source_of(node.end_lineno or 0) + 1)
                for name in _assigned_by(node):
                    found.setdefault(name, span)
        return found

    def names_used(self, spans: Iterable[slice]) -> set[str]:
        lines = {at for span in spans for at in range(span.start, span.stop)}
        return names_read(self.parsed, lines) if isinstance(self.parsed, python.Parsed) else set()

    @cached_property
    def outline(self) -> Outline:
        return Outline([line.text for line in self.lines], "python", self.diff.extent == "whole")

    def find(self, name: str) -> slice | None:
        if region := find_region(self.lines, name):
            return region
        if not any(name.rpartition(".")[2] in line.text for line in self.lines):
            return None
        if self.diff.language == "python" and isinstance(self.parsed, python.Unparsable):
            file = self.lines[0].origin.path.name
            message = f"'{name}' cannot be selected, because {file} does not parse: {self.parsed.message}."
            raise refusal(self.lines[self.parsed.at].origin, message, "syntax")
        return self.definitions[name].span if name in self.definitions else None

    def header(self, name: str) -> slice | None:
        """The lines of a definition that stand above its body."""
        found = self.definitions.get(name)
        return found and slice(found.span.start, self.outline.end_of_brackets(found.keyword_at))


def _definitions(parent: ast.AST, prefix: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
    """Each dotted name, with the numbers of its first line, its keyword's line and its last line."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            yield prefix + node.name, (first, node.lineno, node.end_lineno or first)
            yield from _definitions(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            yield from _definitions(node, prefix)


def _assigned_by(node: ast.stmt) -> list[str]:
    inner = ast.walk(node) if isinstance(node, ast.Assign | ast.AnnAssign) else ()
    return [name.id for name in inner if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)]


class FoundParts(NamedTuple):
    selections: dict[Diff, Diff]
    """The selection from each diff that holds any of the parts."""
    missing: dict[str, Problem]
    """The names that neither side of any diff has."""
    is_in_result: bool
    """Whether the resulting code has any of the parts."""


def select(diffs: Sequence[Diff], names: Sequence[str], asked_at: Location) -> dict[Diff, Diff]:
    """The selection from each diff that holds any of the parts. Raises InputError for a name that none has."""
    found = find_parts(diffs, names, asked_at, with_helpers=False)
    for problem in found.missing.values():
        raise InputError(problem)
    return found.selections


def find_parts(diffs: Sequence[Diff], names: Sequence[str], asked_at: Location, with_helpers: bool) -> FoundParts:
    """Looks for the names in each diff. `with_helpers` also selects the new definitions that the parts use."""
    selections, missing, sides, is_in_result = {}, list(names), [], False
    for diff in diffs:
        whole = diff.selected_from or diff
        old, new = _SideParts(whole.before, whole), _SideParts(whole.after, whole)
        sides += [old, new]
        spans = {name: pair for name in names if (pair := (old.find(name), new.find(name))) != (None, None)}
        missing = [name for name in missing if name not in spans]
        is_in_result |= any(now for _, now in spans.values())
        if spans:
            selections[diff] = _Selector(whole, old, new).selection(spans, with_helpers)
    known = [name for side in sides for name in (*side.definitions, *region_names(side.lines))] if missing else []
    holder = f"{diffs[0].file.name or 'The code'} has no" if len(diffs) == 1 else "No changed file has a"
    problems = {}
    for name in missing:
        advice = hint(name, known, "Name a Python function or class, or a snippet region.")
        problems[name] = Problem(asked_at, "format", f"{holder} function, class or region '{name}'. {advice}")
    return FoundParts(selections, problems, is_in_result)


class _Selector:
    def __init__(self, whole: Diff, old: _SideParts, new: _SideParts) -> None:
        self.whole, self.old, self.new = whole, old, new

    def selection(self, names: Iterable[str], with_helpers: bool) -> Diff:
        """The named parts, with the new imports that they need and the `class` lines that they stand under."""
        wide = dict.fromkeys(map(self.widened, names))
        found = {name: self.part(self.old.find(name), self.new.find(name), name.rpartition(".")[0]) for name in wide}
        named = _outermost(list(found.values()))
        while with_helpers and (helper := self.needed_helper(named)):
            named = _outermost([*named, helper])
        parts = [*named, *self.needed_imports(named)]
        owners = {part.owner for part in parts}
        headers = [self.header(name) for name in {name for owner in owners for name in _with_outer_names(owner)}]
        methods = (name for name, part in found.items() if part.owner and self.is_changed(part))
        changed = {name for method in methods for name in _with_outer_names(method)}
        keyword_lines = (
            self.new.lines[own.keyword_at] for name, own in self.new.definitions.items() if name in changed
        )
        selection = Selection(headers=frozenset(line.origin for line in keyword_lines))
        return self.diff_of(_outermost([*parts, *headers]), selection)

    def is_changed(self, part: _Part) -> bool:
        return text_of(self.old.lines[part.old]) != text_of(self.new.lines[part.new])

    def header(self, name: str) -> _Part:
        return self.part(self.old.header(name), self.new.header(name), name.rpartition(".")[0])

    def widened(self, name: str) -> str:
        """Returns the outermost class around the name that comes or goes, which is shown whole, or else the name."""
        owners = _with_outer_names(name.rpartition(".")[0])
        return next((own for own in owners if (own in self.old.definitions) != (own in self.new.definitions)), name)

    def needed_helper(self, parts: list[_Part]) -> _Part | None:
        """A definition that the parts use, and that neither they nor the starting file hold, with its comment."""
        used = self.new.names_used(part.new for part in parts)
        for name, span in self.new.top_level.items():
            is_new = name in used and name not in self.old.top_level
            if is_new and not any(part.new.start < span.stop and span.start < part.new.stop for part in parts):
                outline = self.new.outline
                has_comment = span.start and outline.is_comment(span.start - 1)
                start = outline.comment_block(span.start - 1).start if has_comment else span.start
                return self.part(None, slice(start, span.stop), "")
        return None

    def needed_imports(self, parts: list[_Part]) -> Iterator[_Part]:
        """Each import that the parts use and the starting file lacks, against the import that it replaces."""
        owners = {name for part in parts for name in _with_outer_names(part.owner)}
        spans = [*(part.new for part in parts), *filter(None, map(self.new.header, owners))]
        used = self.new.names_used(spans)
        had = {name for statement in self.old.imports for name in statement.names}
        kept = {statement.names for statement in self.new.imports}
        gone = [statement for statement in self.old.imports if statement.names not in kept]
        for span, names in self.new.imports:
            if any(each.name in (*used, "*") or each.source == "__future__" for each in names - had):
                was = next((other for other in gone if _replaces(names, other.names)), None)
                gone = [other for other in gone if other is not was]
                yield self.part(was.span if was else None, span, "")._replace(is_import=True)

    def part(self, was: slice | None, now: slice | None, owner: str) -> _Part:
        if was and now:
            return _Part(was, now, owner)
        span = was or now
        assert span
        at = self.place_on_other_side(span, Kind.REMOVED if was else Kind.ADDED, owner)
        return _Part(span, slice(at, at), owner) if was else _Part(slice(at, at), span, owner)

    def place_on_other_side(self, span: slice, kind: Kind, owner: str) -> int:
        """Where a part that comes or goes would stand on the side that lacks it: between statements, in its owner."""
        own, other = (self.old, self.new) if kind is Kind.REMOVED else (self.new, self.old)
        lines = self.whole.lines
        rows = [row for row, line in enumerate(lines) if line.kind in (kind, Kind.SAME, Kind.REINDENTED)]
        at = sum(line.kind is not kind for line in lines[: rows[min(span.start, len(rows) - 1)]])
        depth = len(indent_of(own.lines[span.start].text)) if span.start < len(own.lines) else 0
        while at < len(other.lines) and not other.lines[at].text.strip():
            at += 1
        while 0 < at < len(other.lines) and _is_mid_statement(other.lines, at, depth):
            at -= 1
        header = other.header(owner) if owner else None
        return min(max(at, header.stop), other.definitions[owner].span.stop) if header else at

    def diff_of(self, parts: list[_Part], selection: Selection) -> Diff:
        whole, old, new = self.whole, self.old.lines, self.new.lines
        code = [line for part in parts if not part.is_import for line in (*old[part.old], *new[part.new])]
        margin = min((len(indent_of(x.text)) for x in code if x.text.strip() and not is_marker(x)), default=0)
        lines: list[Line] = []
        has_markers = False
        for above, part in zip([None, *parts], parts, strict=False):
            cut = 0 if part.is_import else margin
            sides = old[part.old], new[part.new]
            has_markers |= any(is_marker(line) for side in sides for line in side)
            hunk = compute(*([x.with_text(x.text[cut:]) for x in side if not is_marker(x)] for side in sides))
            if above and lines and hunk:
                lines += self.between(above, part, hunk[0])
            lines += hunk
        origins = {line.origin for line in lines}
        return replace(
            whole,
            lines=tuple(lines),
            extent="fragment",
            start=(parts[0].old.start + 1, parts[0].new.start + 1) if whole.start and not has_markers else None,
            patch=whole.patch if whole.is_whole else None,
            notes=tuple(note for note in whole.notes if note.line in origins),
            selected_from=whole,
            selection=selection,
            file=whole.file._replace(
                saved=whole.file.saved if whole.file.action == "create" else whole.file.saved_before
            ),
        )

    def between(self, above: _Part, below: _Part, first: Line) -> Sequence[Line]:
        """The blank lines that separate two parts or, if more does, a `...` level with the `first` line below."""
        old, new = self.old.lines[above.old.stop : below.old.start], self.new.lines[above.new.stop : below.new.start]
        is_in_order = above.old.stop <= below.old.start and above.new.stop <= below.new.start
        if is_in_order and not any(line.text.strip() for line in (*old, *new)):
            return compute(old, new)
        resume = below.old.start + 1, below.new.start + 1
        gap = Line(Kind.SAME, indent_of(first.text) + "...", first.origin.below(-1), resume=resume)
        # Imports read as one list, whatever stands between them.
        return [gap._replace(hidden=above.is_import and below.is_import)]


def _with_outer_names(name: str) -> list[str]:
    """`A.B` gives `A` and `A.B`."""
    steps = name.split(".") if name else []
    return [".".join(steps[: end + 1]) for end in range(len(steps))]


def _replaces(new: frozenset[ImportedName], old: frozenset[ImportedName]) -> bool:
    return any(a.name == b.name or (a.source and a.source == b.source) for a in new for b in old)


def _is_mid_statement(lines: Sequence[Line], at: int, depth: int) -> bool:
    text = lines[at].text
    goes_on = text.lstrip().startswith((")", "]", "}", "else:", "elif ", "except:", "except ", "finally:"))
    return goes_on or not text.strip() or len(indent_of(text)) > depth or lines[at - 1].text.lstrip().startswith("@")


def _outermost(parts: list[_Part]) -> list[_Part]:
    """The parts that no other part holds, in the order of the result."""

    def holds(outer: slice, inner: slice) -> bool:
        return bool(outer.start <= inner.start < inner.stop <= outer.stop)

    kept: list[_Part] = []
    for part in sorted(parts, key=lambda part: part.old.start - part.old.stop + part.new.start - part.new.stop):
        if not any(holds(other.old, part.old) or holds(other.new, part.new) for other in kept):
            kept.append(part)
    kept.sort(key=lambda part: (part.new.start, part.new.stop, part.old.start))
    # A new part cannot have stood below the part that follows it.
    for at in reversed(range(len(kept) - 1)):
        was, below = kept[at].old, kept[at + 1].old.start
        if was.start == was.stop > below:
            kept[at] = kept[at]._replace(old=slice(below, below))
    return kept
