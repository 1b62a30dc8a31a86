"""Which files of a folder or a commit are listed without a diff, as nobody would learn from one."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase
from posixpath import basename

from ..files import MAX_BYTES, MAX_LINES, Source, source_of
from ..model import InputError
from .trees import Tree, TreeEntry, matching

_GENERATED_NAMES = (
    *("*.lock", "*-lock.json", "*-lock.yaml", "npm-shrinkwrap.json", "go.sum", "pylock.toml"),
    *("*.min.js", "*.min.css", "*.js.map", "*.css.map", "*_pb2.py", "*_pb2_grpc.py"),
)
_GENERATED_MARK = re.compile(r"(?m)^\W*(?:.*@generated\b|(?i:.*generated\b.*\bdo not edit\b))")
_GENERATED_ATTRIBUTES = {"linguist-generated", "linguist-generated=true", "-diff", "binary"}


def declared_generated(tree: Tree) -> set[str]:
    """The names of the files that the tree's top `.gitattributes` marks as generated or binary."""
    source = tree.attributes and text_in(tree, tree.attributes)
    rules = [line.split() for line in source.text.split("\n")] if source else []
    patterns = tuple(rule[0] for rule in rules if not _GENERATED_ATTRIBUTES.isdisjoint(rule[1:]))
    return matching([entry.name for entry in tree.entries], patterns) if patterns else set()


def text_in(tree: Tree, entry: TreeEntry) -> Source | None:
    """The entry's text. None for a binary, generated or oversized file, an LFS pointer, a link or a submodule."""
    is_generated = any(fnmatchcase(basename(entry.name), pattern) for pattern in _GENERATED_NAMES)
    if is_generated or not entry.is_file or tree.size(entry) > MAX_BYTES:
        return None
    with suppress(InputError):
        source = source_of(tree.read(entry), tree.place(entry.name), entry.mode == "executable")
        head = "\n".join(source.text[:600].split("\n")[:5])
        if source.text.count("\n") < MAX_LINES and not _GENERATED_MARK.search(head):
            return source
    return None
