"""What the checked pages agree that a name means, such as `engine` for a `kit.Engine`."""

import ast
import builtins
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..syntax import python
from .units import Convention, Program

# Pages that agree on `x` or `e` do so by chance.
_SHORTEST_VARIABLE = 3
# So many times, and once for so many imports.
_HABIT = 3


class Survey(NamedTuple):
    """Of one page."""

    meanings: frozenset[tuple[str, Convention | None]]
    """Each name that it binds, with None where that is to anything but an import or the result of a call."""
    free: frozenset[str]
    """The names that it uses without making them."""
    imported: Counter[str]
    left_out: Counter[str]
    """For each name, how many of its documents import it, and how many leave it out of a block's own imports."""


def survey(programs: Iterable[Program]) -> Survey:
    meanings: set[tuple[str, Convention | None]] = set()
    free: set[str] = set()
    imported, left_out = Counter[str](), Counter[str]()
    for program in programs:
        imports = {entry.name: _imported(entry) for _, parsed in program.python for entry in parsed.imports}
        for _, parsed in program.python:
            meanings.update(_meanings(parsed, imports))
        own = program.reads.keys() - program.bound - program.module_names - vars(builtins).keys()
        free |= own
        imported.update(imports.keys())
        left_out.update(name for name in own if program.reads[name][0][0].is_meant_whole)
    return Survey(frozenset(meanings), frozenset(free), imported, left_out)


def taken_for_granted(surveys: Sequence[Survey]) -> set[str]:
    """The names whose import the docs leave out by habit, as many do with `np`. That is no slip."""
    imported, left_out = Counter[str](), Counter[str]()
    for page in surveys:
        imported.update(page.imported)
        left_out.update(page.left_out)
    return {name for name, count in left_out.items() if count >= max(_HABIT, imported[name] / _HABIT)}


def _imported(entry: python.Import) -> Convention | None:
    is_module = isinstance(entry.statement, ast.Import)
    return Convention(entry.meaning, entry.meaning.count(".") + is_module) if entry.package else None


def _meanings(
    parsed: python.Parsed, imports: Mapping[str, Convention | None]
) -> Iterator[tuple[str, Convention | None]]:
    values: dict[ast.AST, ast.expr | None] = {node.targets[0]: node.value for node in parsed.every(ast.Assign)}
    values |= {node.target: node.value for node in parsed.every(ast.AnnAssign)}
    yield from ((entry.name, _imported(entry)) for entry in parsed.imports)
    for name, nodes in parsed.bindings.items():
        for value in (values.get(node) for node in nodes if not isinstance(node, ast.alias | ast.arg)):
            if not (isinstance(value, ast.Constant) and value.value is ...):
                yield name, _made(value, imports) if len(name) >= _SHORTEST_VARIABLE else None


def _made(value: ast.expr | None, imports: Mapping[str, Convention | None]) -> Convention | None:
    parts = python.dotted_parts(value.func) if isinstance(value, ast.Call) else []
    root = imports.get(parts[0], Convention(parts[0], 0)) if parts else None
    return Convention(".".join([root.dotted, *parts[1:]]), root.imported, is_made=True) if root else None


def agreed(surveys: Iterable[Survey]) -> dict[str, Convention]:
    meanings: dict[str, set[Convention | None]] = defaultdict(set)
    for page in surveys:
        for name, meaning in page.meanings:
            meanings[name].add(meaning)
    conventions = {}
    for name, found in meanings.items():
        known = sorted(
            (meaning for meaning in found if meaning), key=lambda one: (not one.imported, len(one.dotted), one)
        )
        if len(known) == len(found) and all(_is_same(known[0], other) for other in known[1:]):
            conventions[name] = known[0]
    return conventions


def _is_same(one: Convention, other: Convention) -> bool:
    """`kit.Engine` is `kit.core.Engine`, and is what a page that shows no import means by `Engine`."""
    if one.is_made != other.is_made or one.dotted == other.dotted:
        return one.is_made == other.is_made
    if not other.imported:
        return one.dotted.endswith(f".{other.dotted}")
    parts, others = one.dotted.split("."), other.dotted.split(".")
    return parts[0] == others[0] and parts[-1] == others[-1] and parts[-1][0].isupper()
