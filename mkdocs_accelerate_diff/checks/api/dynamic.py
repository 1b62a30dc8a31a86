"""Whether a class, function or module can be other than its source spells out."""

import ast
import re

from .definitions import Function, Lineage, last_name

_DYNAMIC_MODULE = re.compile(
    r"^\s*(def __getattr__\(\w+[:)]|(\w+, *)*__getattr__\b.*=)|sys\.modules\[|\b(globals|locals|vars)\(\)|\bexec\("
    r"|global_enum|\._convert_\(|^\s*setattr\(",
    re.MULTILINE,
)
# Sharing one `__dict__` between instances adds no names.
_OPEN_DICT = re.compile(r"__dict__(\.update|\.setdefault|\[[^\"']| = (?!(self|cls)\._\w+$))|vars\(self", re.MULTILINE)
_PLAIN_DECORATORS = frozenset(
    {"staticmethod", "classmethod", "abstractmethod", "contextmanager", "asynccontextmanager", "lru_cache", "cache"}
    | {"total_ordering", "final", "override", "overload", "deprecated", "dataclass", "no_grad", "inference_mode"}
    | {"unique", "disjoint_base", "runtime_checkable", "type_check_only"}
)


def is_dynamic_module(source: str) -> bool:
    return bool(_DYNAMIC_MODULE.search(source))


def is_plain(node: ast.AST) -> bool:
    """Whether no decorator or metaclass may change what a definition takes or has."""
    metaclasses = [keyword.value for keyword in getattr(node, "keywords", []) if keyword.arg == "metaclass"]
    decorators = map(last_name, getattr(node, "decorator_list", []))
    return _PLAIN_DECORATORS.issuperset(decorators) and {"ABCMeta", "EnumMeta"}.issuperset(map(last_name, metaclasses))


def methods_of(lineage: Lineage, *names: str) -> list[Function]:
    members = (member for found in lineage.classes for member in ast.iter_child_nodes(found.node))
    return [member for member in members if isinstance(member, Function) and member.name in names]


def makes_something_else(lineage: Lineage) -> bool:
    """Whether calling the class may give an object of another. A stub's `__new__` says what it gives."""
    sources = tuple(found for found in lineage.classes if found.place.path.suffix == ".py")
    return bool(methods_of(Lineage(sources, True), "__new__"))


def is_dynamic_class(node: ast.AST, source: str) -> bool:
    functions = (inner for inner in ast.walk(node) if isinstance(inner, Function))
    return (
        bool(_OPEN_DICT.search(source))
        or "__getattr__ = " in source
        or not is_plain(node)
        or any(map(_makes_attributes, functions))
    )


def _makes_attributes(function: Function) -> bool:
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
