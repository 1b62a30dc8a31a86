"""Finding an `api` package's files. Nothing is imported."""

import importlib.metadata
import importlib.util
import os
import re
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import PathFinder
from pathlib import Path

SUFFIXES = (".py", ".pyi")
# Each starts with plain text, which makes it fast.
_DEFINITIONS = (r"class (\w+)", r"def (\w+)", r" as (\w+)", r"\n *+(\w++) ?[:=]", r"\.(\w++) ?[:=]")
_OUTERMOST = r"\n(?:(?:class|def|async def) |(?=\w++(?: =|: )))(\w++)"
_STRINGS = (r'"(?:[\w.]*[:.])?(\w++)"', r"'(?:[\w.]*[:.])?(\w++)'")
_HEADERS = [re.compile(rb"(%b) (\w+)(?:\[[^\n(]*\])?\(([^)]*)" % keyword) for keyword in (b"def", b"class")]


@dataclass(eq=False)
class Package:
    """One top-level package, as its files stood when it was found."""

    name: str
    roots: tuple[Path, ...]
    """Its one file or folder, or the folders of a namespace package."""
    stamp: int

    def _texts(self) -> Iterator[bytes]:
        for file in source_files(self.roots):
            try:
                with open(file, "rb", buffering=0) as stream:
                    yield stream.readall()
            except OSError:
                yield b""

    @cached_property
    def _lines(self) -> bytes:
        """Each line of the source once, in no order. Most lines of a large package are repeats."""
        lines: set[bytes] = set()
        for text in self._texts():
            lines.update(text.split(b"\n"))
        return b"\n".join([b"", *lines])

    def search(self, pattern: str) -> set[str]:
        """What `pattern` finds within a line of the source. One that starts with plain text is fast."""
        return {found.decode(errors="replace") for found in set(re.findall(pattern.encode(), self._lines))}

    @cached_property
    def headers(self) -> dict[tuple[str, str], set[str]]:
        """What the brackets of each `def` and `class` hold, by keyword and name, up to the first closing one."""
        found = defaultdict(set)
        for pattern in _HEADERS:
            for keyword, name, inside in set[tuple[bytes, ...]]().union(*map(pattern.findall, self._texts())):
                found[keyword.decode(), name.decode()].add(inside.decode(errors="replace"))
        return dict(found)

    @cached_property
    def outermost_names(self) -> set[str]:
        """What its files define outside any block."""
        return self.search(_OUTERMOST)

    @cached_property
    def strings(self) -> set[str]:
        """The names with which its strings end, as in a table of names."""
        return {word for pattern in _STRINGS for word in self.search(pattern)}

    @cached_property
    def names(self) -> set[str]:
        """Whatever anything in the package, anywhere, may be named."""
        lists = self.search(r"def \w++\(([^\n]++)") | self.search(r"\n *+([\w.]++(?:, [\w.]++)++) =")
        listed = re.findall(r"\w+", " ".join(lists))
        return self.strings.union(listed, *map(self.search, _DEFINITIONS))

    @cached_property
    def words(self) -> set[str]:
        """Those that its names are made of."""
        return set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(self.names)).lower()))

    @cached_property
    def assigned(self) -> dict[str, set[str]]:
        """For each attribute that its code assigns, the names that it is assigned on."""
        owners = defaultdict(set)
        for *_, owner, name in (target.split(".") for target in self.search(r"\n *+(\w++\.[\w.]++) = ")):
            owners[name].add(owner)
        return dict(owners)

    @cached_property
    def affixes(self) -> set[str]:
        """The capitalised words with which it asks whether a name starts or ends."""
        return self.search(r"if name\.(?:starts|ends)with\([\"']([A-Z]\w{3,})")

    def has_subclass(self, name: str) -> bool:
        return name in self._bases

    @cached_property
    def _bases(self) -> set[str]:
        lists = (bases for (keyword, _), found in self.headers.items() if keyword == "class" for bases in found)
        return set(re.findall(r"\w+", " ".join(lists)))

    @cached_property
    def files_defining(self) -> dict[str, list[str]]:
        """For each name, the files that define it outside any block."""
        files = defaultdict(list)
        for file, text in zip(source_files(self.roots), self._texts(), strict=True):
            for name in set(re.findall(_OUTERMOST.encode(), b"\n" + text)):
                files[name.decode()].append(file)
        return dict(files)

    def released_version(self) -> str:
        for distribution in importlib.metadata.distributions(name=self.name, path=[str(self.roots[0].parent)]):
            return distribution.version
        installed = find_roots(self.name, ())
        names = importlib.metadata.packages_distributions().get(self.name) if installed == self.roots else ()
        with suppress(importlib.metadata.PackageNotFoundError):
            return importlib.metadata.version(names[0] if names else self.name) if installed == self.roots else ""
        return ""


def installed_folders() -> list[Path]:
    """Where Python looks for packages, other than its own."""
    standard = {Path(sysconfig.get_path("stdlib")).resolve(), Path(sysconfig.get_path("platstdlib")).resolve()}
    folders = (Path(entry).resolve() for entry in sys.path if os.path.isdir(entry or "."))
    return [folder for folder in folders if folder not in standard and folder.name != "lib-dynload"]


def find_roots(name: str, first: Sequence[Path]) -> tuple[Path, ...]:
    """Nothing if the package is not there as Python source."""
    PathFinder.invalidate_caches()
    spec = PathFinder.find_spec(name, [*map(str, first), *sys.path])
    # An editable install may have a finder of its own, and a bare folder of that name may stand in front of it.
    with suppress(ImportError, ValueError):
        spec = spec if spec and (spec.origin or first) else importlib.util.find_spec(name) or spec
    folders = spec and spec.submodule_search_locations
    places = list(getattr(folders, "_path", folders) or []) or ([spec.origin] if spec and spec.origin else [])
    roots = tuple(Path(place).parent.resolve() / Path(place).name for place in places)
    return roots if any(source_files(roots)) else ()


def source_files(roots: Iterable[Path]) -> Iterator[str]:
    for root in roots:
        if root.suffix in SUFFIXES and root.is_file():
            yield str(root)
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(name for name in subfolders if name.isidentifier() and name != "__pycache__")
            yield from (os.path.join(folder, name) for name in sorted(names) if name.endswith(SUFFIXES))


def importable_in(folder: Path) -> list[Path]:
    entries = sorted(folder.iterdir()) if folder.is_dir() and os.access(folder, os.R_OK) else []
    return [entry for entry in entries if entry.suffix in SUFFIXES or os.path.isfile(entry / "__init__.py")]


def stamp_of(paths: Iterable[str | Path]) -> int:
    """A number that changes when one of the files does."""
    stamps = []
    for path in paths:
        with suppress(OSError):
            status = os.stat(path)
            stamps.append((path, status.st_mtime_ns, status.st_size))
    return hash(tuple(stamps))


def stamp_of_installs(folder: Path) -> int:
    """A number that changes when a package in the folder comes, goes or is installed again.

    The folder's own time would not do: it may be the project's, in which any file may be saved.
    """
    return hash((folder, *importable_in(folder), stamp_of(sorted(folder.glob("*.*-info")))))
