"""Comparing an example's files with the packages."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...caching import Memo
from ...model import ApiName, Code, File, Line, Problem
from ...syntax import python
from ..blame import Finding, blame
from ..modules import imported_by, is_module
from ..program import Program
from .comparison import Target, deprecations_in, faults_in, names_in, packages_in, version_of
from .library import name_for
from .packages import Package
from .reading import Reading
from .scripts import Context, Script, context_after

Parse = python.Parsed | python.Unparsable
Finder = Callable[[Reading | None, Sequence[Line]], list[Finding]]
_FINDERS: tuple[tuple[Code, Finder], ...] = (("api", faults_in), ("deprecated", deprecations_in))


class Comparison(NamedTuple):
    problems: tuple[Problem, ...] = ()
    """With the advice."""
    used: tuple[str, ...] = ()
    """The packages, with their versions, of which the example was seen to use a name."""
    names: tuple[ApiName, ...] = ()


def read_result(program: Program, target: Target, memo: Memo) -> Reading | None:
    context = _context(program, program.pieces, target)
    return _read(program.diff.name, program.parsed, context, program.others, target, memo)


def compare(programs: Sequence[Program], readings: Sequence[Reading | None], target: Target, memo: Memo) -> Comparison:
    """`programs` are those of one example, each with its reading."""
    problems: list[Problem] = []
    names: list[ApiName] = []
    used: set[Package] = set()
    for program, reading in zip(programs, readings, strict=True):
        example, diff = program.example, program.diff
        for code, find in _FINDERS:
            in_base = partial(_in_base, program, find, target, memo)
            problems += program.in_view(blame(example, diff, code, find(reading, program.lines), in_base))
        names += names_in(reading, program.lines, target.with_cards)
        used |= packages_in(reading)
    if not all(isinstance(program.parsed, python.Parsed) for program in programs):
        used.clear()
    versions = tuple(target.library.once(version_of, package) for package in target.packages if package in used)
    return Comparison(tuple(problems), versions, tuple(names))


def _in_base(program: Program, find: Finder, target: Target, memo: Memo) -> list[Finding]:
    return find(_read_before(program, program.pieces, target, memo), program.diff.before)


def compare_before(programs: Sequence[Program], target: Target, memo: Memo) -> list[Problem]:
    """The starting code against the old version of the packages."""
    problems = []
    pieces: list[Sequence[Line]] = []
    for program in programs:
        before = program.diff.before
        reading = _read_before(program, pieces if program.pieces else (), target, memo)
        for line, message in faults_in(reading, before):
            problems.append(Problem(line.echo or line.origin, "api", f"In the old version, {message}"))
        pieces.append(before)
    return problems


def _read_before(program: Program, pieces: Iterable[Sequence[Line]], target: Target, memo: Memo) -> Reading | None:
    parsed = python.parse(program.diff.before, any_indent=True)
    others = filter(is_module, program.example.step.before)
    return _read(program.diff.name, parsed, _context(program, pieces, target), others, target, memo)


def names_in_file(file: File, imported: tuple[File, ...], target: Target, memo: Memo) -> Iterator[ApiName]:
    """For a file that a step leaves alone."""
    reading = _read(file.name, memo(_parse, file), Context(target.library, target.packages), imported, target, memo)
    return names_in(reading, file.lines, target.with_cards)


def imports_of_file(file: File, modules: Mapping[str, File], memo: Memo) -> tuple[File, ...]:
    return _imports_of(file.name, memo(_import_statements, file), modules, memo)


def _imports_of(name: str, tree: ast.AST, modules: Mapping[str, File], memo: Memo) -> tuple[File, ...]:
    """The files that the code imports, directly or not."""
    found = list(dict.fromkeys(imported_by(modules, name, tree))) if modules else []
    for file in found:
        further = dict.fromkeys(imported_by(modules, file.name, memo(_import_statements, file)))
        found += (other for other in further if other not in found)
    return tuple(file for file in found if file.name != name)


def _parse(file: File) -> Parse:
    return python.parse(file.lines)


def _import_statements(file: File) -> ast.Module:
    parsed = python.parse(file.lines)
    nodes = parsed.nodes if isinstance(parsed, python.Parsed) else ()
    return ast.Module([node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)], [])


def _context(program: Program, pieces: Iterable[Sequence[Line]], target: Target) -> Context:
    context = context_after(target.library, target.packages, tuple(map(tuple, program.given)))
    context.providers = dict.fromkeys(program.example.given) | context.providers
    for lines in pieces:
        context.add_lines(lines)
    return context


def _read(
    name: str, parsed: Parse, context: Context, others: Iterable[File], target: Target, memo: Memo
) -> Reading | None:
    if isinstance(parsed, python.Unparsable):
        return None
    imported = {file.name: file for file in _imports_of(name, parsed.tree, {file.name: file for file in others}, memo)}
    nodes = parsed.nodes if imported else ()
    statements = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    script = context.add(parsed, {node for node in statements if any(imported_by(imported, name, node))})
    return target.read(script, _open_beside(name, script, imported, target, memo) if imported else None)


def _open_beside(name: str, script: Script, files: Mapping[str, File], target: Target, memo: Memo) -> Path:
    """In a folder of their own, where ty looks for what it finds nowhere else."""
    texts = {}
    for file in files.values():
        parsed = memo(_parse, file)
        texts[file.name] = Script(parsed).text if isinstance(parsed, python.Parsed) else ""
    texts[name] = script.text
    folder = name_for(repr(texts))
    return [target.library.server.open(f"{folder}/{_safe(path)}", text) for path, text in texts.items()][-1]


def _safe(name: str) -> str:
    path = PurePosixPath(name.removeprefix("src/"))
    is_importable = path.suffix == ".py" and all(part.isidentifier() for part in path.with_suffix("").parts)
    return path.as_posix() if is_importable else f"{name_for(name)}.py"
