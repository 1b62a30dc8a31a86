"""The card of an API name: its dotted names, signature and summary, read from the package's source."""

import ast
import copy
import inspect
import re
from collections.abc import Sequence
from itertools import pairwise

from ...model import Card
from .classes import Lineage
from .definitions import Definition, FunctionNode, definition_at, last_name
from .library import Library, Place

_LONGEST_VALUE = 60


def card_for(library: Library, places: Sequence[Place], written: str, with_text: bool) -> Card:
    """The card of the name defined at `places`. `written` is the dotted name that the code uses for it, if any."""
    # Of a function's overloads, the last is the one that runs. An attribute is explained where it is first set.
    found = library.once(definition_at, places[-1])
    place = (
        places[-1]
        if isinstance(found.node, FunctionNode) and _decorator_names(found).isdisjoint(_ACCESSORS)
        else places[0]
    )
    names = library.once(_names, place)
    if written and written not in names:
        names = (*sorted((written, *names[:-1]), key=lambda name: name.count(".")), names[-1])
    return Card(names, *library.once(_texts, place)) if with_text else Card(names, "", "")


_ACCESSORS = ("setter", "deleter")


def _decorator_names(found: Definition) -> set[str]:
    return set(map(last_name, getattr(found.node, "decorator_list", [])))


def _word_at(library: Library, place: Place) -> str:
    line, column = place.position or (0, 0)
    lines = library.lines_of(place.path)
    found = re.match(r"[\w.]+", lines[line].encode()[column:].decode(errors="replace")) if line < len(lines) else None
    return found[0].rpartition(".")[2] if found else ""


def _names(library: Library, place: Place) -> tuple[str, ...]:
    """The dotted names of the definition at `place`, the shortest first."""
    module = library.module_of(place)
    if not place.position:
        return (module,)
    classes = [node.name for node in library.once(definition_at, place).around if isinstance(node, ast.ClassDef)]
    top, *members = [*classes, _word_at(library, place)]
    homes = library.once(homes_of, module, top, place.path)
    return tuple(".".join([home, top, *members]) for home in homes)


def homes_of(library: Library, module: str, name: str, path: object) -> list[str]:
    """The modules that `name` can be imported from: each package above `module` that exports it, and then `module`."""
    parts = module.split(".")
    above = [".".join(parts[:count]) for count in range(1, len(parts))]
    found = [library.lookup(f"{package}.{name}") for package in above] if name.isidentifier() else []
    exports = (any(place.path == path and place.position for place in places) for places in found)
    return [*(package for package, is_export in zip(above, exports, strict=False) if is_export), module]


def _texts(library: Library, place: Place) -> tuple[str, str]:
    """The signature and the summary of the definition at `place`."""
    found = library.once(definition_at, place)
    node, name = found.node, _word_at(library, place)
    if isinstance(node, ast.Module):
        return ("" if place.position else f"module {library.module_of(place)}"), _summary(ast.get_docstring(node))
    if isinstance(node, ast.ClassDef):
        return f"class {name}{_constructor(library, place)}", _summary(ast.get_docstring(node))
    if isinstance(node, FunctionNode):
        returns = ast.unparse(node.returns) if node.returns else ""
        decorators = _decorator_names(found)
        if any(decorator.endswith("property") for decorator in decorators):
            return name + f": {returns}" * bool(returns), _summary(ast.get_docstring(node))
        is_bound = bool(found.around) and "staticmethod" not in decorators
        signature = "async " * isinstance(node, ast.AsyncFunctionDef) + name + _parameters(node, is_bound)
        return signature + f" -> {returns}" * bool(returns), _summary(ast.get_docstring(node))
    annotation = f": {ast.unparse(node.annotation)}" if isinstance(node, ast.AnnAssign) else ""
    value = getattr(node, "value", None)
    is_set_in_a_method = any(isinstance(outer, FunctionNode) for outer in found.around)
    written = ast.unparse(value) if value and not is_set_in_a_method else ""
    return name + annotation + f" = {written}" * (0 < len(written) <= _LONGEST_VALUE), _summary(
        _text_below(library, found)
    )


def _constructor(library: Library, place: Place) -> str:
    """The parameters that calling the class takes, in brackets. Empty if its source does not show them."""
    lineage = library.once(Lineage, place)
    for index, found in enumerate(lineage.classes):
        if methods := [method for method in lineage.methods("__init__") if method in ast.iter_child_nodes(found.node)]:
            return _parameters(methods[-1], True)
        if "dataclass" in _decorator_names(found):
            members = (
                member for base in reversed(lineage.classes[index:]) for member in ast.iter_child_nodes(base.node)
            )
            fields = {last_name(member.target): member for member in members if isinstance(member, ast.AnnAssign)}
            return f"({', '.join(filter(None, map(_field, fields.values())))})"
    return ""


def _field(field: ast.AnnAssign) -> str:
    """A dataclass's field as a parameter. Empty if the constructor does not take it."""
    annotation, value = ast.unparse(field.annotation), field.value
    default = ast.unparse(value) if value else ""
    if isinstance(value, ast.Call) and last_name(value) == "field":
        given = {keyword.arg: ast.unparse(keyword.value) for keyword in value.keywords}
        default = given.get("default") or "..." * ("default_factory" in given)
        annotation = "" if given.get("init") == "False" else annotation
    is_parameter = annotation and "ClassVar" not in annotation and "KW_ONLY" not in annotation
    return f"{last_name(field.target)}: {annotation}" + f" = {default}" * bool(default) if is_parameter else ""


def _parameters(function: FunctionNode, is_bound: bool) -> str:
    arguments = copy.copy(function.args)
    if is_bound and arguments.posonlyargs:
        arguments.posonlyargs = arguments.posonlyargs[1:]
    elif is_bound:
        arguments.args = arguments.args[1:]
    return f"({ast.unparse(arguments)})"


def _text_below(library: Library, found: Definition) -> str | None:
    """An attribute's docstring."""
    body = found.around[-1].body if found.around else library.tree_of(found.place.path).body
    match next((below for above, below in pairwise(body) if above is found.node), None):
        case ast.Expr(ast.Constant(str(text))):
            return inspect.cleandoc(text)
    return None


def _summary(docstring: str | None) -> str:
    paragraph = re.split(r"\n\s*\n|\n(?=\s*(?:Args|Arguments|Parameters|Returns):|:param )", docstring or "")[0]
    return " ".join(paragraph.encode(errors="replace").decode().split())
