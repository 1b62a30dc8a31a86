"""Comparing an example's files with the packages."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...caching import Memo
from ...fragments import python
from ...model import ApiName, Code, File, Line, Problem
from ..blame import Finding, blame
from ..modules import imported_by, is_module
from ..program import Program
from .comparison import Target, deprecations_in, faults_in, names_in, packages_in, version_of
from .library import name_for
from .packages import Package
from .reading import Reading
from .scripts import Context, Script

Parse = python.Parsed | python.Unparsable
Finder = Callable[[Reading | None, Sequence[Line]], list[Finding]]
_FINDERS: tuple[tuple[Code, Finder], ...] = (("api", faults_in), ("deprecated", deprecations_in))


class Comparison(NamedTuple):
    problems: tuple[Problem, ...] = ()
    """With the advice."""
    used: tuple[str, ...] = ()
    """The packages, with their versions, of which the example was seen to use a name."""
    names: tuple[ApiName, ...] = ()


def compare(programs: Sequence[Program], target: Target, with_text: bool, memo: Memo) -> Comparison:
    """`programs` are those of one example."""
    problems: list[Problem] = []
    names: list[ApiName] = []
    used: set[Package] = set()
    for program in programs:
        example, diff = program.example, program.diff
        reading = _read(program, program.parsed, program.others, target, memo)
        for code, find in _FINDERS:
            in_base = partial(_in_base, program, find, target, memo)
            problems += program.in_view(blame(example, diff, code, find(reading, program.lines), in_base))
        names += names_in(reading, program.lines, with_text)
        used |= packages_in(reading)
    if not all(isinstance(program.parsed, python.Parsed) for program in programs):
        used.clear()
    versions = tuple(target.library.once(version_of, package) for package in target.packages if package in used)
    return Comparison(tuple(problems), versions, tuple(names))


def _in_base(program: Program, find: Finder, target: Target, memo: Memo) -> list[Finding]:
    before = program.diff.before
    others = [file for file in program.example.step.before if is_module(file) and file.name != program.diff.name]
    return find(_read(program, python.parse(before), others, target, memo), before)


def compare_before(programs: Sequence[Program], target: Target, memo: Memo) -> list[Problem]:
    """The starting code against the old version of the packages."""
    problems = []
    earlier: list[Sequence[Line]] = []
    for program in programs:
        before = program.diff.before
        context = (*program.given, *earlier)
        parsed = python.parse(before, any_indent=True)
        others = [file for file in program.example.step.before if is_module(file) and file.name != program.diff.name]
        reading = _read_code(program.diff.name, parsed, context, others, target, memo)
        for line, message in faults_in(reading, before):
            problems.append(Problem(line.echo or line.origin, "api", f"In the old version, {message}"))
        earlier += [] if is_module(program.diff) else [before]
    return problems


def names_in_file(file: File, others: tuple[File, ...], target: Target, with_text: bool, memo: Memo) -> list[ApiName]:
    """For a file that a step leaves alone."""
    reading = _read_code(file.name, memo(_parse, file), (), others, target, memo)
    return list(names_in(reading, file.lines, with_text))


def imports_of(name: str, parsed: Parse, files: Iterable[File], memo: Memo) -> tuple[File, ...]:
    """The files that the code imports, directly or not."""
    modules = {file.name: file for file in files}
    found = (
        dict.fromkeys(imported_by(modules, name, parsed.tree)) if modules and isinstance(parsed, python.Parsed) else {}
    )
    pending = list(found)
    for file in pending:
        for other in imported_by(modules, file.name, memo(_import_statements, file)):
            pending += [] if other in found else [other]
            found[other] = None
    return tuple(file for file in found if file.name != name)


def imports_of_file(file: File, files: Iterable[File], memo: Memo) -> tuple[File, ...]:
    return imports_of(file.name, python.Parsed(memo(_import_statements, file), []), files, memo)


def _parse(file: File) -> Parse:
    return python.parse(file.lines)


def _import_statements(file: File) -> ast.Module:
    parsed = python.parse(file.lines)
    nodes = ast.walk(parsed.tree) if isinstance(parsed, python.Parsed) else ()
    return ast.Module([node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)], [])


def _read(program: Program, parsed: Parse, others: Iterable[File], target: Target, memo: Memo) -> Reading | None:
    return _read_code(program.diff.name, parsed, program.earlier, others, target, memo, program.example.given)


def _read_code(
    name: str,
    parsed: Parse,
    earlier: Iterable[Sequence[Line]],
    others: Iterable[File],
    target: Target,
    memo: Memo,
    given: Sequence[str] = (),
) -> Reading | None:
    if isinstance(parsed, python.Unparsable):
        return None
    context = Context(target.library, target.names)
    for lines in earlier:
        context.add_lines(lines)
    imported = {file.name: file for file in imports_of(name, parsed, others, memo)}
    statements = (
        [node for node in ast.walk(parsed.tree) if isinstance(node, ast.Import | ast.ImportFrom)] if imported else []
    )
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
