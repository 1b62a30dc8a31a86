"""What the source of an installed package says for certain. Nothing is imported."""

import enum
import importlib.metadata
import logging
import os
import re
import sys
from collections.abc import Container
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import griffe

from ...caching import Memo
from .dynamic import is_dynamic_class, is_dynamic_module

_UNRESOLVED = (griffe.AliasResolutionError, griffe.CyclicAliasError, KeyError)
_PLAIN_BASES = {"object", "abc.ABC", "typing.Generic", "typing.Protocol"}
_PLAIN_DECORATORS = re.compile(
    r"(static|class)method|abc\.abstractmethod|contextlib\.(async)?contextmanager|functools\.(lru_cache|cache|total_ordering)"
    r"|typing(_extensions)?\.(final|override|deprecated)|dataclasses\.dataclass|torch\.(no_grad|inference_mode)"
)
_ENUM_BASES = {
    "str": str,
    "int": int,
    **{f"enum.{name}": getattr(enum, name) for name in ("Enum", "IntEnum", "StrEnum")},
}


class Signature(NamedTuple):
    name: str
    parameters: list[griffe.Parameter]


class Package:
    """One top-level package, parsed on first use."""

    def __init__(self, name: str, search_paths: tuple[str, ...]) -> None:
        self.name = name
        self.failed_to_load = False
        self._loader = griffe.GriffeLoader(search_paths=search_paths, allow_inspection=False)

    @cached_property
    def module(self) -> griffe.Object | None:
        # griffe's remarks on the package's own source would fail a strict build.
        logger = logging.getLogger("griffe")
        level = logger.level
        logger.setLevel(logging.CRITICAL)
        try:
            module = self._loader.load(self.name, try_relative_path=False)
            self._loader.resolve_aliases(implicit=True, external=False, max_iterations=2)
        except (ImportError, griffe.GriffeError):
            self.failed_to_load = True
            return None
        finally:
            logger.setLevel(level)
        return module if isinstance(module, griffe.Object) else None

    @cached_property
    def version(self) -> str:
        declared = self.module and resolved(self.module.members.get("__version__"))
        if isinstance(declared, griffe.Attribute) and isinstance(declared.value, str):
            return declared.value.strip("'\"")
        with suppress(importlib.metadata.PackageNotFoundError):
            return importlib.metadata.version(self.name)
        names = importlib.metadata.packages_distributions().get(self.name)
        return importlib.metadata.version(names[0]) if names else ""


def find_package(name: str, memo: Memo) -> Package | None:
    """The same object for as long as the package's files are unchanged."""
    search_paths = tuple(sys.path)
    try:
        found = griffe.ModuleFinder(search_paths).find_package(name)
    except ModuleNotFoundError:
        return None
    roots = found.path if isinstance(found.path, list) else [found.path]
    files = [root for root in roots if root.is_file()]
    for root in roots:
        tree = os.walk(root.parent if root.stem == "__init__" else root)
        files += [Path(folder, file) for folder, _, names in tree for file in names if file.endswith((".py", ".pyi"))]
    stamps = tuple((file, stat.st_mtime_ns, stat.st_size) for file in files if file.exists() and (stat := file.stat()))
    return memo(_package, name, search_paths, hash(stamps))


def _package(name: str, search_paths: tuple[str, ...], fingerprint: int) -> Package:
    return Package(name, search_paths)


def resolved(member: griffe.Object | griffe.Alias | None) -> griffe.Object | None:
    with suppress(*_UNRESOLVED):
        return member.final_target if isinstance(member, griffe.Alias) else member
    return None


def _source(owner: griffe.Object) -> str:
    with suppress(KeyError, ValueError, griffe.GriffeError):
        return owner.source
    return ""


def _is_plain(definition: griffe.Class | griffe.Function) -> bool:
    return all(_PLAIN_DECORATORS.fullmatch(decorator.callable_path) for decorator in definition.decorators)


def _lineage(owner: griffe.Object) -> list[griffe.Object]:
    with suppress(ValueError, *_UNRESOLVED):
        return [owner, *owner.mro()] if isinstance(owner, griffe.Class) else [owner]
    return [owner]


def _base_names(owner: griffe.Class) -> list[str]:
    return [str(getattr(base, "canonical_path", base)) for base in owner.bases]


def _is_fully_known(owner: griffe.Object, also_known: Container[str] = ()) -> bool:
    """Whether a class's own statement, bases included, holds nothing that we cannot read."""
    assert isinstance(owner, griffe.Class)
    bases = [base for base in _base_names(owner) if base not in _PLAIN_BASES and base not in also_known]
    metaclass = re.match(r"(?s)[^:]*metaclass=(?!(abc\.)?ABCMeta)", _source(owner))
    return len(owner.resolved_bases) >= len(bases) and _is_plain(owner) and not metaclass


def member(owner: griffe.Object, name: str) -> griffe.Object | Literal["missing"] | None:
    """The member; None where it may exist but we cannot tell what it is."""
    lineage = _lineage(owner)
    for holder in lineage:
        if name in holder.members:
            # One definition of several may depend on a condition.
            twice = len(re.findall(rf"(?m)^\s*(?:def|class) {name}\b", _source(holder))) > 1
            nested = holder.is_module and not re.search(
                rf"(?m)^\s+class {name}\b|^    def {name}\((?!self)", _source(holder)
            )
            return None if twice and not nested else resolved(holder.members[name])
    if name.startswith("__") or any(_may_define(holder, name) for holder in lineage):
        return None
    return "missing"


def _may_define(owner: griffe.Object, name: str) -> bool:
    source = _source(owner)
    if isinstance(owner, griffe.Class):
        assigned = re.search(rf"(self|cls|obj|instance)\.{name}\b|[\"']{name}[\"']", source)
        patched = re.search(rf"\b{owner.name}\.{name}\b|setattr\({owner.name}\b", _source(owner.module))
        # An enum's bases are the standard library's, which is safe to ask.
        standard = [_ENUM_BASES[base] for base in _base_names(owner) if base in _ENUM_BASES]
        inherited = any(name in vars(parent) for base in standard for parent in base.__mro__)
        return (
            bool(assigned or patched or inherited)
            or is_dynamic_class(source)
            or not _is_fully_known(owner, _ENUM_BASES)
        )
    paths = owner.filepath if isinstance(owner.filepath, list) else [owner.filepath]
    folders = [path.parent if path.stem == "__init__" else path for path in paths]
    # griffe passes over compiled modules, and over names that are bound by unpacking or in a loop.
    compiled = any(any(folder.glob(f"{name}.*")) or (folder / name).is_dir() for folder in folders if folder.is_dir())
    bound = re.search(
        rf"(?m)^(?:[\w, ()]*\b{name}\b[\w, ()]*=[^=]|(?:for|with) .*\b{name}\b|\s*global .*\b{name}\b)", source
    )
    foreign_star = any(key.endswith("*") for key in owner.members) or any(
        not (origin.startswith(".") or origin.partition(".")[0] == owner.package.name)
        for origin in re.findall(r"(?m)^\s*from (\S+) import \*", source)
    )
    return bool(compiled or bound or foreign_star or is_dynamic_module(source))


def member_names(owner: griffe.Object) -> list[str]:
    return [name for holder in _lineage(owner) for name in holder.members if not name.startswith("_")]


def constructs_itself(owner: griffe.Object) -> bool:
    """Whether calling `owner` surely gives an instance of it."""
    return isinstance(owner, griffe.Class) and not any("__new__" in holder.members for holder in _lineage(owner))


def signature(called: griffe.Object, through: Literal["instance", "class", "module"]) -> Signature | None:
    """The parameters that a caller fills, where they are certain."""
    if isinstance(called, griffe.Class):
        return _constructor(called)
    if not isinstance(called, griffe.Function) or called.overloads or not _is_plain(called):
        return None
    is_bound = "classmethod" in called.labels or (through == "instance" and "staticmethod" not in called.labels)
    return _without_first(called.name, called) if is_bound else Signature(called.name, list(called.parameters))


def _without_first(name: str, function: griffe.Function) -> Signature:
    parameters = list(function.parameters)
    is_catch_all = parameters and parameters[0].kind is griffe.ParameterKind.var_positional
    return Signature(name, parameters if is_catch_all else parameters[1:])


def _constructor(owner: griffe.Class) -> Signature | None:
    lineage = _lineage(owner)
    for holder in lineage if constructs_itself(owner) else ():
        init = holder.members.get("__init__")
        if isinstance(init, griffe.Function):
            # A dataclass's generated constructor also takes the fields of all its bases.
            is_generated = not init.lineno
            certain = all(map(_is_fully_known, lineage)) if is_generated else _is_plain(init) and not init.overloads
            return (
                _without_first(owner.name, init)
                if certain and isinstance(holder, griffe.Class) and _is_plain(holder)
                else None
            )
        if init or not _is_fully_known(holder):
            return None
    return Signature(owner.name, []) if constructs_itself(owner) else None
