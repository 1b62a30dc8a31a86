"""What a type says of an option, for the parsers that are made from annotations."""

import ast
from typing import Any, NamedTuple

from ..tracing.classes import lineage, members
from ..tracing.expressions import Expressions
from ..tracing.tracer import Tracer
from ..tracing.values import Class, Imported, TracedScope, strings_of

_DEEPEST_ALIAS = 5


class Annotation(NamedTuple):
    name: str = ""
    """The type's name, such as `bool` or `list`. Empty if it is not known."""
    choices: tuple[str, ...] | None = None
    extras: tuple[Any, ...] = ()
    """What `Annotated` adds."""
    is_read: bool = True
    """False where a name may stand for an `Annotated` that was not found."""


def annotation_of(node: ast.expr | None, scope: TracedScope, tracer: Tracer, depth: int = 0) -> Annotation:
    reader = Expressions(tracer, scope)
    match node:
        case None:
            return Annotation()
        case ast.Constant(str(text)):
            tree = tracer.sources.files.tree_of(text)
            inner = getattr(tree.body[0], "value", None) if tree and tree.body else None
            return annotation_of(inner, scope, tracer, depth)
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)) | ast.BinOp(ast.Constant(None), ast.BitOr(), inner):
            return annotation_of(inner, scope, tracer, depth)
        case ast.Subscript(outer, index):
            parts = index.elts if isinstance(index, ast.Tuple) else [index]
            name = ast.unparse(outer).rpartition(".")[2].lower()
            if name == "literal":
                return Annotation("str", strings_of(reader.value(ast.List(parts))))
            if name in ("optional", "annotated") and parts:
                first = annotation_of(parts[0], scope, tracer, depth)
                return first._replace(extras=(*first.extras, *(reader.known(part) for part in parts[1:])))
            return Annotation(name)
        case ast.Name() | ast.Attribute():
            return _named(node, scope, tracer, depth)
    return Annotation()


def _named(node: ast.Name | ast.Attribute, scope: TracedScope, tracer: Tracer, depth: int) -> Annotation:
    value = Expressions(tracer, scope).value(node)
    found = tracer.own_value(value)
    if isinstance(found, Class):
        return Annotation("class", _enum_values(found, tracer))
    if isinstance(found, Imported):
        is_standard = found.package in ("builtins", "pathlib", "datetime", "uuid", "typing", "typer", "click")
        return Annotation(found.dotted.rpartition(".")[2].lower() if is_standard else "", is_read=is_standard)
    # An alias has no value, so its statement is looked for.
    name, module = ast.unparse(node), scope.module
    if isinstance(value, Imported) and value.names:
        name, module = value.names[-1], tracer.module(".".join((value.module, *value.names[:-1]))) or module
    home, tree = TracedScope(module, module.names), tracer.sources.files.tree_of(module.text)
    for statement in tree.body if tree and depth < _DEEPEST_ALIAS else ():
        match statement:
            case ast.Assign([ast.Name(target)], alias) | ast.AnnAssign(ast.Name(target), _, alias) if target == name:
                return annotation_of(alias, home, tracer, depth + 1)
            case ast.ImportFrom(names=aliases) if any((one.asname or one.name) == name for one in aliases):
                return annotation_of(ast.Name(name), home, tracer, depth + 1)
    return Annotation(is_read=False)


def _enum_values(found: Class, tracer: Tracer) -> tuple[str, ...] | None:
    if not any(isinstance(base, Imported) and base.package == "enum" for base in lineage(tracer, found)):
        return None
    own = members(tracer, found)
    assigned = [node.targets[0] for node in found.node.body if isinstance(node, ast.Assign)]
    values = [own.get(ast.unparse(target)) for target in assigned]
    is_known = values and all(isinstance(value, str) for value in values) and "_missing_" not in own
    return tuple(map(str, values)) if is_known else None
