"""Git's ignore rules, read from their files so that they also hold where git cannot answer."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

from .checkout import Checkout, Checkouts
from .git_config import user_folder

# pathspec lacks these. Any other is taken to match every visible character.
_CLASSES = {"alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "digit": "0-9", "lower": "a-z", "upper": "A-Z", "space": " \t"}
_CLASS = re.compile(r"(?<!\\)\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]")
_STARS_AFTER_TEXT = re.compile(r"([^*?\[\\]*[^*?\[\\/])\*\*+/(.+)")
_NOTHING = "(?!)"
_Step = re.Pattern[str] | None
"""Matches one name of a path. None is `**`."""


def _as_git_spells(name: str) -> str:
    """The name with one character for each byte, which is what `?` matches. Accents are composed, as on macOS."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name).encode(errors="surrogateescape").decode("ascii", "surrogateescape")


class Rule(NamedTuple):
    depth: int
    """The number of parts in the path of the folder that it is written for."""
    steps: tuple[_Step, ...]
    ignores: bool
    is_for_folders: bool

    def matches(self, parts: tuple[str, ...], is_folder: bool) -> bool:
        """Whether the rule applies to an absolute path, given as its `parts` in git's spelling."""
        last = self.steps[-1]
        if (self.is_for_folders and not is_folder) or (last and not last.match(parts[-1])):
            return False
        return _fits(self.steps, parts[self.depth :])


def _fits(steps: tuple[_Step, ...], names: tuple[str, ...]) -> bool:
    if not steps or not names:
        return not steps and not names
    if first := steps[0]:
        return bool(first.match(names[0])) and _fits(steps[1:], names[1:])
    return len(steps) == 1 or any(_fits(steps[1:], names[at:]) for at in range(len(names)))


class IgnoreRules:
    def __init__(self, checkouts: Checkouts) -> None:
        self._checkouts = checkouts
        self._by_folder: dict[Path, tuple[Rule, ...]] = {}
        self._sieves: dict[Path, re.Pattern[str]] = {}

    def matching(self, folder: Path, name: str, is_folder: bool) -> list[Rule]:
        """The rules that match a name in a folder, the strongest first."""
        if not self.may_match(folder, name):
            return []
        parts = tuple(map(_as_git_spells, (*folder.parts, name)))
        return [rule for rule in self._within(folder) if rule.matches(parts, is_folder)]

    def may_match(self, folder: Path, name: str) -> bool:
        """Most names match no rule, which one search can tell."""
        if folder not in self._sieves:
            lasts = (rule.steps[-1] for rule in self._within(folder))
            choices = [f"(?{'i' * bool(x.flags & re.I)}:{x.pattern})" if x else "" for x in lasts]
            self._sieves[folder] = re.compile("|".join([*choices, _NOTHING]))
        return bool(self._sieves[folder].match(_as_git_spells(name)))

    def _within(self, folder: Path) -> tuple[Rule, ...]:
        if folder not in self._by_folder:
            checkout = self._checkouts.holding(folder)
            files = [folder / ".gitignore"]
            if folder in (checkout.root, folder.parent):
                files, above = [*_exclude_files(checkout), *files], tuple[Rule, ...]()
            else:
                above = self._within(folder.parent)
            own = [rule for file in files for rule in _rules_in(file, folder, checkout.ignores_case)]
            self._by_folder[folder] = (*reversed(own), *above)
        return self._by_folder[folder]


def _exclude_files(checkout: Checkout) -> Iterator[Path]:
    """The user's global ignore file, and then the repository's `info/exclude`."""
    if written := checkout.excludes_file:
        yield Path(checkout.root or "", os.path.expanduser(written))
    else:
        yield user_folder() / "ignore"
    if checkout.git_folder:
        yield checkout.git_folder / "info" / "exclude"


def _rules_in(file: Path, folder: Path, ignores_case: bool) -> Iterator[Rule]:
    """The rules in an ignore file. Raises OSError if it cannot be read, since what it keeps private is then unknown."""
    text = file.read_text("utf-8-sig", "surrogateescape") if os.path.isfile(file) else ""
    for line in map(_as_git_spells, text.split("\n")):
        pattern = re.sub(r"(?<!\\) +$", "", line).removeprefix("!")
        if line.startswith("#") or not pattern.strip("/"):
            continue
        path = pattern.removesuffix("/").replace("\\/", "/")
        ignores = not line.startswith("!")
        for names in _paths_meant(path, ignores) if "/" in path else [["**", path]]:
            # To git, a malformed pattern matches nothing.
            with suppress(ValueError, re.error):
                steps = tuple(None if name == "**" else _step(name, ignores_case) for name in names)
                yield Rule(len(folder.parts), steps, ignores, pattern.endswith("/"))


def _paths_meant(path: str, ignores: bool) -> list[list[str]]:
    """Splits a pattern that holds a slash into names, once for each way in which git may read it."""
    path = _CLASS.sub(_without_slashes, path.removeprefix("/"))
    # Some versions of git let `a**/x` cross folders. A file stays private if any would ignore it.
    joined = _STARS_AFTER_TEXT.fullmatch(path) if ignores else None
    paths = [f"{joined[1]}*/**/{joined[2]}", joined[1] + joined[2]] if joined else [path]
    return [one.split("/") for one in paths]


def _without_slashes(found: re.Match[str]) -> str:
    """Rewrites a `[...]` class with no slash, which there divides and matches nothing. No name holds a NUL."""
    return found[0].replace("-/", "-.").replace("/-", "0-").replace("/", "\0")


def _step(name: str, ignores_case: bool) -> re.Pattern[str]:
    name = re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], " -~"), re.sub(r"\*\*+", "*", name))
    regex, _ = GitIgnoreBasicPattern.pattern_to_regex(f"/{name}") if name else (None, None)
    return re.compile(regex or "(?!)", re.IGNORECASE if ignores_case else 0)
