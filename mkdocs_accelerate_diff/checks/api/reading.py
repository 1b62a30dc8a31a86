"""One script as ty sees it: what its names are, and what ty holds against it."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ...syntax import python
from .definitions import end_of, last_name, start_of
from .library import Diagnostic, Library, Place, Position
from .packages import Package
from .scripts import Script

_GUARDS = re.compile(r"\b(?:Import|ModuleNotFound|Attribute|Type)Error\b")
_VERSION = re.compile(r"(?<![a-z])version|Version|VERSION")


class Fault(NamedTuple):
    lineno: int
    """In the script's tree."""
    message: str


class Mention(NamedTuple):
    """A name in the code."""

    word: str
    position: Position
    """Where it starts."""
    dotted: str = ""
    """Its full name, where an import spells that out."""


class Reading:
    def __init__(self, library: Library, packages: Mapping[str, Package], script: Script, path: Path) -> None:
        self.library = library
        self.packages = packages
        self.script = script
        self.path = path
        self.types: dict[ast.expr, tuple[Place, ...]] = {}

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return self.library.diagnostics([self.path])[0]

    def last_name_in(self, node: ast.expr) -> Place:
        return Place(self.path, end_of(node))

    def package_of(self, place: Place) -> Package | None:
        return self.packages.get(self.library.module_of(place).partition(".")[0])

    def said(self, *rules: str) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.rule in rules]

    @cached_property
    def imports(self) -> list[tuple[ast.Import | ast.ImportFrom, ast.alias, str]]:
        """Each name that is imported from a package in `api`, with its full name."""
        found = []
        for node in self.script.nodes:
            if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                found += [(node, alias, prefix + alias.name) for alias in node.names]
        return [entry for entry in found if entry[2].partition(".")[0] in self.packages]

    @cached_property
    def mentions(self) -> dict[ast.AST, Mention]:
        """The imported names, and the uses of names and attributes, that may belong to a package."""
        script = self.script
        aliases = {python.name_bound_by(node) for node in script.nodes if isinstance(node, ast.alias)}
        mentions: dict[ast.AST, Mention] = {}
        spelt = {}
        for node, alias, dotted in self.imports:
            word = alias.name.rpartition(".")[2]
            column = alias.col_offset + len(alias.name.removesuffix(word).encode())
            if word not in ("*", "_"):
                mentions[alias] = Mention(word, (alias.lineno, column), dotted)
            name = str(python.name_bound_by(alias))
            if script.bindings[name] == 1 and node in script.parsed.tree.body:
                spelt[name] = dotted if alias.asname or isinstance(node, ast.ImportFrom) else name
        doubted = {diagnostic.end for diagnostic in self.said("missing-attribute", "missing-union-attribute")}
        # Inner nodes first, so that an attribute can continue its owner's full name.
        for use in reversed(script.nodes):
            if isinstance(use, ast.Name) and isinstance(use.ctx, ast.Load) and use.id in script.traced:
                if use.id in aliases or not script.bindings[use.id]:
                    mentions[use] = Mention(use.id, start_of(use), spelt.get(use.id, ""))
            elif isinstance(use, ast.Attribute) and isinstance(use.ctx, ast.Load):
                line, last = end_of(use)
                if script.is_traced(use.value) or (line, last + 1) in doubted:
                    owner = mentions.get(use.value)
                    is_spelt = owner and owner.dotted and use.attr not in script.assigned
                    dotted = f"{owner.dotted}.{use.attr}" if owner and is_spelt else ""
                    mentions[use] = Mention(use.attr, (line, last + 1 - len(use.attr.encode())), dotted)
        return mentions

    @cached_property
    def definitions(self) -> dict[ast.AST, tuple[Place, ...]]:
        """Those outside the code itself. A name that ty finds only in the code is left out."""
        return definitions_in(self.library, [self])[0]

    def resolved(self) -> Iterator[tuple[Mention, Sequence[Place]]]:
        """The names that are defined in a package in `api`."""
        for node, places in self.definitions.items():
            if ours := [place for place in places if self.package_of(place)]:
                yield self.mentions[node], ours

    def owners(self, uses: Sequence[ast.Attribute]) -> list[tuple[Place, ...]]:
        """For each attribute, the classes or modules that it may be looked up on."""
        unnamed = [use for use in uses if not isinstance(use.value, ast.Name | ast.Attribute)]
        named = [use for use in uses if isinstance(use.value, ast.Name | ast.Attribute)]
        learn_types(self.library, [(self, use.value) for use in named])
        found = {use: self.types[use.value] for use in named}
        if unnamed:
            # ty gives the type of a name only. So ask in a copy, where each is `(_ := value).attribute`.
            lines = [bytearray(line.encode()) for line in self.script.text.split("\n")]
            edits = [(start_of(use.value), b"(_:=") for use in unnamed]
            edits += [((line, last + 1), b")") for line, last in (end_of(use.value) for use in unnamed)]
            for (line, column), text in sorted(edits, reverse=True):
                lines[line][column:column] = text
            copy = b"\n".join(lines).decode()
            found |= zip(unnamed, self._types_in_copy(copy, unnamed), strict=False)
        return [found.get(use, ()) for use in uses]

    def _types_in_copy(self, copy: str, uses: Sequence[ast.Attribute]) -> list[tuple[Place, ...]]:
        try:
            tree = ast.parse("\n".join(copy.split("\n")[1:]))
        except SyntaxError:
            return []
        ours, theirs = (_attributes(root) for root in (self.script.parsed.tree, tree))
        twins = dict(zip(ours, theirs, strict=False))
        name = self.path.relative_to(self.library.server.programs).with_name(f"{self.library.open(copy).stem}.py")
        path = self.library.server.open(name.as_posix(), copy)
        return self.library.types(Place(path, start_of(twins[use].value)) for use in uses)

    def is_certain(self, value: ast.expr, types: Sequence[Place]) -> bool:
        """ty adds an unknown type to any attribute with no annotation, since other code could assign it."""
        if not any(place.is_unknown for place in types):
            return True
        return isinstance(value, ast.Attribute) and len(self.library.definitions([self.last_name_in(value)])[0]) == 1

    @cached_property
    def guarded(self) -> set[int]:
        """The lines whose author expects that they may fail."""
        lines: set[int] = set()
        for node in self.script.nodes:
            match node:
                case ast.Try(handlers=handlers):
                    is_guard = any(handler.type and _GUARDS.search(ast.unparse(handler.type)) for handler in handlers)
                case ast.If(test) | ast.IfExp(test):
                    is_guard = bool(_VERSION.search(ast.unparse(test)))
                case ast.With(items):
                    managers = (item.context_expr for item in items)
                    is_guard = any(last_name(manager) in ("raises", "suppress", "assertRaises") for manager in managers)
                case _:
                    continue
            lines.update(range(node.lineno, (node.end_lineno or 0) + 1) if is_guard else ())
        return lines


def learn_types(library: Library, names: Iterable[tuple[Reading, ast.expr]]) -> None:
    """Into each reading's `types`."""
    new = [(reading, name) for reading, name in names if name not in reading.types]
    for (reading, name), types in zip(new, library.types(own.last_name_in(name) for own, name in new), strict=True):
        reading.types[name] = types


def definitions_in(library: Library, readings: Sequence[Reading]) -> list[dict[ast.AST, tuple[Place, ...]]]:
    known = library.once(_by_full_name)
    names = {Place(each.path, at): dotted for each in readings for _, at, dotted in each.mentions.values()}
    answers: dict[Place, tuple[Place, ...]] = {}

    def ask(places: Iterable[Place]) -> None:
        asked = [place for place in places if place not in answers and names[place] not in known]
        answers.update(zip(asked, library.definitions(asked), strict=True))
        # A use of a name that the package lacks leads only to the code's own import of it.
        found = (place for place in asked if names[place] and not all(map(library.is_program, answers[place])))
        known.update((names[place], answers[place]) for place in found)

    ask({dotted: place for place, dotted in names.items() if dotted}.values())
    # ty finds nothing in code that cannot be reached, so a name that one place lacks is asked at the others too.
    ask(names)
    found: list[dict[ast.AST, tuple[Place, ...]]] = []
    for reading in readings:
        found.append({})
        for node, mention in reading.mentions.items():
            places = known.get(mention.dotted) or answers[Place(reading.path, mention.position)]
            outside = tuple(place for place in places if not library.is_program(place))
            if outside or not places:
                found[-1][node] = outside
    return found


def _by_full_name(library: Library) -> dict[str, tuple[Place, ...]]:
    """What has been found of names such as `kit.Engine`, which mean the same in every script."""
    return {}


def _attributes(tree: ast.AST) -> Iterator[ast.Attribute]:
    """Depth first, an order that wrapping an expression does not change."""
    nodes = [tree]
    while nodes:
        node = nodes.pop()
        nodes += ast.iter_child_nodes(node)
        if isinstance(node, ast.Attribute):
            yield node
