"""`api`: a doc-builder link that names nothing."""

import ast
import builtins
import keyword
from collections.abc import Sequence

from ...model import Fix, Problem, Reference, Span
from ..slips import did_you_mean, slip_for, sure_mend
from .classes import Lineage
from .definitions import definition_at
from .library import Library, Place
from .modules import PackageModule
from .packages import Package
from .target import Target


def dead_links(references: Sequence[Reference], target: Target) -> dict[Reference, Problem]:
    """A name is looked for from the top of each package, as doc-builder does."""
    library = target.library
    if not library or not target.packages:
        return {}
    names = sorted({one.name for one in references if not any(map(keyword.iskeyword, one.name.split(".")))})
    # ty is slow to find a lone name, which is no fault wherever a package defines it.
    alive = {name for name in names if any(name in package.outermost_names for package in target.packages)}
    with library.session():
        alive |= _alive([name for name in names if name not in alive], target, library)
        faults = {name: _fault(name, target, library, bool(alive)) for name in names if name not in alive}
    return {one: _problem(one, *fault) for one in references if (fault := faults.get(one.name))}


def _spellings(name: str, target: Target) -> list[str]:
    return [name] if target.package(name) else [f"{package}.{name}" for package in target.names]


def _alive(names: Sequence[str], target: Target, library: Library) -> set[str]:
    """Most names are settled by one question, and a package's questions are asked at once."""
    alive: set[str] = set()
    for package in target.names:
        asked = {name: name if target.package(name) else f"{package}.{name}" for name in names if name not in alive}
        lines = [f"import {dotted.partition('.')[0]}; {dotted}" for dotted in asked.values()]
        places = library.last_names(lines) if lines else []
        found = zip(asked, places, strict=True)
        alive.update(name for name, own in found if own and not any(map(library.is_program, own)))
    return alive


def _fault(name: str, target: Target, library: Library, is_used: bool) -> tuple[int, str, set[str]] | None:
    """Which part of the name is missing, from what, and what that has instead. `is_used` if any link is alive."""
    spellings = _spellings(name, target)
    if "." in name and any(map(target.lookup, spellings)):
        return None
    for dotted in spellings:
        parts, package = dotted.split("."), target.package(dotted)
        skipped = len(parts) - len(name.split("."))
        known = next(
            (count for count in range(len(parts) - 1, skipped, -1) if target.lookup(".".join(parts[:count]))), 0
        )
        if known and package:
            owner = ".".join(parts[:known])
            members = _members(parts[known], target.lookup(owner), package, library)
            return None if members is None else (known - skipped, ".".join(parts[skipped:known]), members)
    return _stranger(name.split("."), target, library) if is_used else None


def _members(wanted: str, places: Sequence[Place], package: Package, library: Library) -> set[str] | None:
    """None if it may have the wanted one after all."""
    if not places[0].position:
        module = library.once(PackageModule, library.module_of(places[0]), package)
        return None if module.is_open or module.defines(wanted) or module.lists(wanted) else module.names_like(wanted)
    if not isinstance(library.once(definition_at, places[0]).node, ast.ClassDef):
        return None
    lineage = library.once(Lineage, places[0])
    # A link is looked up on the class, so what its objects gain as they run does not count.
    may_have = not lineage.is_complete or lineage.is_conditional or wanted in lineage.members or lineage.lists(wanted)
    return None if may_have or (lineage.is_rewritten and wanted in package.names) else lineage.members


def _stranger(parts: Sequence[str], target: Target, library: Library) -> tuple[int, str, set[str]] | None:
    """A first name that no package has anywhere. One in lower case may be another package, or a plain word."""
    first = parts[0]
    if hasattr(builtins, first) or any(first in package.names for package in target.packages):
        return None
    for package in target.packages:
        names = library.once(PackageModule, package.name, package).names_like(first)
        if slip_for(first, names):
            return 0, package.name, names
    is_class = first[0].isupper() and not first.isupper()
    return (0, target.names[0], set()) if is_class else None


def _problem(reference: Reference, at: int, owner: str, members: set[str]) -> Problem:
    parts, (code, start, _) = reference.name.split("."), reference.span
    start += sum(len(part) + 1 for part in parts[:at])
    span, mend = Span(code, start, start + len(parts[at])), sure_mend(parts[at], members)
    advice = did_you_mean(parts[at], members, "Link to a name that it has, or remove the brackets.")
    message = f"This link is dead: {owner} has no '{parts[at]}'. {advice}"
    return Problem(reference.location, "api", message, span, Fix(reference.location, span, mend) if mend else None)
