"""Pieces of code as modules for ty.

Each piece is a module of its own, so that an annotation, an endless loop or a `raise` in one does not reach into the
next. Its first line imports what it takes from earlier pieces, which also makes ty's line numbers those of the tree.
"""

import ast
import builtins
import copy
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

from ...model import Line
from ...syntax import python
from .definitions import Function, last_name
from .library import Library
from .packages import Package

_BUILTINS = frozenset(dir(builtins))
_BINDING = re.compile(r"^[\w ,()>.]*?[\w ,()]=(?!=)|\b(?:import|as|def|class|for) [\w, ]+")
_BINDS_NOTHING = (ast.Name, ast.keyword, ast.BinOp, ast.Subscript, ast.JoinedStr, ast.FormattedValue, ast.Expr)
_RECENT_PIECES = 3
_OWN_OBJECT = ("self", "cls", "super")


@dataclass(eq=False)
class Script:
    parsed: python.Parsed
    header: str = ""
    traced: Collection[str] = ()
    """The names, and with a dot the attributes, whose values may come from an `api` package."""
    assigned: Collection[str] = ()
    """The attributes that the code itself may have put on such values."""
    made: Collection[str] = ()
    """The names that hold just what a class was called to make, and so no subclass of it."""
    implied: Collection[str] = ()
    """The names that are taken as a package's exports, though nothing imports them."""
    distant: Collection[str] = ()
    """The names last defined so far up the page that it may now mean something else by them."""

    @property
    def nodes(self) -> list[ast.AST]:
        return self.parsed.nodes

    @cached_property
    def bindings(self) -> Counter[str]:
        return Counter(filter(None, map(python.name_bound_by, self.nodes)))

    @cached_property
    def words(self) -> set[str]:
        """Its names, and with a dot its attributes."""
        names = {node.id for node in self.nodes if isinstance(node, ast.Name)} | self.bindings.keys()
        return names | {f".{node.attr}" for node in self.nodes if isinstance(node, ast.Attribute)}

    @cached_property
    def globals(self) -> dict[ast.stmt, set[str]]:
        """The names that each outermost statement binds."""
        return {statement: python.global_names(ast.Module([statement], [])) for statement in self.parsed.tree.body}

    @cached_property
    def text(self) -> str:
        return "\n".join([self.header, *(row.text for row in self.parsed.rows), ""])

    def is_traced(self, value: ast.AST) -> bool:
        return any(name in self.traced for name in sources_of(value))


@dataclass
class Context:
    """What the pieces so far leave to the next."""

    library: Library
    packages: Collection[Package]
    implies_exports: bool = False
    """Whether a name that nothing defines is taken as a package's export."""
    providers: dict[str, Script | str | None] = field(default_factory=dict)
    """Where each name was last defined: in a piece, in a module, or in something that could not be read."""
    stars: list[str] = field(default_factory=list)
    traced: set[str] = field(default_factory=set)
    assigned: set[str] = field(default_factory=set)
    made: set[str] = field(default_factory=set)
    implied: set[str] = field(default_factory=set)
    blocks: list[Script] = field(default_factory=list)
    """The pieces since the prelude or setup, whose names keep their meaning."""

    @property
    def _package_names(self) -> list[str]:
        return [package.name for package in self.packages]

    def copy(self) -> "Context":
        return Context(self.library, *(copy.copy(getattr(self, entry.name)) for entry in fields(self)[1:]))

    def add(self, parsed: python.Parsed, own_modules: Collection[ast.AST] = ()) -> Script:
        """`own_modules` are the imports in it that lead to other files of the step."""
        script = Script(parsed, traced=self.traced)
        needed = _needed(script)
        self.traced.difference_update(script.bindings.keys() - needed)
        far_up = set(self.blocks[:-_RECENT_PIECES])
        script.distant = {name for name in needed if self.providers.get(name) in far_up}
        self.blocks.append(script)
        header = [f"from {module} import *" for module in self.stars]
        header += [line for name in sorted(needed) if (line := self._import_of(name))]
        free = sorted(name for name in needed - _BUILTINS if name not in self.providers and not script.bindings[name])
        self._follow_imports(script, own_modules, free)
        script.header = "; ".join([*header, *self._implied(free)])
        self._trace(script)
        # Later pieces are added before this one is judged, and must not change what holds for it.
        script.traced, script.made, script.implied = (script.words & x for x in (self.traced, self.made, self.implied))
        script.assigned = {word[1:] for word in script.words if word[0] == "."} & self.assigned
        self.providers |= dict.fromkeys(set().union(*script.globals.values()) - {"*"}, script)
        return script

    def add_lines(self, lines: Sequence[Line]) -> None:
        if isinstance(parsed := python.parse(lines), python.Parsed):
            self.add(parsed)
        else:
            self.forget(lines)

    def forget(self, lines: Sequence[Line]) -> None:
        """Code that cannot be read may have given a new value to any name that it seems to bind."""
        for line in lines:
            for binding in _BINDING.findall(line.text):
                self.providers |= dict.fromkeys(re.findall(r"\w+", binding))

    def _import_of(self, name: str) -> str | None:
        provider = self.providers.get(name)
        if isinstance(provider, Script):
            if name not in self.traced:
                return f"from _unknown import {name}"
            provider = self.library.open(provider.text).stem
        return f"from {provider or '_unknown'} import {name}" if name in self.providers else None

    def _follow_imports(self, script: Script, own_modules: Collection[ast.AST], free: list[str]) -> None:
        for node in script.nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = "." * getattr(node, "level", 0) + (getattr(node, "module", alias.name) or "")
                if alias.name == "*" and module not in self.stars:
                    self.stars.append(module)
                if node in own_modules or module.partition(".")[0] in self._package_names:
                    self.traced.add(str(python.name_bound_by(alias)))
        if "*" in self.traced:
            self.traced.update(free)

    def _implied(self, free: list[str]) -> list[str]:
        """A fragment may use a package whose import it does not show."""
        imports = {name: f"import {name}" for name in free if name in self._package_names}
        unknown = [name for name in free if name not in sys.stdlib_module_names and name not in _OWN_OBJECT]
        for package in self.packages if self.implies_exports and not self.stars else ():
            for name in unknown:
                if name not in imports and self.library.once(_is_export, package, name):
                    imports[name] = f"from {package.name} import {name}"
        self.traced.update(imports)
        self.implied.update(imports)
        return list(imports.values())

    def _trace(self, script: Script) -> None:
        flows: dict[str, set[str]] = defaultdict(set)
        active = [node for node in script.nodes if not isinstance(node, _BINDS_NOTHING)]
        for node in active:
            for targets, value in _flows(node):
                for source in sources_of(value):
                    flows[source].update(targets)
        pending = list(self.traced & flows.keys())
        for name in pending:
            pending += flows[name] - self.traced
            self.traced |= flows[name]
        self.made.difference_update(script.bindings)
        parameters = {node.arg for node in script.nodes if isinstance(node, ast.arg)}.difference(_OWN_OBJECT)
        for node in active:
            match node:
                case ast.Attribute(value, ctx=ast.Store()) if script.is_traced(value) or last_name(value) in parameters:
                    self.assigned.add(node.attr)
                case ast.Call(ast.Name("hasattr" | "setattr"), [_, ast.Constant(str(name)), *_]):
                    self.assigned.add(name)
                case ast.Assign([ast.Name(name)], call) if is_construction(call) and script.bindings[name] == 1:
                    self.made.add(name)


def context_after(
    library: Library, packages: tuple[Package, ...], pieces: tuple[tuple[Line, ...], ...], implies_exports: bool = False
) -> Context:
    """Many examples start from the same setup, which is read once."""
    return library.once(_context_after, packages, pieces, implies_exports).copy()


def _context_after(
    library: Library, packages: tuple[Package, ...], pieces: tuple[tuple[Line, ...], ...], implies_exports: bool
) -> Context:
    context = Context(library, packages, implies_exports)
    for lines in pieces:
        context.add_lines(lines)
    context.blocks.clear()
    return context


def is_construction(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node)[:1].isupper()


def _is_export(library: Library, package: Package, name: str) -> bool:
    """A submodule is none: docs call their own objects `app` and `config`."""
    words = library.once(_words_at_top, package.name)
    # ty takes long to follow star imports to nothing.
    if name not in words and ("*" not in words or name not in package.outermost_names):
        return False
    found = library.lookup(f"{package.name}.{name}")
    places = [place for place in found if library.module_of(place).partition(".")[0] == package.name]
    lines = (library.lines_of(path)[position[0] : position[0] + 1] for path, position in places if position)
    return any(not re.match(r"\s*(?:from|import) |$", "".join(line)) for line in lines)


def _words_at_top(library: Library, package: str) -> set[str]:
    """Those of the package's first file, and `*` if it imports more than it names."""
    text = "".join(library.text_of(place.path) for place in library.lookup(package))
    return {*re.findall(r"\w+", text), *re.findall(r"(?<=import )\*", text)}


def _needed(script: Script) -> set[str]:
    """The names that the code may read before it has defined them."""
    defined: dict[str, int] = {}
    for statement, names in script.globals.items():
        is_simple = isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign | ast.ClassDef | Function)
        for name in names if is_simple else ():
            defined.setdefault(name, (statement.end_lineno or 0) if isinstance(statement, ast.Assign) else 0)
    reads = [node for node in script.nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    reads += [
        node.target for node in script.nodes if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)
    ]
    return {node.id for node in reads if node.lineno <= defined.get(node.id, node.lineno)}


def sources_of(value: ast.AST) -> Iterator[str]:
    """The names and attributes from which an expression's type comes. Only a builtin passes its arguments' on."""
    nodes = [value]
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield f".{node.attr}"
            nodes.append(node.value)
        elif isinstance(node, ast.Call):
            nodes += [node.func, *(node.args if isinstance(node.func, ast.Name) and node.func.id in _BUILTINS else ())]
        elif not isinstance(node, ast.JoinedStr | ast.Compare | ast.Constant):
            nodes += ast.iter_child_nodes(node)


def _flows(node: ast.AST) -> Iterator[tuple[Iterable[str], ast.AST]]:
    """The names that a node binds, with each expression that their type comes from."""
    match node:
        case ast.Assign(targets, value):
            yield [name for target in targets for name in _targets(target)], value
        case ast.AnnAssign(target, annotation, value):
            names = [*_targets(target), f".{last_name(target)}"]
            yield from ((names, source) for source in (_unquoted(annotation), value) if source)
        case ast.NamedExpr(target, value) | ast.For(target, value) | ast.AsyncFor(target, value):
            yield _targets(target), value
        case ast.comprehension(target, value) | ast.withitem(value, ast.expr() as target):
            yield _targets(target), value
        case ast.arg(name, ast.expr() as annotation) | ast.ExceptHandler(ast.expr() as annotation, str(name)):
            yield [name], _unquoted(annotation)
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            yield from (([name, f".{name}"], _unquoted(part)) for part in (node.returns, *node.decorator_list) if part)
        case ast.ClassDef(name, bases):
            yield from (([name, *_OWN_OBJECT], base) for base in bases)
            # An object of the class leads on to whatever its attributes hold.
            members = (inner for inner in ast.walk(node) if isinstance(inner, ast.Assign | ast.AnnAssign | Function))
            yield from (([name], source) for inner in members for _, source in _flows(inner))


def _targets(target: ast.AST) -> list[str]:
    if isinstance(target, ast.Name):
        return [target.id]
    stores = (node for node in ast.walk(target) if isinstance(getattr(node, "ctx", None), ast.Store))
    return ["." * isinstance(node, ast.Attribute) + last_name(node) for node in stores]


def _unquoted(annotation: ast.expr) -> ast.expr:
    is_quoted = isinstance(annotation, ast.Constant) and isinstance(annotation.value, str)
    return ast.Name(getattr(annotation, "value", "").partition(".")[0]) if is_quoted else annotation
