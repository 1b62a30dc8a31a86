"""What to say of a misspelt name or a missing import, and how to mend it."""

import ast
import sys
from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz

from ...model import Fix, Kind, Problem, Span
from ...syntax import python
from ..api.definitions import last_name
from ..context import Context
from ..slips import slip_for, suggestion, sure_mend, words_of
from ..units import Spot, Unit

_ALIKE = 80


def misspelt_imports(unit: Unit, context: Context) -> Iterator[tuple[str, Problem | None]]:
    """Each name that is used, but misspelt where the unit imports it. With no problem, the import already has one."""
    program = context.program
    for entry in unit.parsed.imports if unit.parsed else ():
        if isinstance(entry.statement, ast.ImportFrom) and entry.alias is entry.statement.names[0]:
            yield from (("", problem) for problem in _misspelt_origin(entry, unit, context))
        if (
            entry.name in program.reads
            or entry.alias.asname
            or entry.name in ("*", "_")
            or entry.name in unit.unread_words
        ):
            continue
        free = program.free
        if unit.line_at(entry.alias.lineno).origin in (p.location for p in context.problems if p.code == "api"):
            yield from ((name, None) for name in free if suggestion(name, [entry.name]))
        elif used := _standard_name_meant(entry, context):
            yield used, _at_import(unit, entry, used, sure_mend(entry.name, [used]) or _swap(entry.name, used))
        elif entry.package not in sys.stdlib_module_names and not context.target.package(entry.package):
            used = slip_for(entry.name, free)
            if used and len(program.reads[used]) > 1:
                yield used, _at_import(unit, entry, used, None)


def _misspelt_origin(entry: python.Import, unit: Unit, context: Context) -> Iterator[Problem]:
    """As in `from colections import deque`, where the code also uses `collections`."""
    typed = entry.package
    if not typed or typed in sys.stdlib_module_names or context.target.package(typed):
        return
    imported = {other.package for _, parsed in context.program.python for other in parsed.imports}
    used = slip_for(typed, sys.stdlib_module_names & (imported | context.program.reads.keys()))
    if used and context.target.lookup(used + entry.dotted.removeprefix(typed)):
        start = entry.statement.col_offset + len("from ")
        spot = Spot(entry.statement.lineno, start, start + len(typed.encode()))
        message = f"This imports '{typed}', but the code uses '{used}'. Spell them alike."
        yield unit.problem(spot, "name", message, sure_mend(typed, [used]))


def _swap(typed: str, used: str) -> str | None:
    return used if sorted(typed) == sorted(used) else None


def _standard_name_meant(entry: python.Import, context: Context) -> str | None:
    program = context.program
    if isinstance(entry.statement, ast.Import):
        if entry.package in sys.stdlib_module_names or context.target.package(entry.package):
            return None
        used = sys.stdlib_module_names & program.reads.keys()
        # `ujson` is no slip for `json`, but `o` is one for `os` where nothing else imports that.
        unbound = (
            name
            for name in sorted(used - program.bound)
            if fuzz.ratio(name, entry.name) >= 66 and name[0] == entry.name[0]
        )
        return suggestion(entry.name, used) or next((n for n in unbound if abs(len(n) - len(entry.name)) <= 1), None)
    if entry.package not in sys.stdlib_module_names:
        return None
    alike = [
        name
        for name in program.reads
        if fuzz.ratio(name.lower(), entry.name.lower()) >= _ALIKE or _swap(name, entry.name)
    ]
    real = (name for name in alike if context.target.lookup(f"{entry.module}.{name}"))
    return next(real, None) if alike and not context.target.lookup(entry.dotted) else None


def _at_import(unit: Unit, entry: python.Import, used: str, mend: str | None) -> Problem:
    alias = entry.alias
    spot = Spot(alias.lineno, alias.col_offset, alias.col_offset + len(entry.name.encode()))
    return unit.problem(
        spot, "name", f"This imports '{entry.name}', but the code uses '{used}'. Spell them alike.", mend
    )


def misspelling(unit: Unit, spot: Spot, name: str, meant: str, known: Iterable[str], context: Context) -> Problem:
    program, names = context.program, set(known)
    words = {word for other in names for word in words_of(other)}
    imports = [entry for _, parsed in program.python for entry in parsed.imports if entry.name == meant]
    # An import that nothing uses may be the one that is misspelt.
    is_proven = meant in program.reads or not imports or bool(context.target.lookup(imports[0].dotted))
    is_sure = is_proven and len(program.reads.get(name, ())) == 1 and sure_mend(name, names, words) == meant
    return unit.problem(spot, "name", f"Nothing defines '{name}'. Did you mean '{meant}'?", meant if is_sure else None)


def standard_import(name: str, unit: Unit, context: Context) -> str | None:
    """The import of a module of the standard library, if each use of the name asks it for something that it has."""
    if name not in sys.stdlib_module_names or not unit.parsed:
        return None
    asked = [
        use.attr
        for use in unit.parsed.every(ast.Attribute)
        if isinstance(use.value, ast.Name) and last_name(use.value) == name
    ]
    if len(asked) != sum(use.id == name for use in unit.parsed.reads):
        return None
    found = [context.target.lookup(f"{name}.{attribute}") for attribute in set(asked)]
    # A submodule needs an import of its own, though `os.path` does not.
    is_there = all(places and (places[0].position or name == "os") for places in found)
    return f"import {name}" if is_there else None


def with_import(problem: Problem, statement: str, unit: Unit) -> Problem:
    """With a fix that puts the statement above the unit's first import."""
    assert unit.parsed
    imports = (node for node in unit.parsed.tree.body if isinstance(node, ast.Import | ast.ImportFrom))
    for node in imports:
        line = unit.line_at(node.lineno)
        is_above = line.origin.path != problem.location.path or line.origin <= problem.location
        # A line that a diff leaves as it is may belong to its base.
        is_own = line.kind is Kind.ADDED and line.origin.path == problem.location.path
        if (
            getattr(node, "module", "") != "__future__"
            and is_above
            and is_own
            and line.text.startswith(("import", "from"))
        ):
            return problem._replace(fix=Fix(line.origin, Span(line.text, 0, 0), f"{statement}\n"))
    return problem
