"""The names in a page's blocks. Blocks leave much to the reader, so a free name counts only where it shows a slip."""

import ast
import builtins
import sys
from collections.abc import Iterator

from ...model import Problem
from ...syntax import python
from ..context import Context
from ..prose import is_repr
from ..slips import neighbours, slip_for, words_of
from ..units import Program, Spot, Unit
from .mending import misspelling, misspelt_imports, standard_import, with_import

_KNOWN = frozenset([*dir(builtins), "_", "display", "get_ipython", "__file__"])
_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "torch": "torch", "numpy": "numpy"}


def check(unit: Unit, context: Context) -> Iterator[Problem]:
    program = context.program
    if not unit.parsed:
        return
    for used, problem in misspelt_imports(unit, context):
        context.explained.add(used)
        yield from [problem] if problem else []
    yield from _stray_self(unit, program)
    if "*" in program.bound or "*" in program.module_names:
        return
    for name in dict.fromkeys(use.id for use in unit.parsed.reads):
        first, spot = program.reads[name][0]
        if first is unit and _is_free(name, context) and not is_repr(spot.lineno, unit, program):
            yield from _explained(name, unit, spot, context)


def _stray_self(unit: Unit, program: Program) -> Iterator[Problem]:
    assert unit.parsed
    if "self" not in program.reads or not unit.is_meant_whole:
        return
    outer = [node for node in python.outer_nodes(unit.parsed.tree) if isinstance(node, ast.Name) and node.id == "self"]
    bindings = (node for _, parsed in program.python for node in parsed.bindings.get("self", ()))
    if outer and all(isinstance(node, ast.arg) for node in bindings):
        first = min(outer, key=lambda node: (node.lineno, node.col_offset))
        spot = Spot(first.lineno, first.col_offset, first.col_offset + len("self"))
        yield unit.problem(spot, "undefined", "'self' is used outside any class. Name the object that is meant.")


def _is_free(name: str, context: Context) -> bool:
    program = context.program
    if name in program.bound or name in _KNOWN or name in program.module_names or name in context.explained:
        return False
    return name not in program.unread_words


def _explained(name: str, unit: Unit, spot: Spot, context: Context) -> Iterator[Problem]:
    program, target = context.program, context.target
    is_elsewhere = name in program.conventions or name in target.names or name in sys.stdlib_module_names
    near = [] if is_elsewhere else neighbours(name, program.bound)
    meant = slip_for(name, near) if near and not target.exporter_of(name) else None
    if meant and (len(program.reads[name]) == 1 or (meant not in program.reads and _is_imported(meant, program))):
        yield misspelling(unit, spot, name, meant, program.bound, context)
    elif unused := _left_unused(name, unit, spot, program):
        message = f"Nothing defines '{name}', and nothing uses '{unused}'. Give them one name."
        yield unit.problem(spot, "undefined", message)
    elif unit.is_meant_whole and name not in program.granted:
        yield from _not_imported(name, unit, spot, context)


def _is_imported(name: str, program: Program) -> bool:
    return any(entry.name == name for _, parsed in program.python for entry in parsed.imports)


def _left_unused(name: str, unit: Unit, spot: Spot, program: Program) -> str | None:
    """A variable above that nothing reads, and that is the same kind of thing: `retry_policy` for `policy`."""
    assert unit.parsed
    words = words_of(name)
    for node in unit.parsed.every(ast.Assign) if words and not name[0].isupper() else ():
        match node:
            case ast.Assign([ast.Name(other)]) if (node.end_lineno or 0) < spot.lineno and not node.col_offset:
                shorter, longer = sorted((words, words_of(other)), key=len)
                is_alike = (
                    0 < len(shorter) < len(longer) and longer[-len(shorter) :] == shorter and len(shorter[-1]) > 1
                )
                if is_alike and other not in program.reads and other not in program.unread_words:
                    return other
    return None


def _not_imported(name: str, unit: Unit, spot: Spot, context: Context) -> Iterator[Problem]:
    statement, is_sure = _import_of(name, unit, context)
    if statement:
        # A script that says how it is started holds all that it needs.
        is_certain = is_sure and "__name__" in context.program.reads and unit is context.program.units[0]
        message = f"Nothing imports '{name}'. Add `{statement}`."
        problem = unit.problem(spot, "name" if is_certain else "undefined", message)
        yield with_import(problem, statement, unit) if is_sure else problem


def _import_of(name: str, unit: Unit, context: Context) -> tuple[str, bool]:
    """The statement that would define the name, and whether nothing else can be meant."""
    assert unit.parsed
    target, convention = context.target, context.program.conventions.get(name)
    if convention and convention.is_made:
        return "", False
    if statement := standard_import(name, unit, context):
        return statement, True
    asked = [use.attr for use in unit.parsed.every(ast.Attribute) if python.dotted_parts(use.value) == [name]]
    if name in target.names:
        is_package = bool(asked) and all(target.lookup(f"{name}.{attribute}") for attribute in asked)
        return (f"import {name}" if is_package else ""), is_package
    if name in _ALIASES and asked and not convention:
        return _statement(name, _ALIASES[name], is_module=True), False
    if convention and convention.imported > convention.dotted.count("."):
        return (
            _statement(name, convention.dotted, is_module=True) if asked and name not in sys.stdlib_module_names else ""
        ), False
    package = target.exporter_of(name)
    dotted = convention.dotted if convention else f"{package.name}.{name}" if package else ""
    is_standard = dotted.partition(".")[0] in sys.stdlib_module_names
    # The reader's own functions and objects have plain names, such as `train`.
    is_telling = name[0].isupper() or ("_" in name and _is_called_rightly(name, unit, context))
    places = target.lookup(dotted) if is_telling and (is_standard or target.package(dotted)) else ()
    if not places or not (convention or target.package_at(places[0])):
        return "", False
    is_in_use = any(entry.module == dotted.rpartition(".")[0] for entry in unit.parsed.imports)
    is_sure = is_in_use and name[0].isupper() and not _has_rival(name, unit.parsed, context.program)
    return _statement(name, dotted, is_module=False), is_sure


def _has_rival(name: str, parsed: python.Parsed, program: Program) -> bool:
    """Whether another name may have been meant: an import that nothing uses, or `VideoConfig` for `Config`."""
    words = set(words_of(name))
    is_longer = (words < set(words_of(other)) and other[0].isupper() for other in program.bound | program.module_names)
    return any(entry.name not in program.reads for entry in parsed.imports) or any(is_longer)


def _is_called_rightly(name: str, unit: Unit, context: Context) -> bool:
    """Whether ty has nothing against the lines that use it as the package's."""
    script = context.scripts.get(unit)
    doubted = {said.start[0] for said in script.diagnostics} if script else set()
    return doubted.isdisjoint(spot.lineno for user, spot in context.program.reads[name] if user is unit)


def _statement(name: str, dotted: str, is_module: bool) -> str:
    module, _, last = dotted.rpartition(".")
    if is_module:
        return f"import {dotted}" + f" as {name}" * (name != dotted)
    return f"from {module} import {last}" + f" as {name}" * (name != last)
