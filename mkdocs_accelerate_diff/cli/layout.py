"""Where a Python project keeps its packages and its docs."""

import os
import re
from itertools import repeat
from pathlib import Path

from ..config.finding import docs_folder, read_toml
from ..markup.pages import MARKDOWN_SUFFIXES, PAGE_SUFFIXES, files_under

_MARKS = ("pyproject.toml", "setup.cfg", "setup.py")
NO_LIBRARIES = frozenset(
    {"test", "tests", "testing", "doc", "docs", "docs_src", "example", "examples", "samples", "demo", "demos"}
    | {"benchmark", "benchmarks", "scripts", "tools", "tasks", "ci", "build", "setup", "conftest", "src"}
)
"""Folders and modules that may be importable, but that no reader imports."""
_NO_DOCS = {
    "tests",
    "test",
    "testdata",
    "fixtures",
    "vendor",
    "_vendor",
    "vendored",
    "third_party",
    "build",
    "dist",
    "site",
}


def own_packages(root: Path) -> dict[str, Path]:
    """The folder or file of each of the project's own packages, by name."""
    if not any(os.path.isfile(root / mark) for mark in _MARKS):
        return {}
    named = _name_of_project(root)
    found = {}
    for entry in (*_entries(root), *_entries(root / "src")):
        name = entry.name.removesuffix(".py")
        is_module = entry.suffix == ".py" and os.path.isfile(entry)
        is_package = any(os.path.isfile(entry / f"__init__{suffix}") for suffix in (".py", ".pyi"))
        is_namesake = name.lower() == named and (is_module or any(entry.glob("*.py")))
        # Beside the config, a lone file is more often a script than a library.
        is_library = (is_package or (is_module and entry.parent != root)) and not _is_for_developers(entry)
        if name.isidentifier() and not name.startswith("__") and (is_library or is_namesake):
            found[name] = entry
    return found


def _is_for_developers(entry: Path) -> bool:
    modules = [path.name for path in entry.glob("*.py") if path.name not in ("__init__.py", "conftest.py")]
    return entry.stem in NO_LIBRARIES or 2 * sum(name.startswith("test_") for name in modules) > len(modules)


def pages_of_project(root: Path) -> list[Path]:
    """The project's docs folder and its top-level READMEs."""
    readmes = [entry for entry in _entries(root) if _is_readme(entry)]
    return [*filter(None, [docs_folder(root)]), *readmes]


def readmes_below(root: Path) -> list[Path]:
    """The READMEs at any depth, where example scripts are documented. Test data and others' code are left out."""
    pages = (page for page in files_under(root, (*MARKDOWN_SUFFIXES, ".rst")) if _is_readme(page))
    return [page for page in pages if not any(map(_is_no_docs, page.relative_to(root).parents[:-1], repeat(root)))]


def _is_no_docs(folder: Path, root: Path) -> bool:
    is_own_repository = os.path.exists(root / folder / ".git")
    return folder.name in _NO_DOCS or "{{" in folder.name or is_own_repository


def repository_of(folder: Path) -> Path:
    """The top of the git repository that holds the folder, or else the folder itself."""
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), folder)


def _is_readme(path: Path) -> bool:
    is_page = path.suffix.lower() in ("", *PAGE_SUFFIXES)
    return bool(re.match(r"readme(?:$|[._-])", path.name, re.IGNORECASE)) and is_page and os.path.isfile(path)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.iterdir()) if os.path.isdir(folder) else []


def _name_of_project(root: Path) -> str:
    """The project's name as it would be imported: from pyproject.toml, or else from its folder."""
    data = read_toml(root / "pyproject.toml") if os.path.isfile(root / "pyproject.toml") else {}
    name = data["project"].get("name") if isinstance(data.get("project"), dict) else None
    return re.sub(r"[-.]", "_", str(name or re.sub(r"-\d.*", "", root.name))).lower()
