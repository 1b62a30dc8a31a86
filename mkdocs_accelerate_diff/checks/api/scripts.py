"""Units as modules for ty.

Each is a module of its own, so that an annotation, an endless loop or a `raise` in one does not reach into the next.
Its first line imports what it takes from earlier ones, which also makes ty's line numbers those of the tree.
"""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Literal

from ...caching import Memo
from ...model import File
from ...syntax import python
from ..modules import imported_files
from ..units import Convention, Program, Unit
from .definitions import FunctionNode, end_of, last_name, start_of
from .library import Diagnostic, Library, Place
from .reach import Reach
from .target import Target

_NEVER_IMPLIED = frozenset([*dir(builtins), *sys.stdlib_module_names, "self", "cls", "_"])
_RECENT_BLOCKS = 3
Assumption = Literal["export", "convention", "distant"]
"""Why a name's meaning is not sure: nothing imports it, only other pages make it, or it was made far up the page."""


@dataclass(eq=False)
class TyScript:
    unit: Unit
    parsed: python.Parsed
    program: Program
    target: Target
    header: list[str] = field(default_factory=list)
    spelt: dict[str, str] = field(default_factory=dict)
    """The full name of each imported one."""
    made: set[str] = field(default_factory=set)
    """The names that hold just what a class was called to make, and so no subclass of it."""
    assumed: dict[str, Assumption] = field(default_factory=dict)
    known: set[str] = field(default_factory=set)
    """The names from outside it that may hold something of a package."""
    forgotten: list[str] = field(default_factory=list)
    """The names that it takes from a statement that does not parse."""
    path: Path = field(default_factory=Path)
    """Empty if ty was not given it."""
    diagnostics: Sequence[Diagnostic] = ()

    @property
    def library(self) -> Library:
        assert self.target.library
        return self.target.library

    @cached_property
    def text(self) -> str:
        return _text("; ".join(self.header), self.parsed)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.parsed, self.known)

    def dotted(self, node: ast.AST) -> str:
        """The full name of a name or attribute, where an import spells that out."""
        root, *rest = python.dotted_parts(node) or [""]
        return ".".join([self.spelt[root], *rest]) if root in self.spelt else ""

    def may_be_known(self, node: ast.AST) -> bool:
        """False where an expression starts from a name that ty can know nothing of."""
        name = root_of(node)
        return name in self.known or name in self.parsed.bindings or name == "super"

    def definitions(self, nodes: Sequence[ast.expr | ast.alias]) -> list[tuple[Place, ...]]:
        """Of the name that each ends with."""
        ends = [end_of(node) if isinstance(node, ast.expr) else _end_of_name(node) for node in nodes]
        return self.library.definitions(Place(self.path, end) for end in ends)

    def types_of(self, value: ast.expr) -> list[Place]:
        """The classes or modules that it may be, apart from None."""
        place = Place(self.path, end_of(value))
        if not isinstance(value, ast.Name | ast.Attribute):
            # ty gives the type of a name only. So ask in a copy, where this is `(_:=value)`.
            lines = [bytearray(line.encode()) for line in self.text.split("\n")]
            (first, start), (last, end) = start_of(value), end_of(value)
            lines[last][end + 1 : end + 1] = b"))"
            lines[first][start:start] = b"(_:=("
            place = Place(self.library.open_variant(self.path, b"\n".join(lines).decode()), (first, start + 1))
        return [found for found in self.library.types([place])[0] if found.path.name != "types.pyi"]

    def is_exact(self, value: ast.expr) -> bool:
        """Whether a value is a class or what calling it made. Any other may be of a subclass of the declared type."""
        return (isinstance(value, ast.Name) and value.id in self.made) or last_name(value)[:1].isupper()


def _end_of_name(alias: ast.alias) -> tuple[int, int]:
    return alias.lineno, alias.col_offset + len(alias.name.encode()) - 1


def _text(header: str, parsed: python.Parsed) -> str:
    return "\n".join([header, *(row.text for row in parsed.rows), ""])


def root_of(node: ast.AST) -> str:
    """`a` for `a.b(c)[d].e`."""
    while isinstance(node, ast.Attribute | ast.Call | ast.Subscript | ast.Await):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def scripts_of(program: Program, target: Target, memo: Memo) -> dict[Unit, TyScript]:
    """For the units that have to do with the packages."""
    if not target.packages:
        return {}
    namespace = _Namespace(program, target, memo)
    scripts = {unit: namespace.add(unit) for unit in (*program.given, *program.units) if unit.language == "python"}
    return {unit: script for unit, script in scripts.items() if script}


def diagnose(scripts: Iterable[TyScript]) -> None:
    """ty answers a run of questions for less than single ones. What it says of a header does not count."""
    opened = [script for script in scripts if script.path.name and script.unit.codes]
    reports = opened[0].library.diagnostics(script.path for script in opened) if opened else []
    for script, report in zip(opened, reports, strict=True):
        script.diagnostics = [entry for entry in report if entry.start[0]]


class _Namespace:
    """What the units so far leave to the next."""

    def __init__(self, program: Program, target: Target, memo: Memo) -> None:
        self.program, self.target, self.memo = program, target, memo
        self.providers: dict[str, TyScript | None] = dict.fromkeys(program.example.given if program.example else ())
        """Where each name was last made. None is for a value that has nothing to do with the packages."""
        self.forgotten: set[str] = set()
        self.stars: list[str] = []
        self.blocks: dict[Unit, int] = {}

    def add(self, unit: Unit) -> TyScript | None:
        script = TyScript(unit, unit.parsed, self.program, self.target) if unit.parsed else None
        is_used = script is not None and self._open(script)
        made = python.global_names(unit.parsed.tree) if unit.parsed else set()
        lost = {name for gap in unit.gaps for name in gap.names if not _is_made_below(name, gap.lines.stop, unit)}
        self.providers |= dict.fromkeys(made - {"*"}, script if is_used else None) | dict.fromkeys(lost - made)
        self.forgotten = (self.forgotten - made) | lost
        if unit not in self.program.given:
            self.blocks[unit] = len(self.blocks)
        return script if is_used or (script and script.forgotten) else None

    def _open(self, script: TyScript) -> bool:
        parsed, program = script.parsed, self.program
        script.header += (f"from {module} import *" for module in self.stars)
        for name in sorted(_needed(parsed)):
            self._provide(name, script)
        self.stars += (e.module for e in parsed.imports if e.name == "*" and e.module not in self.stars)
        if any(map(self.target.package, self.stars)):
            script.known.update(name.id for name in parsed.reads if name.id not in self.providers)
        _note_own_names(script)
        files = imported_files(program.file_name, parsed.tree, program.others, self.memo)
        if not (script.known or files or any(self.target.package(entry.module) for entry in parsed.imports)):
            return False
        library = script.library
        if files:
            texts = {_safe(file.name): self.memo(_text_of, file) for file in files}
            script.path = library.open_among(_safe(program.file_name), texts | {_safe(program.file_name): script.text})
        else:
            script.path = library.open(script.text)
        return True

    def _provide(self, name: str, script: TyScript) -> None:
        program = self.program
        script.forgotten += [name] * (name in self.forgotten)
        if provider := self.providers.get(name):
            script.header.append(f"from {script.library.open(provider.text).stem} import {name}")
            script.known.add(name)
            script.made |= provider.made & {name}
            if name in provider.spelt:
                script.spelt[name] = provider.spelt[name]
            elif self.blocks.get(provider.unit, len(self.blocks)) < len(self.blocks) - _RECENT_BLOCKS:
                script.assumed[name] = "distant"
        elif name in self.providers:
            script.header.append(f"from _unknown import {name}")
        elif program.module and name in program.module_names:
            self._import(script, name, Convention(f"{program.module}.{name}", program.module.count(".") + 1))
        elif name not in script.parsed.bindings:
            self._assume(name, script)

    def _assume(self, name: str, script: TyScript) -> None:
        """A fragment may use a package whose import it does not show."""
        convention = self.program.conventions.get(name)
        if name in self.target.names:
            self._import(script, name, Convention(name, 1), "export")
        elif self.stars or not self.program.is_page or (name in _NEVER_IMPLIED and not convention):
            return
        elif convention and convention.imported:
            self._import(script, name, convention, "convention" if convention.is_made else "export")
        elif convention and (package := self.target.exporter_of(convention.dotted.partition(".")[0])):
            self._import(script, name, Convention(f"{package.name}.{convention.dotted}", 1, True), "convention")
        elif not convention and (package := self.target.exporter_of(name)):
            self._import(script, name, Convention(f"{package.name}.{name}", 1), "export")

    def _import(self, script: TyScript, name: str, meaning: Convention, assumption: Assumption | None = None) -> None:
        if not self.target.package(meaning.dotted):
            return
        parts = meaning.dotted.split(".")
        module, rest = ".".join(parts[: meaning.imported]), parts[meaning.imported :]
        script.header.append(f"from {module} import {rest[0]} as {name}" if rest else f"import {module} as {name}")
        if meaning.is_made:
            script.header.append(f"{name} = {'.'.join([name, *rest[1:]])}()")
        else:
            script.spelt[name] = meaning.dotted
        script.known.add(name)
        script.assumed |= {name: assumption} if assumption else {}


def _is_made_below(name: str, at: int, unit: Unit) -> bool:
    parsed = unit.parsed
    return bool(
        parsed and any(parsed.source_of(getattr(node, "lineno", 1)) >= at for node in parsed.bindings.get(name, ()))
    )


def _note_own_names(script: TyScript) -> None:
    parsed = script.parsed
    script.spelt = {name: dotted for name, dotted in script.spelt.items() if name not in parsed.bindings}
    script.made -= parsed.bindings.keys()
    for entry in parsed.imports:
        if (
            entry.package
            and entry.name != "*"
            and all(isinstance(node, ast.alias) for node in parsed.bindings[entry.name])
        ):
            is_ambiguous = script.spelt.get(entry.name, entry.meaning) != entry.meaning
            script.spelt[entry.name] = "" if is_ambiguous else entry.meaning
    script.spelt = {name: dotted for name, dotted in script.spelt.items() if dotted}
    for node in parsed.every(ast.Assign):
        match node:
            case ast.Assign([ast.Name(name)], ast.Call() as call) if len(parsed.bindings[name]) == 1:
                script.made.update([name] * last_name(call)[:1].isupper())


def _needed(parsed: python.Parsed) -> set[str]:
    """The names that the code may read before it has defined them."""
    defined: dict[str | None, int] = {}
    for statement in reversed(parsed.tree.body):
        match statement:
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                defined |= dict.fromkeys(map(python.name_bound_by, aliases), 0)
            case ast.Assign(targets):
                defined |= dict.fromkeys(map(python.name_bound_by, targets), statement.end_lineno or 0)
            case _ if isinstance(statement, ast.ClassDef | FunctionNode):
                defined[statement.name] = 0
    updated = (node.target for node in parsed.every(ast.AugAssign) if isinstance(node.target, ast.Name))
    return {node.id for node in (*parsed.reads, *updated) if node.lineno <= defined.get(node.id, node.lineno)}


def _text_of(file: File) -> str:
    parsed = python.parse(file.lines)
    return _text("", parsed) if isinstance(parsed, python.Parsed) else ""


def _safe(name: str) -> str:
    path = PurePosixPath(name.removeprefix("src/"))
    is_importable = path.suffix == ".py" and all(part.isidentifier() for part in path.with_suffix("").parts)
    return path.as_posix() if is_importable else "_script.py"
