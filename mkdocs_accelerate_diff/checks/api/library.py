"""What ty says of places in code, and the source that they lead to."""

import ast
import re
import threading
import tokenize
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlparse

from ...caching import Memo
from ...syntax import python
from .packages import Package, find_roots, source_files, stamp_of
from .server import Server, TyError

Position = tuple[int, int]
"""A line and a byte in it, both from 0."""
Signatures = list[list[str]]
"""The parameters of each, as in `size: int = 1`."""
Result = TypeVar("Result")
_MANY_PROGRAMS = 60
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
    """The packages on one search path, and the ty that reads them. It is started when it is first asked."""

    def __init__(self, first: tuple[Path, ...] = (), installed: tuple[Path, ...] = ()) -> None:
        self.first = first
        self.folders = [*first, *installed]
        self.lock = threading.RLock()
        self._packages: dict[str, Package] = {}
        self._unseen: list[Package] = []
        self._server: Server | None = None
        self._facts = Memo()
        self._programs: dict[Path, str] = {}
        self._paths: dict[Hashable, Path] = {}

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
        self._server, self._facts, self._unseen = None, Memo(), list(self._packages.values())

    @contextmanager
    def session(self) -> Iterator[None]:
        """The code that is opened lasts this long. The next session reuses its files, since ty frees none."""
        with self.lock:
            try:
                yield
            except TyError:
                self.stop()
                raise
            finally:
                self._programs, self._paths = {}, {}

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
        """`function(self, *args)`, remembered while the packages are unchanged, unless it is about opened code."""
        subject = args[0].path if isinstance(args[0], Place) else args[0]
        return function(self, *args) if subject in self._programs else self._facts(function, self, *args)

    @property
    def is_busy(self) -> bool:
        """Whether so much code is open that reading a whole package costs less than asking about each name."""
        return len(self._programs) > _MANY_PROGRAMS

    def open(self, text: str) -> Path:
        """Make a module that others can import."""
        if text not in self._paths:
            self._paths[text] = self._put(f"_{len(self._programs)}.py", text)
        return self._paths[text]

    def open_among(self, name: str, texts: Mapping[str, str]) -> Path:
        """Make a folder of modules, where ty looks for what it finds nowhere else, and give the one named."""
        folder = f"_{len(self._programs)}_{hash(frozenset(texts)) & 0xFFFFFFFF:x}"
        return {path: self._put(f"{folder}/{path}", text) for path, text in texts.items()}[name]

    def open_variant(self, path: Path, text: str) -> Path:
        """Beside that module, so that it can import the same."""
        return self._put(path.with_name(f"_{len(self._programs)}.py"), text)

    def _put(self, name: str | Path, text: str) -> Path:
        path = self.server.programs / name
        self._programs[path] = text
        self.server.show(path, text)
        return path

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
            {"textDocument": {"uri": self._facts(Path.as_uri, path)}, "position": {"line": line, "character": column}}
            for path, position in places
            for line, column in [position or (0, 0)]
        ]
        return list(map(read, self.server.ask(f"textDocument/{method}", questions)))

    def _places(self, answer: Any) -> tuple[Place, ...]:
        spans = [(self._facts(_path_of, entry["uri"]), _span(entry["range"])) for entry in answer or []]
        return tuple(Place(path, start if start != end else None) for path, (start, end) in spans)

    def lookup(self, dotted: str) -> tuple[Place, ...]:
        """What a name such as `kit.core.Engine.start` is. Any leading part of it may be the module."""
        return self.once(Library._lookup, dotted)

    def _lookup(self, dotted: str) -> tuple[Place, ...]:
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
        return self._facts(_module_name, self, place.path)

    def text_of(self, path: Path) -> str:
        return self._programs[path] if path in self._programs else self.once(_text, path)

    def lines_of(self, path: Path) -> list[str]:
        return self.once(_lines, path)

    def tree_of(self, path: Path) -> ast.Module:
        return self.once(_tree, path)


def _span(written: Any) -> tuple[Position, Position]:
    start, end = written["start"], written["end"]
    return (start["line"], start["character"]), (end["line"], end["character"])


def _diagnostic(item: Any) -> Diagnostic:
    return Diagnostic(item.get("code", ""), *_span(item["range"]), item["message"].partition("\n\ninfo: ")[0])


def _signatures(answer: Any) -> Signatures:
    found = answer["signatures"] if answer else []
    return [[parameter["label"] for parameter in each.get("parameters", [])] for each in found]


def _path_of(uri: str) -> Path:
    # Late, since it brings an HTTP client and TLS with it.
    from urllib.request import url2pathname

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
