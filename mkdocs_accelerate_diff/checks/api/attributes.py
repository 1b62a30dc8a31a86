"""Whether an object surely lacks an attribute."""

import ast
import re
from collections.abc import Iterator, Sequence

from ...syntax import python
from ..slips import slip_for
from .definitions import Lineage, end_of, lineage_of, member_names
from .dynamic import is_dynamic_class, makes_something_else
from .library import Library, Place
from .modules import advice_on, files_of, missing_member
from .packages import Package
from .reading import Fault, Reading
from .scripts import is_construction


def attribute_faults(reading: Reading) -> Iterator[Fault]:
    """ty is silent wherever there is a `__getattr__`, so every attribute that it cannot find is looked into."""
    doubted = {diagnostic.end for diagnostic in reading.said("missing-attribute", "missing-union-attribute")}
    uses = lost_attributes(reading)
    uses = [use for use in uses if _is_worth_asking(reading, use, (end_of(use)[0], end_of(use)[1] + 1) in doubted)]
    for use, types in zip(uses, reading.owners(uses), strict=True):
        line, last = end_of(use)
        owners = [place for place in types if not place.is_unknown and place.path.name != "types.pyi"]
        messages = [_missing(reading, use, owner, (line, last + 1) in doubted) for owner in owners]
        if messages and all(messages) and reading.is_certain(use.value, types):
            yield Fault(line, str(messages[0]))


def lost_attributes(reading: Reading) -> list[ast.Attribute]:
    """Those that ty cannot find, though it found what they are looked up on."""
    unknown = dict.fromkeys(node for node, places in reading.definitions.items() if not places)
    uses = [node for node in unknown if isinstance(node, ast.Attribute)]
    uses = [use for use in uses if use.attr not in reading.script.assigned and not use.attr.startswith("__")]
    return [use for use in uses if getattr(use.value, "func", use.value) not in unknown]


def _is_worth_asking(reading: Reading, use: ast.Attribute, is_doubted: bool) -> bool:
    """The type of a call's result is slow to get. Where ty has no doubt and the name exists, it is mostly unknown."""
    is_named = isinstance(use.value, ast.Name | ast.Attribute)
    return is_doubted or is_named or not any(package.defines(use.attr) for package in reading.packages.values())


def _missing(reading: Reading, use: ast.Attribute, owner: Place, is_doubted: bool) -> str | None:
    library, name, package = reading.library, use.attr, reading.package_of(owner)
    is_assumed = isinstance(use.value, ast.Name) and use.value.id in reading.script.implied
    if not owner.position:
        # With no import in sight, `celery.conf` may be an object that has its package's name.
        is_namesake = package and is_assumed and package.defines(name)
        return library.once(missing_member, package, owner, name) if package and not is_namesake else None
    # Most of these are attributes that `__getattr__` gives, and parsing their classes would take long.
    if package and not is_doubted and package.defines(name) and "def __getattr__" not in library.text_of(owner.path):
        return None
    if not package and not library.is_program(owner):
        return None
    lineage = library.once(lineage_of, owner)
    ours = [found for found in lineage.classes if reading.package_of(found.place)]
    names = library.once(member_names, lineage)
    if not ours or name in names or library.once(_is_mentioned, lineage, name):
        return None
    source = reading.package_of(ours[0].place)
    assert source
    # The page's own subclass may be shown in part.
    is_open = not package or library.once(_is_open, lineage)
    if not is_open and not is_doubted and not any("__getattr__" in member for member in names):
        return None
    is_uncertain = is_assumed or (_is_distant(reading, use) and source.defines(name))
    if is_uncertain and not slip_for(name, names):
        return None
    if is_open and (source.defines(name) or not slip_for(name, names)):
        return None
    shown = getattr(lineage.classes[0].node, "name", "")
    # A proxy is annotated as what it stands for, and keeps its own attributes private.
    if not is_exact(reading, use.value) and (name.startswith("_") or library.once(_may_be_added, source, shown, name)):
        return None
    return f"{shown} has no '{name}'. {advice_on(name, names)}"


def _is_distant(reading: Reading, use: ast.Attribute) -> bool:
    """An imported name keeps its meaning."""
    *_, root = ast.Name(""), *(node for node in ast.walk(use) if isinstance(node, ast.Name))
    return root.id in reading.script.distant and not reading.definitions.get(root)


def is_exact(reading: Reading, value: ast.expr) -> bool:
    """Whether a value is a class or what calling it made. Any other may be of a subclass of the declared type."""
    is_made = isinstance(value, ast.Name) and value.id in reading.script.made
    return is_made or is_construction(value) or is_construction(ast.Call(value, [], []))


def has_subclass(library: Library, package: Package, name: str) -> bool:
    return any(re.search(rf"\b{name}\b", bases) for bases in library.once(_base_lists, package))


def _base_lists(library: Library, package: Package) -> Sequence[str]:
    return [bases for (keyword, _), lists in package.headers.items() if keyword == "class" for bases in lists]


def _may_be_added(library: Library, package: Package, owner: str, name: str) -> bool:
    is_set_from_outside = any(package.search(rf"\.{name}(?<!self\.{name}) = "))
    return is_set_from_outside or (package.defines(name) and library.once(has_subclass, package, owner))


def _sources(library: Library, lineage: Lineage) -> Iterator[str]:
    for place, node, _ in lineage.classes:
        assert isinstance(node, ast.ClassDef)
        yield "\n".join(library.lines_of(place.path)[node.lineno - 1 : node.end_lineno])


def _is_open(library: Library, lineage: Lineage) -> bool:
    """Whether its objects can have attributes that the source does not spell out."""
    pairs = zip(lineage.classes, _sources(library, lineage), strict=True)
    is_dynamic = any(library.once(_is_dynamic, found.node, source) for found, source in pairs)
    is_patched = any(
        f"setattr({getattr(f.node, 'name', '')}," in library.text_of(f.place.path) for f in lineage.classes
    )
    is_dynamic |= any(is_dynamic_class(node, ast.unparse(node)) for node in _behind_stubs(library, lineage))
    # Under `except ImportError`, a class may only stand in for the real one.
    is_conditional = any(node.col_offset and not around for node, around in _in_sources(lineage))
    return is_dynamic or is_patched or is_conditional or not lineage.is_complete or makes_something_else(lineage)


def _is_dynamic(library: Library, node: ast.AST, source: str) -> bool:
    return is_dynamic_class(node, source)


def _in_sources(lineage: Lineage) -> Iterator[tuple[ast.ClassDef, Sequence[ast.AST]]]:
    for place, node, around in lineage.classes:
        if isinstance(node, ast.ClassDef) and place.path.suffix == ".py":
            yield node, around


def _behind_stubs(library: Library, lineage: Lineage) -> Iterator[ast.ClassDef]:
    """The source of each class that ty knows from a stub, which does not show what is set at run time."""
    for place, node, _ in lineage.classes:
        for file in files_of(library, place)[1:]:
            classes = (inner for inner in python.outer_nodes(library.tree_of(file)) if isinstance(inner, ast.ClassDef))
            yield from (inner for inner in classes if inner.name == getattr(node, "name", ""))


def _is_mentioned(library: Library, lineage: Lineage, name: str) -> bool:
    """Whether the name stands in a table of the class, is put on it later, or is only left out of its stub."""
    if any(re.search(rf"[\"']{name}[\"']", source) for source in _sources(library, lineage)):
        return True
    for (path, _), node, _ in lineage.classes:
        source = library.text_of(path.with_suffix(".py")) if path.suffix == ".pyi" else ""
        if re.search(rf"\b{name}\b", source) or f"{getattr(node, 'name', '')}.{name} =" in library.text_of(path):
            return True
    return False
