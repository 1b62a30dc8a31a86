"""Two letters swapped in a package's name, on an object whose type ty cannot tell."""

import ast
import builtins
import re
from collections.abc import Iterator

from .definitions import end_of
from .library import Library
from .packages import Package
from .reading import Fault, Reading

# In a shorter word, a swap too often gives another word.
_SHORTEST = 4
_BUILTIN_MEMBERS = frozenset(name for value in vars(builtins).values() for name in dir(value))


def swap_faults(reading: Reading, judged: set[int]) -> Iterator[Fault]:
    """`judged` are the lines that already have a fault."""
    script = reading.script
    for node in script.nodes:
        if isinstance(node, ast.Attribute) and reading.definitions.get(node) == () and node.attr not in script.assigned:
            words = [(node.attr, end_of(node)[0])]
        elif isinstance(node, ast.Call) and _may_be_ours(reading, node):
            words = [(keyword.arg, keyword.lineno) for keyword in node.keywords if keyword.arg]
        else:
            continue
        for word, lineno in words:
            if lineno not in judged and (message := _swapped(reading, word)):
                yield Fault(lineno, message)


def _may_be_ours(reading: Reading, call: ast.Call) -> bool:
    places = reading.definitions.get(call.func)
    return places is not None and (not places or any(map(reading.package_of, places)))


def _swapped(reading: Reading, word: str) -> str | None:
    """The name must be unknown to every package and to the code, which may be naming a column or a key of its own."""
    packages = reading.packages.values()
    if len(word) < _SHORTEST or word in _BUILTIN_MEMBERS or word in reading.script.bindings:
        return None
    known = [reading.library.once(_declared, package) for package in packages]
    if any(word in names for names in known) or re.search(rf"[\"']{word}[\"']", reading.script.text):
        return None
    for package, names in zip(packages, known, strict=True):
        meant = next((other for other in _swaps(word) if other in names), None)
        if meant and not any(other.defines(word) for other in packages):
            return f"Nothing in {package.name} is named '{word}'. Did you mean '{meant}'?"
    return None


def _swaps(word: str) -> Iterator[str]:
    pairs = (at for at in range(1, len(word) - 1) if word[at : at + 2].isalpha())
    return (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in pairs)


def _declared(library: Library, package: Package) -> set[str]:
    """Its functions, its objects' attributes, and its parameters that have defaults."""
    return {*package.search(r"def (\w+)"), *package.search(r"self\.(\w++) = "), *package.search(r", (\w++)=")}
