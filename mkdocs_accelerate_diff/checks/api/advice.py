"""How to mend a fault. A wrong suggestion is worse than none."""

import ast
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import OSA, Prefix

from ...syntax import python
from ..slips import suggestion, sure_mend
from ..units import Program
from .cards import homes_of
from .definitions import last_name
from .library import Place
from .modules import PackageModule
from .suspects import Suspect

_MOST_LISTED = 8


def advice_on(suspect: Suspect) -> str:
    if suspect.kind == "uncalled":
        return "Add its brackets."
    if suspect.kind == "missing":
        return "Pass it."
    if suspect.kind == "surplus":
        return "Keep one." if "both by" in suspect.claim else "Remove the rest."
    if variable := variable_meant(suspect):
        return f"Did you mean '{variable}.{suspect.word}'?"
    if home := moved_to(suspect):
        return f"It may have moved to {home}."
    own = suspect.callee.keywords if suspect.callee else []
    if meant := suggestion(suspect.word, own) or suggestion(suspect.word, suspect.choices):
        return f"Did you mean '{meant}'?"
    if suspect.kind != "keyword":
        return "It may have been moved or removed."
    others = [name for name in own if name != suspect.word]
    return f"Use one of: {', '.join(others)}." if 0 < len(others) <= _MOST_LISTED else "Remove it."


def mend_of(suspect: Suspect) -> str | None:
    """The text that surely belongs in the place of its word."""
    if not suspect.word or variable_meant(suspect) or moved_to(suspect):
        return None
    script, word = suspect.script, suspect.word
    meant = sure_mend(word, set(suspect.choices), suspect.package.words) if word not in suspect.package.names else None
    is_given = suspect.callee and any(keyword.arg == meant for keyword in suspect.callee.call.keywords)
    # One edit cannot also change the uses of what an import binds.
    bound = {entry.name for entry in script.parsed.imports if entry.alias.lineno == suspect.spot.lineno}
    is_used = not suspect.subject and word in bound and word in script.program.reads
    return None if is_given or is_used else meant


def variable_meant(suspect: Suspect) -> str | None:
    """The variable for which a package's name was typed, as `accelerate` for `accelerator`."""
    if not (suspect.module and isinstance(suspect.subject, ast.Name) and suspect.word in suspect.package.names):
        return None
    typed, script = suspect.subject.id, suspect.script
    program, top = script.program, script.library.once(PackageModule, suspect.package.name, suspect.package)
    imported = {entry.name: entry.meaning for _, parsed in program.python for entry in parsed.imports}
    variables = sorted((program.bound | program.reads.keys()) - imported.keys())
    if alike := next((name for name in variables if _is_alike(name, typed)), None):
        return alike
    if script.assumed.get(typed) != "export":
        return None
    # With no import of the package in sight, look for an object that has the attribute.
    made = [
        *_objects_made(program),
        *((name.lower(), [name]) for name in top.globals if _is_alike(name.lower(), typed)),
    ]
    for variable, (root, *rest) in made:
        home = imported.get(root, root if root == top.dotted else f"{top.dotted}.{root}")
        if script.target.package(home) and script.target.lookup(".".join([home, *rest, suspect.word])):
            return variable
    return None


def _is_alike(name: str, typed: str) -> bool:
    return 0 < OSA.distance(name, typed) <= 2 and Prefix.similarity(name, typed) >= max(len(typed) - 2, 3)


def _objects_made(program: Program) -> Iterator[tuple[str, list[str]]]:
    """Each variable that holds a new object, with the parts of its class's name."""
    for node in (node for _, parsed in program.python for node in parsed.every(ast.Assign)):
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(called)) if last_name(called)[:1].isupper():
                if parts := python.dotted_parts(called):
                    yield name, parts


def moved_to(suspect: Suspect) -> str | None:
    """The one other module of the package that has what this one lacks."""
    if not suspect.module or suspect.kind != "name":
        return None
    library, word = suspect.script.library, suspect.word
    files = map(Path, suspect.package.files_defining.get(word, ())) if word in suspect.package.outermost_names else ()
    modules = {library.module_of(Place(file, None)): file for file in files}
    modules = {name: file for name, file in modules.items() if {"test", "tests"}.isdisjoint(name.split("."))}
    if len(modules) != 1:
        return None
    [(module, file)] = modules.items()
    home: str = library.once(homes_of, module, word, file)[0]
    return home if "._" not in home and home != suspect.module.dotted else None
