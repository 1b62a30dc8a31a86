"""`name` for ordinary blocks. They leave much to the reader, so only a misspelling counts."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..model import Line, Location, Snippet
from ..syntax import python
from .blame import Finding
from .block_syntax import Reading
from .slips import Vocabulary, misspelling

_BUILTINS = frozenset(dir(builtins))


def misspelt_names(
    blocks: Iterable[tuple[Snippet, Reading]], known: Collection[str], faulty: Collection[Location]
) -> Iterator[Finding]:
    """In one document. `known` names are defined elsewhere, and `faulty` lines already have a problem."""
    bound: set[str] = set()
    reads: Counter[str] = Counter()
    first_read: dict[str, Line] = {}
    imports: dict[str, Line] = {}
    unread: set[str] = set()
    for snippet, (parsed, rest, _) in blocks:
        unread.update(word for line in rest for word in re.findall(r"\w+", line.text))
        for node in parsed.nodes if parsed else ():
            if name := python.name_bound_by(node):
                bound.add(name)
                if parsed and isinstance(node, ast.alias) and not node.asname:
                    imports.setdefault(name, _line(snippet.lines, parsed, node.lineno))
            elif parsed and isinstance(node, ast.Name):
                reads[node.id] += 1
                if not snippet.is_diff:
                    first_read.setdefault(node.id, _line(snippet.lines, parsed, node.lineno))
    free = [name for name in first_read if not (name in bound or name in known or name in unread or name in _BUILTINS)]
    if not free or "*" in bound:
        return
    vocabulary = Vocabulary(bound)
    unused = {name: line for name, line in imports.items() if name not in reads and name not in unread}
    for name in free:
        meant = vocabulary.slip_for(name)
        if meant and (reads[name] == 1 or meant in unused):
            yield from misspelling(name, first_read[name], reads[name], meant, unused.get(meant), faulty)


def _line(lines: Sequence[Line], parsed: python.Parsed, lineno: int) -> Line:
    return lines[parsed.source_of(lineno)]
