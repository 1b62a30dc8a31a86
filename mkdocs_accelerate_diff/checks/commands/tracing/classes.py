"""The bases and the members of a class."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from .statements import Statements
from .values import (
    UNKNOWN,
    Arguments,
    Class,
    Function,
    Imported,
    Instance,
    Model,
    Native,
    Partial,
    TracedScope,
    escape,
)

if TYPE_CHECKING:
    from .tracer import Tracer

ADDERS = ("add_argument", "add_parser", "add_command", "add_typer")
"""The methods that add to a parser. If one is called on something unknown, any parser may be incomplete."""
_DEEPEST = 14


def lineage(tracer: Tracer, of: Class, depth: int = 0) -> list[Any]:
    """The class and all its bases, nearest first. A base whose source is not there stays an `Imported` name."""
    found: list[Any] = [of]
    for base in map(tracer.resolve, of.bases):
        above = lineage(tracer, base, depth + 1) if isinstance(base, Class) and depth < _DEEPEST else [base]
        found = [*(one for one in found if one not in above), *above]
    return found


def members(tracer: Tracer, of: Class) -> dict[str, Any]:
    if of.members is None:
        of.members = {}
        Statements(tracer, TracedScope(of.scope.module, of.members, of.scope, of)).run(of.node.body)
    return of.members


def member_of(tracer: Tracer, bases: list[Any], name: str, receiver: Any) -> Any:
    for base in bases:
        if isinstance(base, Class) and name in members(tracer, base):
            return _bound(tracer, members(tracer, base)[name], receiver)
        make = tracer.library(tracer, base.dotted) if isinstance(base, Imported) else None
        if make and isinstance(receiver, Instance):
            if name == "__init__":
                return Native(partial(_adopt, receiver, make))
            return receiver.model.member(name) if receiver.model else UNKNOWN
    tracer.is_unsure |= name in ADDERS
    return Native(lambda given: escape(*given.every)) if name == "__init__" else UNKNOWN


def _bound(tracer: Tracer, member: Any, receiver: Any) -> Any:
    if not isinstance(member, Function) or member.kind == "staticmethod":
        return member
    if member.kind == "classmethod":
        return Partial(member, Arguments([receiver.of if isinstance(receiver, Instance) else receiver]))
    if member.kind == "property":
        return tracer.call(member, Arguments([receiver]), member.scope)
    return Partial(member, Arguments([receiver])) if isinstance(receiver, Instance) else member


def _adopt(instance: Instance, make: Native, given: Arguments) -> None:
    if isinstance(made := make.apply(given), Model):
        instance.model = made
        made.extend(instance.of)
