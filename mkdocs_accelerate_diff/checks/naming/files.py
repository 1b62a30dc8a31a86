"""`name`: an import from another of the step's files, of something that it lacks."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

from ...model import Diff, Example, File, Fix, Kind, Line, Problem, Span
from ...syntax import python
from ..modules import find_module, is_module
from ..slips import did_you_mean, suggestion, sure_mend
from ..units import whole as whole_line

_FROM = re.compile(r"from +(\.*)([\w.]*)")


def check_imports(example: Example) -> Iterator[Problem]:
    """A file that the step leaves alone is read too, since the step may take away what it imports."""
    modules = {file.name: file for file in example.step.after if is_module(file) and file.extent != "hunks"}
    own = set(example.diffs)
    added = {line.origin for diff in own for line in diff.lines if line.kind is Kind.ADDED} if modules else set()
    for importer in modules.values() if len(modules) > 1 else ():
        for line, node, name in _imports(importer) if _may_import_from(modules, importer) else ():
            source = find_module(modules, importer.name, node.module or "", node.level)
            if not source or (source.made_by not in own and line.origin not in added):
                continue
            whole = source.made_by.selected_from or source.made_by
            defined = _defined(whole.after)
            submodule = find_module(modules, importer.name, f"{node.module or ''}.{name}".lstrip("."), node.level)
            if defined is None or name in defined or submodule:
                continue
            if source.made_by in own and name in (_defined(whole.before) or ()):
                message = f"{importer.name} still imports '{name}', but the diff removes it from {source.name}."
                removal = _removal(whole, name)
                yield Problem(removal.origin, "name", f"{message} Keep it, or change the import.", _span(removal, name))
            # What was typed of a file may not be all of it, and a package may hold files that no step shows.
            elif line.origin in added and (_is_all_there(source) or suggestion(name, defined)):
                advice = did_you_mean(name, defined, "Define it there, or remove the import.")
                span = _span(line, name)
                is_used = sum(len(re.findall(rf"\b{name}\b", other.text)) for other in importer.lines) > 1
                meant = None if is_used or span == whole_line(line) else sure_mend(name, defined)
                fix = Fix(line.origin, span, meant) if meant and _is_all_there(source) else None
                yield Problem(line.origin, "name", f"{source.name} has no '{name}'. {advice}", span, fix)


def _span(line: Line, name: str) -> Span:
    found = re.search(rf"\b{name}\b", line.text)
    return Span(line.text, *found.span()) if found else whole_line(line)


def _is_all_there(file: File) -> bool:
    return file.extent == "whole" and not file.name.endswith("__init__.py")


def _may_import_from(modules: Mapping[str, File], file: File) -> bool:
    """Parsing is slow, and most files import from none of the others."""
    origins = (found for line in file.lines if (found := _FROM.match(line.text)))
    return any(find_module(modules, file.name, found[2], len(found[1])) for found in origins)


def _imports(file: File) -> Iterator[tuple[Line, ast.ImportFrom, str]]:
    """Only those at the top level, since one in a block may be guarded."""
    parsed = python.parse(file.lines)
    for node in parsed.tree.body if isinstance(parsed, python.Parsed) else ():
        if isinstance(node, ast.ImportFrom) and isinstance(parsed, python.Parsed):
            for alias in node.names:
                if alias.name not in ("*", "_") and not alias.name.startswith("__"):
                    yield file.lines[parsed.source_of(alias.lineno)], node, alias.name


def _defined(lines: Sequence[Line]) -> set[str] | None:
    """None if it cannot be told."""
    parsed = python.parse(lines)
    if not isinstance(parsed, python.Parsed):
        return None
    names = python.global_names(parsed.tree)
    is_dynamic = names & {"*", "__getattr__"} or any("globals()" in line.text for line in lines)
    return None if is_dynamic else names


def _removal(diff: Diff, name: str) -> Line:
    removed = [line for line in diff.lines if line.kind is Kind.REMOVED]
    line = next((line for line in removed if name in line.text), diff.lines[0])
    return line._replace(origin=line.echo or diff.location)
