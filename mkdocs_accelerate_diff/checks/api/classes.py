"""What the source of a class and its bases shows of the attributes that its objects get as they run."""

import ast
import re
from functools import cached_property

from ...syntax import python
from .definitions import Definition, FunctionNode, definition_at, end_of, last_name
from .library import Library, Place

# Sharing one `__dict__` between instances adds no names.
_OPEN_DICT = re.compile(r"__dict__(\.update|\.setdefault|\[[^\"']| = (?!(self|cls)\._\w+$))|vars\(self", re.MULTILINE)
_PLAIN_DECORATORS = frozenset(
    {"staticmethod", "classmethod", "abstractmethod", "contextmanager", "asynccontextmanager", "lru_cache", "cache"}
    | {"total_ordering", "final", "override", "overload", "deprecated", "dataclass", "no_grad", "inference_mode"}
    | {"unique", "disjoint_base", "runtime_checkable", "type_check_only"}
)
_EMPTY_BASES = ("object", "Generic", "Protocol", "ABC")


class Lineage:
    """A class and then its bases."""

    def __init__(self, library: Library, place: Place) -> None:
        self.library = library
        self.classes: list[Definition] = []
        self.is_complete = True
        places = [place]
        for current in places:
            found = library.once(definition_at, current)
            if not isinstance(found.node, ast.ClassDef):
                self.is_complete &= current.is_unknown and current.path.name == "typing.pyi"
                continue
            self.classes.append(found)
            bases = [base.value if isinstance(base, ast.Subscript) else base for base in found.node.bases]
            ends = [end_of(base) for base in bases if last_name(base) not in _EMPTY_BASES]
            # ty counts lines from 0.
            for types in library.types(Place(current.path, (line - 1, column)) for line, column in ends):
                self.is_complete &= len(types) == 1
                places += [base for base in types if base not in places]

    @cached_property
    def _nodes(self) -> list[tuple[Place, ast.ClassDef]]:
        """With the source of each class that ty knows from a stub. What `Enum` does as it runs is known."""
        nodes = [(place, node) for place, node, _ in self.classes if isinstance(node, ast.ClassDef)]
        for place, stub in [entry for entry in nodes if entry[0].path.suffix == ".pyi"]:
            source = place.path.with_suffix(".py")
            classes = (
                node for node in python.outer_nodes(self.library.tree_of(source)) if isinstance(node, ast.ClassDef)
            )
            nodes += ((Place(source, None), node) for node in classes if node.name == stub.name)
        return [(place, node) for place, node in nodes if self.library.module_of(place) != "enum"]

    @property
    def name(self) -> str:
        return getattr(self.classes[0].node, "name", "")

    @cached_property
    def source(self) -> str:
        parts = (self.library.lines_of(place.path)[node.lineno - 1 : node.end_lineno] for place, node in self._nodes)
        return "\n".join(line for part in parts for line in part)

    @cached_property
    def members(self) -> set[str]:
        """What the classes define, and what their methods assign on anything."""
        nodes = {node for _, node in self._nodes} | {found.node for found in self.classes}
        bodies = (ast.Module(node.body, []) for node in nodes if isinstance(node, ast.ClassDef))
        assigned = re.findall(r"\.(\w++)(?=(?:, [\w.]+)*(?:: [^=\n]+)? ?=[^=])", self.source)
        return set(assigned).union(*map(python.global_names, bodies))

    def methods(self, name: str) -> list[FunctionNode]:
        members = (member for found in self.classes for member in ast.iter_child_nodes(found.node))
        return [member for member in members if isinstance(member, FunctionNode) and member.name == name]

    def lists(self, name: str) -> bool:
        """Whether the name stands in a table of the class, or is put on it later."""
        is_added = (f"{node.name}.{name} =" in self.library.text_of(place.path) for place, node in self._nodes)
        return bool(re.search(rf"[\"']{name}[\"']", self.source)) or any(is_added)

    @property
    def is_rewritten(self) -> bool:
        """Whether a decorator or a metaclass may change it."""
        return not all(is_plain(node) for _, node in self._nodes)

    @cached_property
    def is_open(self) -> bool:
        """Whether its own code can give it attributes that the source does not spell out."""
        functions = (inner for _, node in self._nodes for inner in ast.walk(node) if isinstance(inner, FunctionNode))
        is_patched = any(f"setattr({node.name}," in self.library.text_of(place.path) for place, node in self._nodes)
        is_dynamic = (
            bool(_OPEN_DICT.search(self.source)) or "__getattr__ = " in self.source or ".__class__ = " in self.source
        )
        return not self.is_complete or is_patched or is_dynamic or any(map(_makes_attributes, functions))

    @property
    def is_conditional(self) -> bool:
        """Under `except ImportError`, a class may only stand in for the real one."""
        in_sources = (found for found in self.classes if found.place.path.suffix == ".py")
        return any(getattr(found.node, "col_offset", 0) and not found.around for found in in_sources)

    @property
    def makes_something_else(self) -> bool:
        """Whether calling the class may give an object of another. A stub's `__new__` says what it gives."""
        sources = (node for place, node in self._nodes if place.path.suffix == ".py" and place.position)
        return any(getattr(member, "name", "") == "__new__" for node in sources for member in node.body)


def is_plain(node: ast.AST) -> bool:
    """Whether no decorator or metaclass may change what a definition takes or has."""
    metaclasses = [keyword.value for keyword in getattr(node, "keywords", []) if keyword.arg == "metaclass"]
    decorators = map(last_name, getattr(node, "decorator_list", []))
    return _PLAIN_DECORATORS.issuperset(decorators) and {"ABCMeta", "EnumMeta"}.issuperset(map(last_name, metaclasses))


def _makes_attributes(function: FunctionNode) -> bool:
    nodes = list(ast.walk(function))
    if function.name in ("__getattr__", "__getattribute__"):
        # Some only exist to raise a better error.
        kinds = set(map(type, nodes))
        return ast.Return in kinds or ast.Raise not in kinds
    for node in nodes:
        match node:
            case ast.Call(
                func=ast.Name("setattr") | ast.Attribute(attr="__setattr__"), args=[ast.Name("self" | "cls"), name, _]
            ) if not _is_spelt_out(name, nodes):
                return True
    return False


def _is_spelt_out(value: ast.expr, scope: list[ast.AST], depth: int = 0) -> bool:
    """Whether the value is a literal, or is taken from a table of literals in the same function."""
    match value:
        case ast.Constant():
            return True
        case ast.Dict(values=items) | ast.Tuple(elts=items) | ast.List(elts=items):
            return all(isinstance(item, ast.Constant) for item in items)
        case ast.Subscript(value=table):
            return _is_spelt_out(table, scope, depth)
        case ast.Name(name) if depth < 3:
            stores = [node for node in scope if isinstance(node, ast.Name) and node.id == name]
            sources = [
                node.value if isinstance(node, ast.Assign) else node.iter
                for node in scope
                if (isinstance(node, ast.Assign) and node.targets[0] in stores)
                or (isinstance(node, ast.For) and node.target in stores)
            ]
            is_only_binding = len(sources) == sum(isinstance(node.ctx, ast.Store) for node in stores) == 1
            return is_only_binding and _is_spelt_out(sources[0], scope, depth + 1)
    return False
