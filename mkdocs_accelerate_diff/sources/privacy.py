"""The one rule for what may be published: a file that the author named, or that git would commit."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from pathspec import GitIgnoreSpec

from .checkout import Checkouts
from .ignoring import IgnoreRules, Rule

Reason = Literal["ignored", "hidden"]
# An installed copy holds the gallery, on which the rules of the project around it have no bearing.
_PACKAGE = Path(__file__).resolve().parent.parent
# Only a rule that takes every name matches this one.
_ANY_NAME = "\x01"


class Naming(NamedTuple):
    """Tells which files and folders the author's patterns spell out. A wildcard names nothing."""

    patterns: tuple[str, ...] = ()

    def is_the_file(self, name: str) -> bool:
        return any(pattern.removeprefix("./").removeprefix("/") == name for pattern in self.patterns)

    def leads_into(self, folder: str) -> bool:
        return any(pattern.removeprefix("./").removeprefix("/").startswith(f"{folder}/") for pattern in self.patterns)

    def spells(self, part: str, name: str) -> bool:
        """Whether a pattern that matches the file `name` has that part of it in full."""
        own = (x.removeprefix("./") for x in self.patterns if part in x.split("/") and not x.startswith("!"))
        return any(GitIgnoreSpec.from_lines([pattern]).match_file(name) for pattern in own)


NOTHING_NAMED = Naming()


class Privacy:
    """Decides which files are withheld.

    Git is asked which files it tracks. Where it cannot answer, none counts as tracked, so more is withheld.
    """

    def __init__(self, examples: Path, is_example: Callable[[Path], bool]) -> None:
        self.checkouts = Checkouts()
        self._examples = _real(examples)
        self._is_example = is_example
        self._rules = IgnoreRules(self.checkouts)
        self._is_folder_ignored: dict[tuple[Path, bool], bool] = {}
        self._real_folders: dict[Path, Path] = {}

    def why_withheld(self, top: Path, name: str, naming: Naming = NOTHING_NAMED) -> Reason | None:
        """Why the file or folder `name` may not be published, or None. It lies below `top`, which the author named."""
        if top not in self._real_folders:
            self._real_folders[top] = _real(top)
        path, is_named = self._real_folders[top], naming.is_the_file(name)
        for part in name.split("/"):
            path = path / part
            if not is_named and self.ignores(path):
                return "ignored"
            if part.startswith(".") and not naming.spells(part, name) and not self._tracks(path):
                return "hidden"
            if os.path.islink(path):
                if reason := self.why_target_withheld(path):
                    return reason
                path = _real(path)
        return None

    def why_target_withheld(self, link: Path) -> Reason | None:
        """Why a symlink's target may not be published, or None. Naming a link does not name its target."""
        if not os.path.islink(link) or not os.path.exists(link):
            return None
        target = _real(link)
        fork = next((above for above in (_real(link.parent) / link.name).parents if above in target.parents), None)
        return self.why_withheld(fork, target.relative_to(fork).as_posix()) if fork else None

    def is_private_in_docs(self, docs: Path, name: str) -> bool:
        """Whether a file of the docs folder is withheld.

        A site builder also reads pages and pictures that git ignores, so a path counts as named unless a part starts
        with a dot.
        """
        return bool(self.why_withheld(docs, name, Naming((name,) if "/." not in f"/{name}" else ())))

    def ignores(self, path: Path) -> bool:
        """Whether git ignores a path, which must lead through no link. A folder with a tracked file is not ignored."""
        if not self._is_ruled_out(path, _is_folder(path), False) or self._tracks(path) or path.is_relative_to(_PACKAGE):
            return False
        if self._generated and path.is_relative_to(self._generated):
            return self._is_ruled_out(path, _is_folder(path), True)
        return True

    def may_ignore(self, folder: Path, name: str) -> bool:
        """A quick test for the many names in one folder. Where it is false, so is `ignores`."""
        return self._is_all_ruled_out(folder, False) or self._rules.may_match(folder, name)

    def rule_files(self, folder: Path) -> Iterator[Path]:
        """The path of each .gitignore, there or not, from the folder up to the root of its repository."""
        real = _real(folder)
        for above in (real, *real.parents):
            yield above / ".gitignore"
            if above == self.checkouts.holding(real).root:
                return

    def _tracks(self, path: Path) -> bool:
        return self.checkouts.holding(path.parent).tracks(path)

    def _is_ruled_out(self, path: Path, is_folder: bool, is_generated: bool) -> bool:
        """Whether the rules ignore the path or a folder above it. `is_generated` leaves out the blanket rules."""
        folder = path.parent
        if folder == path or (is_generated and self._examples.is_relative_to(path)):
            return False
        if self._is_all_ruled_out(folder, is_generated):
            return True
        matching = self._rules.matching(folder, path.name, is_folder)
        deciding = next((rule for rule in matching if not (is_generated and rule in self._blanket_rules)), None)
        return bool(deciding and deciding.ignores)

    def _is_all_ruled_out(self, folder: Path, is_generated: bool) -> bool:
        if (folder, is_generated) not in self._is_folder_ignored:
            is_root = folder == self.checkouts.holding(folder).root
            is_ignored = not is_root and self._is_ruled_out(folder, True, is_generated)
            self._is_folder_ignored[folder, is_generated] = is_ignored
        return self._is_folder_ignored[folder, is_generated]

    @cached_property
    def _blanket_rules(self) -> list[Rule]:
        """The rules that ignore everything in the examples folder, such as `examples/*`."""
        return [rule for rule in self._rules.matching(self._examples, _ANY_NAME, False) if rule.ignores]

    @cached_property
    def _generated(self) -> Path | None:
        """If git ignores the examples folder as a whole, that folder or the outermost ignored one around it.

        Such examples are generated or installed, so being there does not make a file private. Other rules still do.
        """
        if not self._is_ruled_out(self._examples / _ANY_NAME, False, False):
            return None
        files = (Path(parent, name) for parent, _, names in os.walk(self._examples) for name in names)
        committed = (path for path in files if self._tracks(path) or not self._is_ruled_out(path, False, False))
        if any(map(self._is_example, committed)):
            return None
        top, root = self._examples, self.checkouts.holding(self._examples).root
        while root not in (top, top.parent) and self._is_ruled_out(top.parent, True, False):
            top = top.parent
        return top


def _real(path: Path) -> Path:
    """The path with its links followed. Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)
