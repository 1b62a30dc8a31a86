"""`api`: imports, attributes and calls that disagree with an installed package."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

import griffe

from ...fragments import python
from ...model import Line, Problem
from ...suggest import hint
from ..blame import Finding, blame
from ..program import Program
from . import installed
from .calls import call_faults
from .installed import Package

_ELIDING_COMMENT = re.compile(r"#.*(\.\.\.|…)")
_GUARDS = ("ImportError", "ModuleNotFoundError", "AttributeError", "TypeError")


class _Value(NamedTuple):
    definition: griffe.Object
    is_instance: bool = False
    through: Literal["instance", "class", "module"] = "module"


_Scope = dict[str, _Value | None]


def check_api(program: Program, packages: Iterable[Package]) -> tuple[list[Problem], set[str]]:
    """The problems, and the names of the packages that the diff was seen to use."""
    example, diff = program.example, program.diff
    by_name = {package.name: package for package in packages}

    def inspect(lines: Sequence[Line], parsed: python.Parsed | python.Unparsable) -> _Reader:
        reader = _Reader(by_name)
        for earlier in program.earlier:
            reader.read(earlier, python.parse(earlier))
        reader.read(lines, parsed)
        return reader

    result = inspect(program.lines, program.parsed)
    problems = blame(
        example, diff, "api", result.findings, lambda: inspect(diff.before, python.parse(diff.before)).findings
    )
    return problems, result.used


class _Reader:
    """Follows the code in order, keeping what each name surely holds."""

    def __init__(self, packages: dict[str, Package]) -> None:
        self.packages = packages
        self.scope: _Scope = {}
        self.findings: list[Finding] = []
        self.used: set[str] = set()
        self.own_attributes: set[str] = set()
        self.guarded = False

    def read(self, lines: Sequence[Line], parsed: python.Parsed | python.Unparsable) -> None:
        self.findings, self.used = [], set()
        if isinstance(parsed, python.Unparsable):
            return
        self.lines, self.parsed = lines, parsed
        nodes = list(ast.walk(parsed.tree))
        self.bindings = Counter(map(python.name_bound_by, nodes))
        self.bindings.update(
            name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names
        )
        for node in nodes:
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self.own_attributes.add(node.attr)
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("hasattr", "setattr"):
                self.own_attributes.update(str(arg.value) for arg in node.args if isinstance(arg, ast.Constant))
        with suppress(RecursionError):
            self.visit(parsed.tree)

    def report(self, lineno: int, message: str) -> None:
        if not self.guarded:
            self.findings.append(Finding(self.lines[self.parsed.source_of(lineno)], message))

    def visit(self, node: ast.AST) -> _Value | None:
        match node:
            case ast.Name(ctx=ast.Load()):
                # A fragment may use a package whose import it does not show.
                return self.scope[node.id] if node.id in self.scope else self.unimported(node.id)
            case ast.Attribute(ctx=ast.Load()):
                return self.attribute(self.visit(node.value), node.attr, node.end_lineno or node.lineno)
            case ast.Call():
                return self.call(node)
            case ast.Import() | ast.ImportFrom():
                self.imports(node)
            case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
                value = self.visit(node.value) if node.value else None
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self.visit(target)
                    if isinstance(target, ast.Name):
                        self.scope[target.id] = value
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                self.inner_scope(node, {name: None for name in self.scope if self.bindings[name] > 1})
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                self.inner_scope(node, {})
            case ast.If() | ast.Try() | ast.Match() | ast.For() | ast.AsyncFor() | ast.While():
                self.branches(node)
            case _:
                self.children(node)
        if (name := python.name_bound_by(node)) and not isinstance(node, ast.alias):
            self.scope[name] = None
        return None

    def children(self, node: ast.AST) -> None:
        for child in ast.iter_child_nodes(node):
            self.visit(child)

    def inner_scope(self, node: ast.AST, forgotten: _Scope) -> None:
        outer = self.scope
        self.scope = (
            outer | forgotten | {name: None for child in ast.walk(node) if (name := python.name_bound_by(child))}
        )
        self.children(node)
        self.scope = outer

    def branches(self, node: ast.stmt) -> None:
        """A name that is bound both here and elsewhere is only certain straight after its binding."""
        inside = {name for child in ast.walk(node) if (name := python.name_bound_by(child))}
        uncertain: _Scope = {name: None for name in inside if self.bindings[name] > 1 or name in self.scope}
        was_guarded, start = self.guarded, self.scope
        if isinstance(node, ast.Try):
            caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
            self.guarded |= any(error in caught for error in _GUARDS)
        elif isinstance(node, ast.If):
            self.guarded |= bool(re.search(r"(?<![a-z])version|Version|VERSION", ast.unparse(node.test)))
        for _, part in ast.iter_fields(node):
            self.scope = start | (uncertain if not isinstance(node, ast.If) else {})
            for child in part if isinstance(part, list) else [part]:
                if isinstance(child, ast.AST):
                    self.visit(child)
            start = start | {name: value for name, value in self.scope.items() if name not in uncertain}
        self.guarded, self.scope = was_guarded, start | uncertain

    def unimported(self, name: str) -> _Value | None:
        return None if self.bindings[name] else self.module([name], 1)

    def module(self, path: list[str], lineno: int) -> _Value | None:
        root = self.packages[path[0]].module if path[0] in self.packages else None
        if root is None:
            return None
        self.used.add(path[0])
        value: _Value | None = _Value(root)
        for name in path[1:]:
            value = self.attribute(value, name, lineno)
            value = value if value and value.definition.is_module else None
        return value

    def imports(self, node: ast.Import | ast.ImportFrom) -> None:
        source = None
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            source = self.module(node.module.split("."), node.lineno)
        for alias in node.names:
            if alias.name == "*":
                for name in installed.member_names(source.definition) if source else ():
                    self.scope[name] = self.attribute(source, name, alias.lineno)
                continue
            if isinstance(node, ast.ImportFrom):
                value = self.attribute(source, alias.name, alias.lineno) if alias.name != "_" else None
            else:
                value = self.module(alias.name.split("."), alias.lineno)
                value = value if alias.asname else self.module(alias.name.split(".")[:1], alias.lineno)
            self.scope[str(python.name_bound_by(alias))] = value

    def attribute(self, owner: _Value | None, name: str, lineno: int) -> _Value | None:
        if not owner or name in self.own_attributes or not (owner.definition.is_module or owner.definition.is_class):
            return None
        self.used.add(owner.definition.package.name)
        found = installed.member(owner.definition, name)
        if isinstance(found, str):
            advice = hint(name, installed.member_names(owner.definition), "It may have been moved or removed.")
            shown = owner.definition.path if owner.definition.is_module else owner.definition.name
            self.report(lineno, f"{shown} has no '{name}'. {advice}")
            return None
        through = "instance" if owner.is_instance else "class" if owner.definition.is_class else "module"
        return _Value(found, through=through) if found else None  # type: ignore[arg-type]

    def call(self, node: ast.Call) -> _Value | None:
        called = self.visit(node.func)
        for argument in (*node.args, *node.keywords):
            self.visit(argument)
        if not called or called.is_instance:
            return None
        self.used.add(called.definition.package.name)
        if signature := installed.signature(called.definition, called.through):
            partial = any(
                row.partial or _ELIDING_COMMENT.search(row.text)
                for row in self.parsed.rows[node.lineno - 1 : node.end_lineno]
            )
            for lineno, message in call_faults(node, signature, partial):
                self.report(lineno, message)
        return _Value(called.definition, is_instance=True) if installed.constructs_itself(called.definition) else None
