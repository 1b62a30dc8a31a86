"""The names in a script that belong to the packages."""

import ast
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from ...model import ApiName, indent_of
from ..units import Spot
from .cards import card_for
from .library import Place
from .scripts import TyScript
from .suspects import last_spot


class Mention(NamedTuple):
    spot: Spot
    dotted: str
    """Its full name, where an import spells that out."""
    places: tuple[Place, ...]
    """Where it is defined, outside the code itself."""


def mentions_in(script: TyScript) -> list[Mention]:
    if not script.path.name:
        return []
    parsed, target = script.parsed, script.target
    named: list[tuple[ast.alias | ast.expr, Spot, str]] = []
    for entry in (entry for entry in parsed.imports if target.package(entry.module) and entry.name not in ("*", "_")):
        end = entry.alias.col_offset + len(entry.alias.name.encode())
        word = entry.alias.name.rpartition(".")[2]
        named.append((entry.alias, Spot(entry.alias.lineno, end - len(word.encode()), end), entry.dotted))
    imported = {entry.name for entry in parsed.imports}
    outer = imported | (script.known - parsed.bindings.keys())
    names = (name for name in parsed.reads if name.id in outer)
    attributes = (use for use in parsed.every(ast.Attribute) if type(use.ctx) is ast.Load and script.may_be_known(use))
    for use in (*names, *attributes):
        if _may_be_ours(script, use):
            named.append((use, last_spot(use), script.dotted(use) if target.package(script.dotted(use)) else ""))
    stand_ins = _imports_standing_in(script)
    asked = [stand_ins.get(node, node) for node, _, _ in named]
    distinct = list(dict.fromkeys(asked))
    answers = dict(zip(distinct, script.definitions(distinct), strict=True))
    outside = {node: tuple(filterfalse(script.library.is_program, places)) for node, places in answers.items()}
    found = zip(named, map(outside.__getitem__, asked), strict=True)
    return [Mention(spot, dotted, places) for (_, spot, dotted), places in found if places]


def _imports_standing_in(script: TyScript) -> dict[ast.alias | ast.expr, ast.alias | ast.expr]:
    """For a name that only one import binds, that import, of which ty says the same. A call may pick an overload."""
    parsed = script.parsed
    aliases = {
        entry.name: entry.alias
        for entry in parsed.imports
        if entry.meaning == entry.dotted
        and len(parsed.bindings[entry.name]) == 1
        and entry.statement in parsed.tree.body
    }
    called = {call.func for call in parsed.every(ast.Call)}
    uses = (name for name in parsed.reads if name.id in aliases and name not in called)
    return {name: aliases[name.id] for name in uses if name.lineno > aliases[name.id].lineno}


def _may_be_ours(script: TyScript, use: ast.expr) -> bool:
    """Each question takes time, and most names are plainly not the packages'."""
    dotted = script.dotted(use)
    if dotted and not script.program.others:
        return bool(script.target.package(dotted))
    if not isinstance(use, ast.Attribute):
        return True
    return any(use.attr in package.names for package in script.target.packages) and script.reach.includes(use.value)


def packages_in(script: TyScript, mentions: list[Mention]) -> set[str]:
    """Those of which a name was really found. A package may export what another defines."""
    found = (script.target.package_at(places[0]) or script.target.package(dotted) for _, dotted, places in mentions)
    return {package.name for package in found if package}


def names_in(script: TyScript, mentions: list[Mention]) -> Iterator[ApiName]:
    target = script.target
    for spot, dotted, places in mentions:
        ours = tuple(place for place in places if target.package_at(place))
        if ours and (span := script.unit.span_at(spot)):
            card = script.library.once(card_for, ours, dotted, target.with_cards)
            yield ApiName(
                script.unit.line_at(spot.lineno).origin, span.start, span.end, card, len(indent_of(span.code))
            )
