"""Examples made from real files, as the catalog reads them and as a page shows them."""

import contextlib

import markdown
from support import soup

from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.catalog.folder import read_folder
from mkdocs_accelerate_diff.model import Kind


def catalog_of(folder, locale="en"):
    return read_folder(folder.root / "examples", (folder.root,), "python", locale, Memo())


def member(folder, old, new, keys="", name="new.py"):
    """The one member of a series."""
    start = "old" + name[name.rindex(".") :]
    series = f"---\nbefore: ../{start}\neach: ../by/*\n{keys}\n---\n"
    catalog = catalog_of(folder.write({"examples/s.md": series, start: old, f"by/{name}": new}))
    assert catalog.problems == []
    [example] = catalog.examples.values()
    return example


def changes_shown(example):
    lines = (line for diff in example.diffs for line in diff.lines)
    return [line.kind + line.text for line in lines if line.kind is not Kind.SAME and not line.hidden]


def box_of(folder, directive):
    with contextlib.chdir(folder.root):
        html = markdown.markdown(f"<accelerate-example: {directive}>", extensions=["accelerate_diff"])
    return soup(html).select_one(".admonition")
