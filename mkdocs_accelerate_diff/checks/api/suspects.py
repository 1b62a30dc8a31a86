"""What may be wrong in a script: ty's diagnostics about the packages."""

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...syntax import python
from ..slips import slip_for
from ..units import Spot
from .callees import Callee, callee_of
from .classes import Lineage
from .definitions import end_of, last_name, start_of
from .library import Diagnostic, Place, Position
from .modules import PackageModule
from .packages import Package
from .scripts import TyScript

_REFUSALS = ("unknown-argument", "positional-only-parameter-as-kwarg")
_UNCALLED = re.compile(r"Object of type `(?:bound method |def |\(.*\) -> )")


@dataclass(eq=False)
class Suspect:
    script: TyScript
    kind: Literal["submodule", "name", "keyword", "missing", "surplus", "uncalled"]
    package: Package
    spot: Spot
    claim: str
    """What is wrong, if it is. A baseline goes by these words."""
    word: str = ""
    """The name that is not there."""
    subject: ast.expr | None = None
    """What the name is looked up on, or what is called."""
    module: PackageModule | None = None
    owners: Sequence[Lineage] = ()
    callee: Callee | None = None
    guesses: Collection[str] = ()
    """What may be meant, where ty cannot tell what there is."""
    is_passed_on: bool = False
    """Whether what takes the name is out of sight."""

    @cached_property
    def choices(self) -> Collection[str]:
        """The names that are there."""
        if self.module:
            return self.module.submodules if self.kind == "submodule" else self.module.names_like(self.word)
        own = self.callee.keywords if self.callee and self.kind == "keyword" else []
        return [*own, *(name for owner in self.owners for name in owner.members), *self.guesses]

    @property
    def is_slip(self) -> bool:
        """Whether it is a near miss of a name that is there, and nothing in the package is so named."""
        return bool(self.word and slip_for(self.word, self.choices)) and self.word not in self.package.names


def from_diagnostics(script: TyScript) -> Iterator[Suspect]:
    by_call: dict[ast.Call, list[Diagnostic]] = {}
    for said in script.diagnostics:
        if said.rule == "import-not-found":
            yield from _missing_modules(script, said)
        elif said.rule == "missing-module-member":
            entries = (entry for entry in script.parsed.imports if start_of(entry.alias) == said.start)
            yield from filter(None, (missing_import(script, entry) for entry in entries))
        elif said.rule == "missing-attribute" and not _is_about_builtins(said):
            uses = (use for use in script.parsed.every(ast.Attribute) if _span(use) == (said.start, said.end))
            yield from filter(None, (missing_attribute(script, use) for use in uses if isinstance(use.ctx, ast.Load)))
        elif said.rule == "invalid-context-manager" and _UNCALLED.match(said.message):
            yield from _uncalled(script, said)
        elif "argument" in said.rule or "parameter" in said.rule or said.rule == "no-matching-overload":
            for call in _calls_at(script, said)[-1:]:
                by_call.setdefault(call, []).append(said)
    for call, diagnostics in by_call.items():
        if callee := callee_of(script, call):
            yield from _wrong_arguments(callee, diagnostics)


def _span(node: ast.expr) -> tuple[Position, Position]:
    return start_of(node), (end_of(node)[0], end_of(node)[1] + 1)


def last_spot(node: ast.expr) -> Spot:
    """Of the name that it ends with."""
    line, last = end_of(node)
    return Spot(line, last + 1 - len(last_name(node).encode()), last + 1)


def first_spot(node: ast.alias | ast.keyword, word: str) -> Spot:
    return Spot(node.lineno, node.col_offset, node.col_offset + len(word.encode()))


def _is_about_builtins(said: Diagnostic) -> bool:
    """Such as `list` or `None`. Finding out more would take another question."""
    named = re.match(r"Object of type `(\w+)[`\[]", said.message)
    return named is not None and (named[1] in vars(builtins) or named[1] in ("Literal", "EllipsisType"))


def _missing_modules(script: TyScript, said: Diagnostic) -> Iterator[Suspect]:
    line, column = said.start
    above = [entry for entry in script.parsed.imports if _start_of_module(entry) <= said.start]
    entry = max(above, key=_start_of_module, default=None)
    if not entry or not (package := script.target.package(entry.module)):
        return
    parts = entry.module.split(".")
    for count, name in enumerate(parts[1:], 1):
        parent = script.library.once(PackageModule, ".".join(parts[:count]), package)
        if name not in parent.submodules:
            start = column + len(parent.dotted.encode()) + 1
            spot = Spot(line, start, start + len(name.encode()))
            yield Suspect(script, "submodule", package, spot, f"{parent.dotted} has no '{name}'", name, module=parent)
            return


def _start_of_module(entry: python.Import) -> Position:
    return start_of(entry.alias if isinstance(entry.statement, ast.Import) else entry.statement)


def missing_import(script: TyScript, entry: python.Import) -> Suspect | None:
    package, name = script.target.package(entry.module), entry.alias.name
    if not package or name in ("*", "_"):
        return None
    module = script.library.once(PackageModule, entry.module, package)
    claim = f"{entry.module} has no '{name}'"
    return Suspect(script, "name", package, first_spot(entry.alias, name), claim, name, module=module)


def missing_attribute(script: TyScript, use: ast.Attribute, types: Sequence[Place] | None = None) -> Suspect | None:
    library, target, name = script.library, script.target, use.attr
    types = script.types_of(use.value) if types is None else types
    if not types or any(place.is_unknown for place in types):
        return None
    if not types[0].position:
        package, dotted = target.package_at(types[0]), library.module_of(types[0])
        if not package or len(types) > 1:
            return None
        module = library.once(PackageModule, dotted, package)
        return Suspect(script, "name", package, last_spot(use), f"{dotted} has no '{name}'", name, use.value, module)
    owners = [library.once(Lineage, place) for place in types]
    packages = [next(filter(None, (target.package_at(c.place) for c in owner.classes)), None) for owner in owners]
    is_foreign = any(not target.package_at(place) and not library.is_program(place) for place in types)
    if is_foreign or not (package := packages[0]) or not all(packages):
        return None
    claim = f"{owners[0].name} has no '{name}'"
    return Suspect(script, "name", package, last_spot(use), claim, name, use.value, owners=owners)


def _uncalled(script: TyScript, said: Diagnostic) -> Iterator[Suspect]:
    for manager in (item.context_expr for item in script.parsed.every(ast.withitem)):
        if start_of(manager) == said.start and isinstance(manager, ast.Name | ast.Attribute):
            callee = callee_of(script, ast.copy_location(ast.Call(manager, [], []), manager))
            if callee and not callee.lineage:
                claim = f"{last_name(manager)} is used after `with` without being called"
                yield Suspect(script, "uncalled", callee.package, last_spot(manager), claim, "", manager, callee=callee)


def _calls_at(script: TyScript, said: Diagnostic) -> list[ast.Call]:
    """ty points at a whole call for what it lacks, and else at an argument."""
    calls = script.parsed.every(ast.Call)
    if said.rule in ("missing-argument", "no-matching-overload"):
        return [call for call in calls if _span(call) == (said.start, said.end)]
    return [call for call in calls if said.start in (*map(start_of, call.args), *map(start_of, call.keywords))]


def unknown_keyword(callee: Callee, keyword: ast.keyword) -> Suspect:
    word, call = str(keyword.arg), callee.call
    claim, spot = f"{last_name(call)}() has no keyword '{word}'", first_spot(keyword, word)
    return Suspect(callee.script, "keyword", callee.package, spot, claim, word, call.func, callee=callee)


def _wrong_arguments(callee: Callee, diagnostics: Sequence[Diagnostic]) -> Iterator[Suspect]:
    call, name = callee.call, last_name(callee.call)
    refused = {said.start for said in diagnostics if said.rule in _REFUSALS}
    fits_no_overload = any(said.rule == "no-matching-overload" for said in diagnostics)
    if fits_no_overload and not any(parameter.startswith("**") for parameter in callee.parameters):
        refused.update(start_of(word) for word in call.keywords if word.arg and word.arg not in callee.keywords)
    yield from (unknown_keyword(callee, keyword) for keyword in call.keywords if start_of(keyword) in refused)

    def suspect(kind: Literal["missing", "surplus"], spot: Spot, claim: str) -> Suspect:
        return Suspect(callee.script, kind, callee.package, spot, f"{name}() {claim}", "", call.func, callee=callee)

    missing = _required_by_all(callee) if fits_no_overload else []
    for rule, (line, start), (last, end), message in diagnostics:
        spot = Spot(line, start, end if last == line else start + 1)
        quoted = re.findall(r"`(\w+)`", message.partition(" of ")[0])
        if rule == "missing-argument":
            missing += quoted
        elif rule == "parameter-already-assigned" and quoted:
            yield suspect("surplus", spot, f"gets '{quoted[0]}' both by position and by keyword")
        elif counts := re.search(r"expected (\d+), got (\d+)", message):
            most = len(call.args) - int(counts[2]) + int(counts[1])
            yield suspect("surplus", spot, f"takes {most} positional arguments, not {len(call.args)}")
    # A misspelt keyword is one fault, though it also leaves its argument missing.
    if missing and not refused:
        yield suspect("missing", last_spot(call.func), f"needs {', '.join(map(repr, dict.fromkeys(missing)))}")


def _required_by_all(callee: Callee) -> list[str]:
    """The first parameter of every overload, if the call does not give it."""
    firsts = {labels[0].partition(":")[0] if labels and "=" not in labels[0] else "" for labels in callee.signatures}
    given = {keyword.arg for keyword in callee.call.keywords}
    is_left_out = len(firsts) == 1 and not callee.call.args and None not in given
    return [word for word in firsts if word.isidentifier() and word not in given] if is_left_out else []
