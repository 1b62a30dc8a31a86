"""What may be wrong where ty is silent: behind `__getattr__` and `**kwargs`, on an enum, and on an unknown type."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from ..slips import is_spelt_right, neighbours
from .callees import callee_of
from .library import Library
from .modules import PackageModule
from .packages import Package
from .reach import builtin_members
from .scripts import TyScript, root_of
from .suspects import Suspect, first_spot, last_spot, missing_attribute, missing_import, unknown_keyword

# Behind `**kwargs`, a shorter word is too often the caller's own.
_SHORTEST_PASSED_ON = 5


def lazy_imports(script: TyScript) -> Iterator[Suspect]:
    """ty lets anything be imported from a module that has a `__getattr__`."""
    for entry in script.parsed.imports:
        package = script.target.package(entry.module) if isinstance(entry.statement, ast.ImportFrom) else None
        module = script.library.once(PackageModule, entry.module, package) if package else None
        is_hidden = module and module.has_getattr and entry.alias.name not in module.globals
        if is_hidden and all(map(script.library.is_program, script.definitions([entry.alias])[0])):
            yield from filter(None, [missing_import(script, entry)])


def hidden_attributes(script: TyScript) -> Iterator[Suspect]:
    """Nor does it doubt one of an enum that is also a `str`, or of anything with a `__getattr__`."""
    uses = [
        use for use in script.parsed.every(ast.Attribute) if type(use.ctx) is ast.Load and _may_be_hidden(script, use)
    ]
    for use, places in zip(uses, script.definitions(uses), strict=True):
        is_named = isinstance(use.value, ast.Name | ast.Attribute)
        # The type of a call's result is slow to get, and only a near miss could be reported there.
        if places or not (is_named or (not is_spelt_right(use.attr) and _is_near_miss(script, use.attr))):
            continue
        types = script.types_of(use.value)
        if any(place.is_unknown for place in types):
            yield from _swapped(script, use, use.attr, use)
        elif suspect := missing_attribute(script, use, types):
            is_open = any(owner.is_open for owner in suspect.owners)
            if suspect.is_slip if is_open else script.dotted(use) or _is_stranger(script.target.packages, use.attr):
                yield suspect


def _may_be_hidden(script: TyScript, use: ast.Attribute) -> bool:
    """Asking about every attribute would double the time, and most are plainly the packages' own."""
    if not script.may_be_known(use):
        return False
    if owner := script.dotted(use.value):
        if not (package := script.target.package(owner)):
            return False
        module = script.library.once(PackageModule, owner, package)
        return not module.files or (module.has_getattr and use.attr not in module.globals)
    if not script.library.is_busy:
        return True
    # A near miss is reported even where ty cannot tell the type.
    if _is_near_miss(script, use.attr):
        return True
    return _is_stranger(script.target.packages, use.attr) and script.reach.includes(use.value)


def _is_stranger(packages: tuple[Package, ...], word: str) -> bool:
    return not any(word in package.names for package in packages) and word not in builtin_members()


def _is_near_miss(script: TyScript, word: str) -> bool:
    return script.library.once(_has_near_miss, word, script.target.packages)


def _has_near_miss(library: Library, word: str, packages: tuple[Package, ...]) -> bool:
    return _is_stranger(packages, word) and any(library.once(_neighbours, word, one) for one in packages)


def _neighbours(library: Library, word: str, package: Package) -> list[str]:
    return neighbours(word, package.names)


def passed_on_keywords(script: TyScript) -> Iterator[Suspect]:
    """It accepts any keyword where there is `**kwargs`, or a decorator that it cannot see through."""
    for call in script.parsed.every(ast.Call):
        keywords = [keyword for keyword in call.keywords if keyword.arg]
        if not keywords or not script.may_be_known(call):
            continue
        odd = [one for one in keywords if not script.library.is_busy or _is_near_miss(script, str(one.arg))]
        callee = callee_of(script, call) if odd else None
        for keyword in odd:
            word = str(keyword.arg)
            if callee and word not in callee.keywords:
                suspect = unknown_keyword(callee, keyword)
                paths = {place.path for place in callee.places if len(word) >= _SHORTEST_PASSED_ON}
                suspect.guesses = [name for path in paths for name in script.library.once(_option_names, path)]
                suspect.is_passed_on = True
                yield suspect
            elif not callee and isinstance(call.func, ast.Attribute) and script.definitions([call.func]) == [()]:
                yield from _swapped(script, keyword, word, call.func)


def _option_names(library: Library, path: Path) -> set[str]:
    """What a module may take out of `**kwargs`: its keywords, parameters and one-word strings."""
    found = re.findall(r"""["'](\w++)["']|\b(\w++)(?:=|: \w)""", library.text_of(path))
    return {quoted or named for quoted, named in found}


def _swapped(script: TyScript, node: ast.Attribute | ast.keyword, word: str, subject: ast.expr) -> Iterator[Suspect]:
    """ty gives no type to the result of a function with no annotation. There, only two swapped letters tell."""
    if is_spelt_right(word) or word in script.program.bound or re.search(rf"[\"']{word}[\"']", script.text):
        return
    if not _comes_from_a_package(script, root_of(subject)) or not _is_stranger(script.target.packages, word):
        return
    for package in script.target.packages:
        swaps = [
            o for o in script.library.once(_neighbours, word, package) if sorted(o) == sorted(word) and o[0] == word[0]
        ]
        if swaps:
            spot = last_spot(node) if isinstance(node, ast.Attribute) else first_spot(node, word)
            claim = f"Nothing in {package.name} is named '{word}'"
            yield Suspect(script, "name", package, spot, claim, word, subject, guesses=swaps, is_passed_on=True)
            return


def _comes_from_a_package(script: TyScript, name: str) -> bool:
    """Whether the name is a package's, or was assigned what such a name gives."""
    values = {
        root_of(node.targets[0]): node.value for _, parsed in script.program.python for node in parsed.every(ast.Assign)
    }
    while name in values:
        name = root_of(values.pop(name))
    imported = (e.module for _, parsed in script.program.python for e in parsed.imports if e.name in (name, "*"))
    return name in script.assumed or any(map(script.target.package, [script.spelt.get(name, ""), *imported]))
