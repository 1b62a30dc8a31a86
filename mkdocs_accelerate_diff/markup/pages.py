"""The files of a docs folder that may hold code blocks."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files import read_bytes
from .notebooks import is_notebook

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
PYTHON_SUFFIXES = (".py", ".pyi")
REST_SUFFIXES = (".rst", ".rest", ".txt")
# A .txt file is read only if it is named, since most are no pages.
BLOCK_SUFFIXES = (*MARKDOWN_SUFFIXES, ".qmd", ".rst", ".rest", ".ipynb", *PYTHON_SUFFIXES)
DIFF_SUFFIXES = (*MARKDOWN_SUFFIXES, ".rst", ".rest")
PAGE_SUFFIXES = (*MARKDOWN_SUFFIXES, *REST_SUFFIXES, ".qmd", ".ipynb")
MAX_PAGE_BYTES = 16 << 20
_MAX_NOTEBOOK_BYTES = 256 << 20
_GENERATED = ("node_modules", "_build", "__pycache__")


def page_bytes(path: Path) -> bytes:
    """Reads a page within the size limit. A notebook's is higher, since most of it is outputs that are not used."""
    return read_bytes(path, _MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_PAGE_BYTES)


def markdown_files(path: Path) -> Iterator[Path]:
    return files_under(path, MARKDOWN_SUFFIXES)


def distinct_files(paths: Iterable[Path], suffixes: tuple[str, ...]) -> list[Path]:
    """The files under the paths, each once however many links lead to it. A path that is no link is preferred."""
    found: dict[str, Path] = {}
    for file in (file for path in paths for file in files_under(path, suffixes)):
        real = os.path.realpath(file)
        if real not in found or (os.path.islink(found[real]) and not os.path.islink(file)):
            found[real] = file
    return list(found.values())


def files_under(path: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not _is_skipped_folder(Path(folder, name)))
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(suffixes))


def _is_skipped_folder(folder: Path) -> bool:
    is_environment = folder.name == "site-packages" or os.path.isfile(folder / "pyvenv.cfg")
    return folder.name.startswith(".") or folder.name in _GENERATED or is_environment
