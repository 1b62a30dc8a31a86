"""What code is compared with."""

import ast
import keyword
import re
from typing import NamedTuple

from ...model import Card
from .cards import card_for
from .definitions import definition_at
from .library import Library, Place
from .modules import PackageModule
from .packages import Package

_ADDED_IN = re.compile(r"added in Python (3\.\d+)")


class Target(NamedTuple):
    library: Library | None
    """None once ty has failed."""
    packages: tuple[Package, ...] = ()
    with_cards: bool = False
    """Whether a name's signature and summary are wanted."""

    @property
    def names(self) -> list[str]:
        return [package.name for package in self.packages]

    def package(self, dotted: str) -> Package | None:
        """The one that a full name starts with."""
        top = dotted.partition(".")[0]
        return next((package for package in self.packages if package.name == top), None)

    def package_at(self, place: Place) -> Package | None:
        return self.package(self.library.module_of(place)) if self.library else None

    def exporter_of(self, name: str) -> Package | None:
        """The first package that seems to have the name at its top."""
        tops = (
            (package, self.library.once(PackageModule, package.name, package))
            for package in self.packages
            if self.library
        )
        return next((package for package, top in tops if top.may_export(name)), None)

    def lookup(self, dotted: str) -> tuple[Place, ...]:
        """What a full name such as `kit.Engine.start` or `os.getcwd` is."""
        is_name = all(part.isidentifier() and not keyword.iskeyword(part) for part in dotted.split("."))
        return self.library.lookup(dotted) if self.library and is_name else ()

    def card_of(self, dotted: str) -> Card | None:
        places = self.lookup(dotted)
        return card_for(self.library, places, dotted, False) if self.library and places else None

    def version_of(self, name: str) -> str:
        """With its name, as in `kit 1.2`."""
        assert self.library
        return self.library.once(_version, self.package(name))

    def version_needed(self, source: str) -> str:
        """The Python whose syntax the source uses, if that is all that is wrong with it. ty parses every version."""
        said = self.library.diagnostics([self.library.open(source)])[0] if self.library else []
        faults = [entry.message for entry in said if entry.rule == "invalid-syntax" and "outside" not in entry.message]
        needs = [need[1] for need in map(_ADDED_IN.search, faults) if need]
        return max(needs) if needs and len(needs) == len(faults) else ""


def _version(library: Library, package: Package) -> str:
    for place in library.lookup(f"{package.name}.__version__"):
        match library.once(definition_at, place).node:
            case ast.Assign(value=ast.Constant(str(version))) | ast.AnnAssign(value=ast.Constant(str(version))):
                return f"{package.name} {version}"
    return f"{package.name} {package.released_version()}".strip()
