"""What a call calls."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property

from .classes import Lineage, is_plain
from .definitions import Definition, FunctionNode, definition_at, end_of, last_name, start_of
from .library import Place
from .packages import Package
from .scripts import TyScript


@dataclass(eq=False)
class Callee:
    script: TyScript
    call: ast.Call
    package: Package
    places: tuple[Place, ...]
    is_object: bool = False
    """Whether the places are those of the class of an object that is called."""

    @cached_property
    def definitions(self) -> list[Definition]:
        """Without overloads, and without an alias such as `upload = api.upload`, which ty gives beside the method."""
        found = [self.script.library.once(definition_at, place) for place in self.places]
        real = [one for one in found if not isinstance(one.node, ast.Assign)] or found
        return [one for one in real if not is_overload(one.node)] or real[:1]

    @cached_property
    def lineage(self) -> Lineage | None:
        """If it is a class, or an object of one."""
        is_class = isinstance(self.definitions[0].node, ast.ClassDef)
        return self.script.library.once(Lineage, self.definitions[0].place) if is_class else None

    @cached_property
    def function(self) -> FunctionNode | None:
        """The one that takes the arguments."""
        node = self.definitions[0].node
        methods = self.lineage.methods("__call__" if self.is_object else "__init__") if self.lineage else []
        return node if isinstance(node, FunctionNode) else min(methods, key=is_overload, default=None)

    @cached_property
    def signatures(self) -> list[list[str]]:
        """The parameters of each, as ty writes them."""
        inside = start_of(self.call.keywords[0]) if self.call.keywords else end_of(self.call)
        return self.script.library.parameters([Place(self.script.path, inside)])[0]

    @cached_property
    def parameters(self) -> list[str]:
        """Their names, with any stars. Where a decorator hides them from ty, they are read from the source."""
        names = [re.split(r"[:=]", label)[0].strip() for labels in self.signatures for label in labels]
        if self.function and not any(name.isidentifier() for name in names):
            own = self.function.args
            names += [argument.arg for argument in (*own.args, *own.kwonlyargs) if argument.arg not in ("self", "cls")]
        return list(dict.fromkeys(names))

    @property
    def keywords(self) -> list[str]:
        return [name for name in self.parameters if name.isidentifier()]

    @property
    def is_wrapped(self) -> bool:
        """Whether a decorator, a metaclass or a `__new__` may change what it takes."""
        if self.function and not is_plain(self.function):
            return True
        if not (lineage := self.lineage):
            return not self.function
        has_unseen_parameters = not self.function and (lineage.is_rewritten or not lineage.is_complete)
        return has_unseen_parameters or not is_plain(lineage.classes[0].node) or lineage.makes_something_else


def is_overload(node: ast.AST) -> bool:
    return "overload" in map(last_name, getattr(node, "decorator_list", []))


def callee_of(script: TyScript, call: ast.Call) -> Callee | None:
    """None unless it belongs to a package, or to an object of one."""
    called, target = call.func, script.target
    if not isinstance(called, ast.Name | ast.Attribute) or not script.reach.includes(called):
        return None
    [found] = script.definitions([called])
    places = tuple(place for place in found if not script.library.is_program(place) and place.position)
    is_object = not places and isinstance(called, ast.Name)
    if is_object:
        places = tuple(place for place in script.types_of(called) if not place.is_unknown)
    package = next(filter(None, map(target.package_at, places)), None)
    # A package may export or inherit what another defines.
    package = package or target.package(script.dotted(called))
    if not package and places and isinstance(called, ast.Attribute):
        package = next(filter(None, map(target.package_at, script.types_of(called.value))), None)
    return Callee(script, call, package, places, is_object) if package and places else None
