"""`api` and `deprecated`: one script against the packages."""

import ast
import keyword
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...model import ApiName, Card, Line, indent_of
from ..blame import Finding
from .attributes import attribute_faults
from .calls import call_faults
from .cards import card_for
from .definitions import definition_at
from .library import Library
from .modules import import_faults
from .packages import Package
from .reading import Fault, Mention, Reading
from .scripts import Script
from .swaps import swap_faults


class Target(NamedTuple):
    """What code is compared with."""

    library: Library
    packages: tuple[Package, ...]
    with_cards: bool = False
    """Whether a name's signature and summary are wanted."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(package.name for package in self.packages)

    def read(self, script: Script, path: Path | None = None) -> Reading | None:
        """None if the script has nothing to do with the packages."""
        if not any(word[0] != "." for word in script.traced):
            return None
        packages = {package.name: package for package in self.packages}
        return Reading(self.library, packages, script, path or self.library.open(script.text))


def faults_in(reading: Reading | None, lines: Sequence[Line]) -> list[Finding]:
    faults = [*import_faults(reading), *attribute_faults(reading), *call_faults(reading)] if reading else []
    faults += swap_faults(reading, {fault.lineno for fault in faults}) if reading else ()
    return _findings(reading, faults, lines)


def deprecations_in(reading: Reading | None, lines: Sequence[Line]) -> list[Finding]:
    """Once for each name, where the code first has it."""
    said = {diagnostic.end: diagnostic.message for diagnostic in reading.said("deprecated")} if reading else {}
    faults: dict[str, Fault] = {}
    for (word, (line, column), _), _ in (
        sorted(reading.resolved(), key=lambda pair: pair[0].position) if reading and said else ()
    ):
        if message := said.get((line, column + len(word.encode()))):
            reason = " ".join(message.partition(" is deprecated")[2].lstrip(":").split())
            faults.setdefault(word, Fault(line, f"'{word}' is deprecated. {reason}".strip()))
    return _findings(reading, list(faults.values()), lines)


def _findings(reading: Reading | None, faults: list[Fault], lines: Sequence[Line]) -> list[Finding]:
    if not reading or not faults:
        return []
    parsed = reading.script.parsed
    kept = [fault for fault in sorted(set(faults)) if fault.lineno not in reading.guarded]
    return [Finding(lines[parsed.source_of(lineno)], message) for lineno, message in kept]


def packages_in(reading: Reading | None) -> set[Package]:
    """Those of which a name was really found."""
    if not reading:
        return set()
    found = {reading.package_of(places[0]) for _, places in reading.resolved()}
    # A package may export what another defines.
    spelt = (reading.mentions[node].dotted for node, places in reading.definitions.items() if places)
    found.update(reading.packages.get(dotted.partition(".")[0]) for dotted in spelt)
    return {package for package in found if package}


def names_in(reading: Reading | None, lines: Sequence[Line], with_text: bool) -> Iterator[ApiName]:
    for mention, places in reading.resolved() if reading else ():
        assert reading
        row = reading.script.parsed.rows[mention.position[0] - 1]
        line = lines[row.source]
        if (start := _column(mention, row.text, line.text)) is not None:
            card = reading.library.once(card_for, tuple(places), mention.dotted, with_text)
            yield ApiName(line.origin, start, start + len(mention.word), card, len(indent_of(line.text)))


def _column(mention: Mention, parsed: str, written: str) -> int | None:
    """Completing a fragment may have moved the name, but not past another like it."""
    start = len(parsed.encode()[: mention.position[1]].decode(errors="ignore"))
    if parsed == written:
        return start if written.startswith(mention.word, start) else None
    word = re.compile(rf"\b{mention.word}\b")
    starts = [[found.start() for found in word.finditer(text)] for text in (parsed, written)]
    return dict(zip(*starts, strict=False)).get(start)


def version_of(library: Library, package: Package) -> str:
    """With its name, as in `kit 1.2`."""
    for place in library.lookup(f"{package.name}.__version__"):
        match library.once(definition_at, place).node:
            case ast.Assign(value=ast.Constant(str(version))) | ast.AnnAssign(value=ast.Constant(str(version))):
                return f"{package.name} {version}"
    return f"{package.name} {package.released_version()}".strip()


def card_named(target: Target, dotted: str) -> Card | None:
    is_name = all(part.isidentifier() and not keyword.iskeyword(part) for part in dotted.split("."))
    places = target.library.lookup(dotted) if is_name else ()
    return card_for(target.library, places, dotted, False) if places else None
