"""Whether a module surely lacks a name."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

from ...suggest import closest
from ...syntax import python
from ..slips import slip_for
from .dynamic import is_dynamic_module
from .library import Library, Place
from .packages import SUFFIXES, Package
from .reading import Fault, Reading

MOVED = "It may have been moved or removed."
_CHANGES_IMPORTS = re.compile(r"sys\.modules\[(?!__name__\])|__path__|meta_path")


def import_faults(reading: Reading) -> Iterator[Fault]:
    library = reading.library
    lost = {diagnostic.start[0] for diagnostic in reading.said("import-not-found")}
    for node, alias, dotted in reading.imports:
        package = reading.packages[dotted.partition(".")[0]]
        module, _, name = dotted.rpartition(".") if isinstance(node, ast.ImportFrom) else (dotted, "", "")
        lineno = node.lineno if name else alias.lineno
        if lineno in lost and (message := library.once(_missing_module, package, module)):
            yield Fault(lineno, message)
        elif name and reading.definitions.get(alias) == ():
            places = library.once(_module, module)
            if places and (message := library.once(missing_member, package, places[0], name)):
                yield Fault(alias.lineno, message)


def _module(library: Library, dotted: str) -> tuple[Place, ...]:
    return library.last_names([f"import {dotted}"])[0]


def _can_import(library: Library, module: str, name: str) -> bool:
    return bool(library.last_names([f"from {module} import {name}"])[0])


def _missing_module(library: Library, package: Package, dotted: str) -> str | None:
    parent, _, name = dotted.rpartition(".")
    if not parent:
        return None
    folders = [root.joinpath(*parent.split(".")[1:]) for root in package.roots]
    siblings = {entry for folder in folders for entry in _modules_in(folder)}
    places = library.once(_module, parent)
    if not places and not siblings:
        return _missing_module(library, package, parent)
    files = files_of(library, places[0]) if places else []
    if name in siblings or any(name in library.once(_globals, file) and not siblings for file in files):
        return None
    # Another distribution may add to a namespace package, and a package may make modules as it is imported.
    is_open = not files or any(_CHANGES_IMPORTS.search(library.text_of(file)) for file in files)
    if is_open and (package.quotes(name) or not slip_for(name, siblings)):
        return None
    return f"{parent} has no '{name}'. {advice_on(name, siblings)}"


def missing_member(library: Library, package: Package, module: Place, name: str) -> str | None:
    """ty has found no such name in the module. What to say, if that is certain."""
    files = files_of(library, module)
    names = {word for file in files for word in library.once(_globals, file)}
    names.update(word for file in files if file.stem == "__init__" for word in _modules_in(file.parent))
    if (
        name in names
        or name.startswith("__")
        or not all(library.tree_of(file).body for file in files if library.text_of(file).strip())
    ):
        return None
    texts = [library.text_of(file) for file in files]
    if any(re.search(rf"[\"']{name}[\"']|\bglobal .*\b{name}\b", text) for text in texts):
        return None
    is_dynamic = any(map(is_dynamic_module, texts))
    if is_dynamic:
        names.update(word for text in texts for word in re.findall(r"[\"'](\w+)[\"']", text))
    if "*" in names:
        near = _near(name, package.outermost_names)
        names.update(other for other in near if _can_import(library, library.module_of(module), other))
    is_open = any(_imports_unseen_names(library, package, file) for file in files)
    if is_dynamic and not is_open:
        is_open = not any("__all__" in text or "TYPE_CHECKING" in text for text in texts)
        is_open |= any(map(_passes_names_on, map(library.tree_of, files)))
    if is_open and (package.defines(name) or not slip_for(name, names)):
        return None
    if (is_dynamic and package.quotes(name)) or any(package.search(rf"\.{name} = ")):
        return None
    return f"{library.module_of(module)} has no '{name}'. {advice_on(name, names - {name})}"


def _near(name: str, names: set[str]) -> Iterator[str]:
    """The few that are most like it."""
    left = set(names)
    for _ in range(3):
        if match := closest(name, left, cutoff=70):
            left.remove(match)
            yield match


def advice_on(name: str, names: set[str]) -> str:
    public = (other for other in names if other.isidentifier() and other.startswith("_") <= name.startswith("_"))
    return f"Did you mean '{match}'?" if (match := closest(name, public, cutoff=70)) else MOVED


def files_of(library: Library, module: Place) -> list[Path]:
    """A module's stub may lack what its source has."""
    top, *rest = library.module_of(module).split(".")
    stems = [folder.joinpath(top, *rest) for folder in library.folders] if module.path.suffix == ".pyi" else []
    sources = (file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")) if file.is_file())
    return [module.path, *list(sources)[:1]]


def _modules_in(folder: Path) -> list[str]:
    entries = os.listdir(folder) if folder.is_dir() else []
    return [
        entry.partition(".")[0] for entry in entries if entry.endswith((*SUFFIXES, ".so", ".pyd")) or "." not in entry
    ]


def _globals(library: Library, file: Path) -> set[str]:
    return python.global_names(library.tree_of(file))


def _imports_unseen_names(library: Library, package: Package, file: Path) -> bool:
    """Whether it has a star import from another package or from a compiled module."""
    for origin in re.findall(r"(?m)^\s*from (\S+) import \*", library.text_of(file)):
        if not origin.startswith(".") and origin.partition(".")[0] != package.name:
            return True
        dots = len(origin) - len(origin.lstrip("."))
        stem = (file.parents[dots - 1] if dots else package.roots[0].parent).joinpath(*origin[dots:].split("."))
        if not stem.is_dir() and not Path(f"{stem}.py").is_file():
            return True
    return False


def _passes_names_on(tree: ast.Module) -> bool:
    """Whether the module's `__getattr__` refuses no name itself."""
    hooks = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name == "__getattr__")
    return any(ast.Raise not in map(type, ast.walk(hook)) for hook in hooks if len(hook.args.args) == 1)
