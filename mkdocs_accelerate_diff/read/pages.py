"""The `diff` fences of ordinary docs pages."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..model import Example, InputError, Location
from .fences import Fence, find_fences
from .files import read_text, split_lines
from .written_diff import Languages, fence_diffs

_PAGE_SUFFIXES = (".md", ".markdown", ".mdx")


def markdown_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name != "node_modules")
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(_PAGE_SUFFIXES))


def diff_fences(text: str) -> list[Fence]:
    return [fence for fence in find_fences(split_lines(text)) if fence.diff_options is not None]


def fence_example(fence: Fence, page: Path, language: str) -> Example:
    diffs = fence_diffs(fence, Location(page), Languages(None, language, wild=True))
    return Example(name="", path=page, title="", parts=tuple(diffs))


def read_page(page: Path, language: str) -> Iterator[Example | InputError]:
    try:
        fences = diff_fences(read_text(page))
    except InputError as error:
        yield error
        return
    for fence in fences:
        try:
            yield fence_example(fence, page, language)
        except InputError as error:
            yield error
