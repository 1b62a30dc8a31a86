"""The pages of a docs folder."""

import os
from collections.abc import Iterator
from pathlib import Path

_PAGE_SUFFIXES = (".md", ".markdown", ".mdx")


def markdown_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name != "node_modules")
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(_PAGE_SUFFIXES))
