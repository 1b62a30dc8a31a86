"""Which file a command means by a script's name, given where the page has led its reader."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...markup.pages import files_under
from ...model import Problem, short_path
from .arguments import advice_and_mend, near_miss
from .distributions import normal_name
from .shell import ShellCommand, Word

_READERS_OWN = re.compile(
    r"(?i)(?:^|[/_-])(?:my|your|some|foo|xxx)(?:[/_.-]|script|app|file|project)|path[/_]to|script_?name"
)
_COMMON_NAME = re.compile(
    r"(?:main|app|train|script|run|test|example|demo|server|cli|hello|manage|setup|file|program)\.\w+"
)
_COMMON_FOLDERS = ("src", "app", "test", "tests", "bin", "venv")
_MAKE_FILES = ("wget", "curl", "touch", "cp", "mv", "tee", "vim", "vi", "nano", "code", "cat")


@dataclass
class ProjectFiles:
    """Finds scripts among the project's files."""

    top: Path
    names: Collection[str]
    """What a clone of it may be called."""
    looked_at: set[Path] = field(default_factory=set)

    @cached_property
    def scripts(self) -> Mapping[str, list[Path]]:
        found = defaultdict(list)
        for path in files_under(self.top, (".py", ".sh")):
            found[path.name].append(path)
        return found

    def only(self, name: str) -> Path | None:
        """The project's script of that name, if there is exactly one outside tests and builds."""
        found = [
            path
            for path in self.scripts.get(name, ())
            if {"tests", "test", "build", "site"}.isdisjoint(path.relative_to(self.top).parts)
        ]
        return found[0] if len(found) == 1 else None

    def is_named(self, name: str) -> bool:
        return normal_name(name) in map(normal_name, self.names)

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self.top)


class Found(NamedTuple):
    path: Path
    is_guess: bool = False
    """Whether readers may well have a script of their own by that name."""


@dataclass
class Whereabouts:
    """Tracks the folder that a reader is in, and the files that they have made, while they follow one page."""

    tree: ProjectFiles
    page: Path
    named: Collection[str] = ()
    """The addresses of scripts that the page links to, and the names of those that it has readers write."""
    written: Collection[Path] = ()
    """An example's own files."""
    folder: Path | None = None
    """Where the last `cd` led, if that is in the project."""
    has_left: bool = False
    """Whether the page has led to another repository, or to a folder of the reader's own."""
    is_away: bool = False
    """Whether a `cd` in the current block has led out of the project."""
    has_cloned: bool = False
    _made: set[str] = field(default_factory=set)

    @property
    def folders(self) -> list[Path]:
        """The folders that a relative path may start from.

        There are several, as a reader may start each block afresh.
        """
        above = [folder for folder in self.page.parents if self.tree.holds(folder)] or [self.page.parent]
        return list(dict.fromkeys([*filter(None, [self.folder]), *above, self.tree.top]))

    def follow(self, command: ShellCommand) -> None:
        """Takes note of a `cd`, a clone, or a file that is made."""
        first, *rest = (word.text for word in command.words)
        self._made.update(
            PurePosixPath(text).name for text in (*command.writes, *(rest if first in _MAKE_FILES else ()))
        )
        if first in ("cd", "%cd", "pushd"):
            self._change_to(rest[0] if rest else "~")
        elif first == "git" and rest[:1] == ["clone"]:
            names = [PurePosixPath(text).name.removesuffix(".git") for text in rest if "/" in text]
            is_ours = any(map(self.tree.is_named, names))
            self.has_cloned |= is_ours
            self.has_left |= not is_ours

    def _change_to(self, written: str) -> None:
        parts = PurePosixPath(written).parts
        within_clone = [
            self.tree.top.joinpath(*parts[at + 1 :]) for at, part in enumerate(parts) if self.tree.is_named(part)
        ]
        nearby = [] if self.is_away else [Path(os.path.normpath(folder / written)) for folder in self.folders]
        # After a clone, its name means the clone, and not the package within it.
        places = [*within_clone, *nearby] if not self.folder else [*nearby, *within_clone]
        self.folder = next((place for place in places if self.tree.holds(place) and os.path.isdir(place)), None)
        self.is_away = not self.folder
        self.has_left = self.is_away or (self.has_left and not within_clone)

    def find(self, word: Word) -> Found | Problem | None:
        """The script that a word names, or a problem if it is missing.

        None if it is the reader's or another project's.
        """
        path = PurePosixPath(word.text.replace("\\", "/"))
        if (own := self.page.parent / path) in self.written:
            return Found(own)
        if not word.is_literal or path.is_absolute() or word.text.startswith("~") or self.is_away:
            return None
        places = list(self._places(path))
        is_bare, is_told_of = len(path.parts) == 1, self._is_from_elsewhere(path.name)
        is_common = is_bare and bool(_COMMON_NAME.fullmatch(path.name))
        if found := next((place for place in places if os.path.isfile(place)), None):
            self.tree.looked_at.add(found)
            is_near = found.parent in (self.folder, self.page.parent)
            return Found(found, is_bare and (is_told_of or self.has_left or (is_common and not is_near)))
        if is_told_of or self.has_left or _READERS_OWN.search(word.text) or path.suffix not in (".py", ".sh"):
            return None
        if is_bare and (only := self.tree.only(path.name)):
            return Found(only, is_common)
        return self._missing(word, path, places)

    def _places(self, path: PurePosixPath) -> Iterator[Path]:
        places = [folder / path for folder in self.folders]
        places += (
            [self.tree.top.joinpath(*path.parts[1:])] if path.parts[1:] and self.tree.is_named(path.parts[0]) else []
        )
        return filter(self.tree.holds, (Path(os.path.normpath(place)) for place in places))

    def _is_from_elsewhere(self, name: str) -> bool:
        told = (text for text in self.named if PurePosixPath(text).name == name)
        return name in self._made or any(
            "://" not in text or not any(map(self.tree.is_named, text.split("/")[3:5])) for text in told
        )

    def _missing(self, word: Word, path: PurePosixPath, places: list[Path]) -> Problem | None:
        folder = next((place.parent for place in places if os.path.isdir(place.parent)), None)
        beside = [entry.stem for entry in folder.glob(f"*{path.suffix}")] if folder else []
        if not self._should_be_there(path, folder, beside):
            return None
        self.tree.looked_at.update(place for place in places if place.parent == folder)
        claim = f"There is no script '{word.text}'."
        if moved := self.tree.only(path.name):
            return word.problem(f"{claim} Did you mean '{short_path(moved, self.tree.top)}'?")
        advice, mend = advice_and_mend(path.stem, beside, "Name a script that is there, or remove the command.")
        name = word.part(len(word.text) - len(path.name), len(word.text))
        return name.problem(f"{claim} {advice}".replace("'?", f"{path.suffix}'?"), mend and mend + path.suffix)

    def _should_be_there(self, path: PurePosixPath, folder: Path | None, beside: list[str]) -> bool:
        """Whether the path plainly means a script of the project."""
        first, is_common = path.parts[0], bool(_COMMON_NAME.fullmatch(path.name))
        if len(path.parts) == 1:
            # The README of a folder of scripts is about them.
            is_their_readme = self.page.stem.lower() == "readme" and folder == self.page.parent and bool(beside)
            is_within = folder != self.tree.top and (bool(self.folder) or is_their_readme) and not is_common
            return (is_within or bool(near_miss(path.stem, beside))) and path.name not in self.tree.scripts
        if first in _COMMON_FOLDERS:
            return bool(folder) and not is_common and (len(path.parts) > 2 or bool(beside))
        starts_here = first != ".." and any(os.path.isdir(base / first) for base in self.folders)
        has_moved = len(path.parts) == 2 and not is_common and self.tree.only(path.name)
        return bool(folder or starts_here or has_moved)
