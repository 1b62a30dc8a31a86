"""What ty says of places in code, and the source that they lead to."""

import ast
import hashlib
import re
import threading
import tokenize
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlparse
from urllib.request import url2pathname

from ...caching import Memo
from ...syntax import python
from .packages import Package, find_roots, source_files, stamp_of
from .server import Server

Position = tuple[int, int]
"""A line and a byte in it, both from 0."""
Signatures = list[list[str]]
"""The parameters of each, as in `size: int = 1`."""
Result = TypeVar("Result")
_RAISE = re.compile(r"^raise ", re.MULTILINE)


class Place(NamedTuple):
    path: Path
    position: Position | None
    """None for the module itself."""

    @property
    def is_unknown(self) -> bool:
        """ty gives a type that it cannot tell as a place in its own stubs."""
        return "ty_extensions" in self.path.parts or (self.path.name == "typing.pyi" and "stdlib" in self.path.parts)


class Diagnostic(NamedTuple):
    rule: str
    start: Position
    end: Position
    message: str


class Library:
    """The packages on one search path. It keeps ty running between builds, until one of them changes."""

    def __init__(self, first: tuple[Path, ...], installed: tuple[Path, ...], stamp: int) -> None:
        """`stamp` makes a memo give a new library when the folders' content changes."""
        self.first = first
        self.folders = [*first, *installed]
        self.lock = threading.RLock()
        self._packages: dict[str, Package] = {}
        self._unseen: list[Package] = []
        self._server: Server | None = None
        self._memo = Memo()
        self._prepared: dict[Hashable, Any] = {}

    def package(self, name: str) -> Package | None:
        """The same object for as long as the package's files are unchanged."""
        roots = find_roots(name, self.first)
        if not roots:
            return None
        found, known = Package(name, roots, stamp_of(source_files(roots))), self._packages.get(name)
        if known and known.stamp == found.stamp:
            return known
        elsewhere = [root.parent for root in roots if root.parent not in self.folders]
        self._packages[name] = found
        self._unseen.append(found)
        if known or elsewhere:
            self.folders += elsewhere
            self.stop()
        return found

    def stop(self) -> None:
        if self._server:
            self._server.close()
        self._server, self._memo, self._unseen = None, Memo(), list(self._packages.values())
        self._prepared = {}

    @property
    def server(self) -> Server:
        self._server = self._server or Server(self.folders)
        while self._unseen:
            # ty sees nothing below a `raise`, with which a package may refuse to be imported.
            for path in (root / "__init__.py" if root.is_dir() else root for root in self._unseen.pop().roots):
                if (text := _RAISE.sub("_ =   ", self.text_of(path))) != self.text_of(path):
                    self._server.show(path, text)
        return self._server

    def once(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """`function(self, *args)`, remembered for as long as the packages are unchanged."""
        return self._memo(function, self, *args)

    def prepare(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """Call it ahead of `take`. Each new script makes ty go over its work again, so all should come first."""
        result = self._prepared[function, args] = function(*args)
        return result

    def take(self, function: Callable[..., Result], *args: Hashable) -> Result:
        """`function(*args)`. What was prepared is given once, since syntax trees are too large to keep."""
        prepared: Result | None = self._prepared.pop((function, args), None)
        return function(*args) if prepared is None else prepared

    def open(self, text: str) -> Path:
        return self.server.open(f"{name_for(text)}.py", text)

    def diagnostics(self, paths: Iterable[Path]) -> list[list[Diagnostic]]:
        reports = self.server.ask("textDocument/diagnostic", [{"textDocument": {"uri": p.as_uri()}} for p in paths])
        return [list(map(_diagnostic, report["items"])) for report in reports]

    def definitions(self, names: Iterable[Place]) -> list[tuple[Place, ...]]:
        return self._ask_at("definition", names, self._places)

    def types(self, names: Iterable[Place]) -> list[tuple[Place, ...]]:
        found = self._ask_at("typeDefinition", names, self._places)
        # Here a module is given as its whole text.
        return [tuple(Place(file, at if at != (0, 0) else None) for file, at in places) for places in found]

    def parameters(self, calls: Iterable[Place]) -> list[Signatures]:
        """For a place in each call's brackets."""
        return self._ask_at("signatureHelp", calls, _signatures)

    def _ask_at(self, method: str, places: Iterable[Place], read: Callable[[Any], Result]) -> list[Result]:
        questions = [
            {"textDocument": {"uri": self.once(_uri_of, path)}, "position": {"line": line, "character": column}}
            for path, position in places
            for line, column in [position or (0, 0)]
        ]
        return list(map(read, self.server.ask(f"textDocument/{method}", questions)))

    def _places(self, answer: Any) -> tuple[Place, ...]:
        spans = [(self.once(_path_of, entry["uri"]), _span(entry["range"])) for entry in answer or []]
        return tuple(Place(path, start if start != end else None) for path, (start, end) in spans)

    def lookup(self, dotted: str) -> tuple[Place, ...]:
        """What a name such as `kit.core.Engine.start` is. Any leading part of it may be the module."""
        parts = dotted.split(".")
        lines = []
        for count in reversed(range(1, len(parts))):
            start, rest = f"from {'.'.join(parts[:count])} import {parts[count]}", parts[count + 1 :]
            owners = [parts[count], f"{parts[count]}()"] if rest else []
            lines += [f"def _(): {start}; {'.'.join([owner, *rest])}" for owner in owners] or [f"def _(): {start}"]
        lines.append(f"def _(): import {dotted}")
        found = self.last_names(lines)
        return next((places for places in found if places and not any(map(self.is_program, places))), ())

    def last_names(self, lines: Sequence[str]) -> list[tuple[Place, ...]]:
        """The definitions of the name that each line of code ends with."""
        path = self.open("\n".join(lines))
        return self.definitions(Place(path, (number, len(line.encode()) - 1)) for number, line in enumerate(lines))

    def is_program(self, place: Place) -> bool:
        return not self.module_of(place)

    def module_of(self, place: Place) -> str:
        """Its dotted name. Empty for the code that is being checked."""
        return self.once(_module_name, place.path)

    def text_of(self, path: Path) -> str:
        return self.once(_text, path)

    def lines_of(self, path: Path) -> list[str]:
        return self.once(_lines, path)

    def tree_of(self, path: Path) -> ast.Module:
        return self.once(_tree, path)


def name_for(text: str) -> str:
    return "_" + hashlib.sha256(text.encode()).hexdigest()[:20]


def _span(written: Any) -> tuple[Position, Position]:
    start, end = written["start"], written["end"]
    return (start["line"], start["character"]), (end["line"], end["character"])


def _diagnostic(item: Any) -> Diagnostic:
    return Diagnostic(item.get("code", ""), *_span(item["range"]), item["message"].partition("\n\ninfo: ")[0])


def _signatures(answer: Any) -> Signatures:
    found = answer["signatures"] if answer else []
    return [[parameter["label"] for parameter in each.get("parameters", [])] for each in found]


def _uri_of(library: Library, path: Path) -> str:
    return path.as_uri()


def _path_of(library: Library, uri: str) -> Path:
    return Path(url2pathname(urlparse(uri).path))


def _module_name(library: Library, path: Path) -> str:
    if path.is_relative_to(library.server.programs):
        return ""
    standard = [folder for folder in path.parents if folder.name == "stdlib" and "typeshed" in folder.parts]
    roots = [folder for folder in (*standard, *library.folders) if path.is_relative_to(folder)]
    parts = min((path.relative_to(root).with_suffix("").parts for root in roots), key=len, default=(path.stem,))
    return ".".join(part.removesuffix("-stubs") for part in parts if part != "__init__")


def _text(library: Library, path: Path) -> str:
    try:
        with tokenize.open(path) as file:
            return file.read()
    except (OSError, SyntaxError, ValueError):
        return ""


def _lines(library: Library, path: Path) -> list[str]:
    return library.text_of(path).split("\n")


def _tree(library: Library, path: Path) -> ast.Module:
    """Empty if this Python cannot parse the file."""
    return python.tree_of(library.text_of(path)) or ast.Module([], [])
