"""Which of a step's Python files an import means."""

import ast
import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..caching import Memo
from ..model import Diff, File
from ..syntax import python


def is_module(code: Diff | File) -> bool:
    name = code.name if isinstance(code, File) else code.file.name
    return code.language == "python" and name.endswith(".py")


def find_module(modules: Mapping[str, File], importer: str, dotted: str, level: int = 0) -> File | None:
    """`modules` are by path. As when a script is started, its own folder is searched too."""
    folder = posixpath.dirname(importer)
    for start in [posixpath.join(folder, *[".."] * (level - 1))] if level else [folder, "", "src"]:
        path = posixpath.normpath(posixpath.join(start, *dotted.split(".")))
        for name in (posixpath.normpath(f"{path}/__init__.py"), f"{path}.py"):
            if name in modules and (name != importer or level):
                return modules[name]
    return None


def imported_by(modules: Mapping[str, File], importer: str, tree: ast.AST) -> Iterator[File]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package, level = (node.module or "", node.level) if isinstance(node, ast.ImportFrom) else ("", 0)
            for alias in node.names:
                parts = f"{package}.{alias.name}".strip(".").split(".")
                for length in range(not level, len(parts) + 1):
                    if file := find_module(modules, importer, ".".join(parts[:length]), level):
                        yield file


def imported_files(importer: str, tree: ast.AST, files: Iterable[File], memo: Memo) -> tuple[File, ...]:
    """Those of the files that the code imports, directly or not."""
    modules = {file.name: file for file in files}
    found = list(dict.fromkeys(imported_by(modules, importer, tree))) if modules else []
    for file in found:
        further = dict.fromkeys(imported_by(modules, file.name, memo(import_statements, file)))
        found += (other for other in further if other not in found)
    return tuple(file for file in found if file.name != importer)


def import_statements(file: File) -> ast.Module:
    parsed = python.parse(file.lines)
    imports = parsed.imports if isinstance(parsed, python.Parsed) else ()
    return ast.Module(list(dict.fromkeys(entry.statement for entry in imports)), [])


def dotted_name(file: Path) -> str:
    """Of a module on disk. A folder within its package may lack an `__init__.py`."""
    top = None
    for folder in file.parents:
        if os.path.isfile(folder / "__init__.py"):
            top = folder
        elif top or not folder.name.isidentifier():
            break
    parts = file.relative_to((top or file).parent).with_suffix("").parts
    return ".".join(part for part in parts if part != "__init__")
