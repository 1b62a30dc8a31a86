"""What a module's source shows of the names that it makes as it runs."""

import ast
import os
import re
from functools import cached_property
from pathlib import Path

from ...syntax import python
from ..slips import alike
from .definitions import last_name
from .library import Library
from .packages import SUFFIXES, Package

_CHANGES_IMPORTS = re.compile(
    r"sys\.modules\[(?!__name__\])|sys\.modules\.(?:setdefault|update)|meta_path|__path__(?: \+?=|:|\.\w|\[:)"
)
_ONLY_READ = ("get", "keys", "items", "values", "copy", "dir", "list", "set", "sorted", "eval")
_FINDS_ITS_CALLER = re.compile(r"current_?(?:module|frame)|_getframe")
_PASSES_ON = ("getattr", "hasattr", "import_module", "__import__")


class PackageModule:
    """A module of a package, by its dotted name. It may have a stub, a source, both or neither."""

    def __init__(self, library: Library, dotted: str, package: Package) -> None:
        self.library, self.dotted, self.package = library, dotted, package
        stems = [root.joinpath(*dotted.split(".")[1:]) for root in package.roots]
        self.folders = [stem for stem in stems if stem.is_dir()]
        stems = [stem / "__init__" if stem.is_dir() else stem.with_suffix("") for stem in stems]
        self.files = [file for stem in stems for suffix in SUFFIXES if (file := Path(f"{stem}{suffix}")).is_file()]
        self.text = "\n".join(map(library.text_of, self.files))

    @cached_property
    def _tree(self) -> ast.Module:
        return ast.Module([node for file in self.files for node in self.library.tree_of(file).body], [])

    @cached_property
    def has_getattr(self) -> bool:
        return "__getattr__" in self.text

    @cached_property
    def submodules(self) -> set[str]:
        entries = (entry for folder in self.folders for entry in os.listdir(folder) if not entry.startswith("__"))
        found = (entry for entry in entries if entry.endswith((*SUFFIXES, ".so", ".pyd")) or "." not in entry)
        return {entry.partition(".")[0] for entry in found}

    @cached_property
    def globals(self) -> set[str]:
        declared = re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s+global ([\w, ]+)", self.text)))
        return python.global_names(self._tree).union(declared)

    @cached_property
    def strings(self) -> set[str]:
        """The names with which its strings end, unless the whole string names a module."""
        found = re.findall(r"""["']((?:[\w.]*[:.])?(\w++))["']""", self.text)
        return {name for whole, name in found if not self._is_deeper_module(whole)}

    def _is_deeper_module(self, dotted: str) -> bool:
        top, *rest = dotted.split(".")
        return (
            top == self.package.name
            and len(rest) > 1
            and bool(self.library.once(PackageModule, dotted, self.package).files)
        )

    @cached_property
    def _starred(self) -> list["PackageModule | None"]:
        """Where its star imports lead. None is for another package or a compiled module."""
        found: list[PackageModule | None] = []
        for origin in re.findall(r"(?m)^\s*from (\S+) import \*", self.text):
            dots = len(origin) - len(origin.lstrip("."))
            above = self.dotted.split(".")[: -dots + bool(self.folders) or None] if dots else []
            parts = [*above, *filter(None, origin[dots:].split("."))]
            is_ours = parts[:1] == [self.package.name]
            module = self.library.once(PackageModule, ".".join(parts), self.package) if is_ours else None
            found.append(module if module and module.files else None)
        return found

    @cached_property
    def _with_starred(self) -> list["PackageModule"]:
        """Itself, and where star imports lead in one or two steps. A large package has thousands beyond those."""
        near = [module for module in self._starred if module]
        return [self, *near, *(other for module in near for other in module._starred if other)]

    @cached_property
    def _loaded(self) -> set[str]:
        """A star import of a package also brings in its submodules."""
        passing_on = (module for module in self._with_starred if module is self or "__all__" not in module.text)
        return {name for module in passing_on for name in module.submodules}

    def defines(self, name: str) -> bool:
        return name in self.globals or name in self._loaded

    def is_given(self, name: str) -> bool:
        """Whether other code of the package assigns the name on it."""
        owners = self.package.assigned.get(name, set())
        last = self.dotted.rpartition(".")[2]
        return last in owners or bool(owners and owners & self.package.search(rf"{last} as (\w+)"))

    def may_export(self, name: str) -> bool:
        """A submodule is no export: docs call their own objects `app` and `config`."""
        if name in self.submodules:
            return False
        return name in self.globals or ("*" in self.globals and name in self.package.outermost_names)

    def names_like(self, name: str) -> set[str]:
        """What it has, or with a star import at least those that are like the name."""
        from_tables = self.strings if self.is_dynamic else set()
        like = self._starred_like(name) if "*" in self.globals else set()
        return {word for word in self.globals | self.submodules | from_tables | like if word.isidentifier()}

    def _starred_like(self, name: str) -> set[str]:
        close = alike(name, self.package.outermost_names)
        found = self.library.last_names([f"from {self.dotted} import {other}" for other in close]) if close else []
        return {other for other, places in zip(close, found, strict=True) if places}

    def lists(self, name: str) -> bool:
        """Whether a table that it makes names from may hold this one."""
        is_gathered = ("*" in self.globals and self._writes_its_names) or not self._has_own_tables
        return any(module._quotes(name) for module in (self, *self._starred) if module) or (
            is_gathered and name in self.package.strings
        )

    def _quotes(self, name: str) -> bool:
        """Outside its functions, unless those make names."""
        if name not in self.strings:
            return False
        outer = (node.value for node in python.outer_nodes(self._tree) if isinstance(node, ast.Constant))
        return self.is_dynamic or any(isinstance(text, str) and text.endswith(name) for text in outer)

    @cached_property
    def _hooks(self) -> list[ast.FunctionDef]:
        functions = (node for node in python.outer_nodes(self._tree) if isinstance(node, ast.FunctionDef))
        return [function for function in functions if function.name == "__getattr__"]

    @cached_property
    def _has_own_tables(self) -> bool:
        """Whether none of the tables that it looks names up in comes from another module."""
        outer = python.outer_nodes(self._tree)
        imported = {python.name_bound_by(node) for node in outer if isinstance(node, ast.alias)} - {"sys", "importlib"}
        used = {node.id for hook in self._hooks for node in ast.walk(hook) if isinstance(node, ast.Name)}
        values = [node for node in outer if isinstance(node, ast.Assign) and last_name(node.targets[0]) in used]
        nodes = [inner for node in (*self._hooks, *values) for inner in ast.walk(node)]
        tables = [node.comparators[0] for node in nodes if isinstance(node, ast.Compare)]
        tables += [node.value for node in (*values, *nodes) if isinstance(node, ast.Assign | ast.Subscript)]
        tables += [node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr in _ONLY_READ]
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        names = (node for table in tables for node in ast.walk(table) if isinstance(node, ast.Name))
        return not any(name.id in imported for name in names if name not in called)

    @cached_property
    def _reaches(self) -> list[ast.AST]:
        """Where code other than a `__getattr__` gets at the module's own namespace."""
        body = [node for node in self._tree.body if node not in self._hooks]
        outer = set(python.outer_nodes(self._tree))
        nodes = (node for statement in body for node in ast.walk(statement))
        pairs = ((node, child) for node in nodes for child in ast.iter_child_nodes(node))
        return [child for parent, child in pairs if _is_namespace(child, child in outer) and not _only_reads(parent)]

    @property
    def _writes_its_names(self) -> bool:
        return bool(self._reaches) or "__getattr__" in self.globals - {hook.name for hook in self._hooks}

    @property
    def is_dynamic(self) -> bool:
        return bool(self._hooks) or self._writes_its_names

    @cached_property
    def is_open(self) -> bool:
        """Whether it may have a name that is neither in its source nor in a table."""
        unparsed = (self.library.text_of(file) for file in self.files if not self.library.tree_of(file).body)
        is_unreadable = not all(map(python.tree_of, unparsed))
        is_handed_over = re.search(r"[(,] ?globals\(\)[,)]|globals\(\)\.update", self.text)
        declares_its_names = ("__all__" in self.text or "TYPE_CHECKING" in self.text) and not is_handed_over
        is_compiled_too = any(None in module._starred for module in (self, *self._starred) if module)
        makes_any = (self._writes_its_names and not declares_its_names) or any(map(_passes_names_on, self._hooks))
        return not self.files or is_unreadable or is_compiled_too or makes_any

    def may_build(self, name: str) -> bool:
        """Whether it is lazy, and the package has a table under this name, from which a module could be built."""
        return self._writes_its_names and any(self.package.search(rf"{name}(?<=[\"']{name})[\"']: \{{"))

    def may_copy(self, name: str) -> bool:
        """Whether it adds to its own names, and the package has this one somewhere, as on an enum."""
        adds = any(not isinstance(getattr(node, "ctx", None), ast.Store) for node in self._reaches)
        return adds and name in self.package.names

    def may_derive(self, name: str) -> bool:
        """Whether it is lazy, and the package tests names for this one's start or end, as to serve old ones."""
        tests = self.package.affixes if self.is_dynamic else ()
        return any(name.startswith(affix) or name.endswith(affix) for affix in tests)

    @property
    def makes_submodules(self) -> bool:
        """Another distribution may add to a namespace package, and a package may make modules as it is imported."""
        return not self.files or bool(_CHANGES_IMPORTS.search(self.text))


def _is_namespace(node: ast.AST, is_outermost: bool) -> bool:
    match node:
        case ast.Call(ast.Name("globals"), []) | ast.Subscript(ast.Attribute(attr="modules"), ast.Name("__name__")):
            return True
        case ast.Call(args=[ast.Name("__name__"), *_]) if re.search("module|import", last_name(node), re.IGNORECASE):
            return True
        case ast.Call(ast.Name("locals" | "vars"), []) | ast.Call(ast.Name("exec" | "setattr")):
            return is_outermost and not _sets_on_a_class(node)
        case ast.Call() if _FINDS_ITS_CALLER.search(last_name(node)):
            return is_outermost
        case ast.Expr(ast.Call(args=arguments)):
            return is_outermost and "__name__" in map(last_name, arguments)
    return isinstance(node, ast.Name | ast.Attribute) and last_name(node) in ("global_enum", "_convert_")


def _sets_on_a_class(call: ast.Call) -> bool:
    return last_name(call) == "setattr" and bool(call.args) and last_name(call.args[0]).lstrip("_")[:1].isupper()


def _only_reads(parent: ast.AST) -> bool:
    is_lookup = isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Load)
    return is_lookup or isinstance(parent, ast.Compare | ast.comprehension) or last_name(parent) in _ONLY_READ


def _passes_names_on(hook: ast.FunctionDef) -> bool:
    """Whether a module's `__getattr__` may give a name without having found it in a table."""
    if not any(isinstance(node, ast.Raise) for node in ast.walk(hook)):
        return True
    name = [argument.arg for argument in (*hook.args.posonlyargs, *hook.args.args)][:1]
    for statement in hook.body:
        nodes = list(ast.walk(statement.test if isinstance(statement, ast.If) else statement))
        lookups = [node.slice for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)]
        refuses = isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Raise)
        is_absent = isinstance(statement, ast.If) and re.search(r"\bnot\b|is None|!=", ast.unparse(statement.test))
        calls = (node for node in nodes if isinstance(node, ast.Call) and last_name(node) in _PASSES_ON)
        if any(last_name(key) in name for key in lookups):
            return False
        if any(last_name(inner) in name for call in calls for inner in ast.walk(call)):
            return True
        if refuses and is_absent:
            return False
    return False
