"""Whether a class or module can gain attributes whose names its source does not spell out."""

import ast
import re
import textwrap

_DYNAMIC_MODULE = re.compile(
    r"^\s*def __getattr__\(\w+[:)]|sys\.modules\[|\b(globals|locals|vars)\(\)|\bexec\(|global_enum|\._convert_\(",
    re.MULTILINE,
)
# Sharing one `__dict__` between instances adds no names.
_OPEN_DICT = re.compile(r"__dict__(\.update|\.setdefault|\[[^\"']| = (?!(self|cls)\._\w+$))|vars\(self", re.MULTILINE)


def is_dynamic_module(source: str) -> bool:
    return bool(_DYNAMIC_MODULE.search(source))


def is_dynamic_class(source: str) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(source))
    except SyntaxError:
        return True
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
    return bool(_OPEN_DICT.search(source)) or any(map(_makes_attributes, functions))


def _makes_attributes(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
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
