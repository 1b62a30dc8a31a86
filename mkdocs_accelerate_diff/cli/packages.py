"""The packages to check against, where `api` names none."""

import importlib.util
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from ..model import Line, short_path
from .layout import NO_LIBRARIES, own_packages
from .scope import Scope

# A block need not parse for its imports to count.
_IMPORT = re.compile(r"\s*(?:from (\w+)[\w.]* import\b|import ([\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*))")


class Packages(NamedTuple):
    api: tuple[str, ...]
    api_path: tuple[str, ...]
    note: str = ""
    """A line that says which packages were found, if `api` names none."""
    absent: tuple[str, ...] = ()
    """The packages that the code imports, but that are not installed."""


def packages_for(scope: Scope) -> Packages:
    workspace, root = scope.workspace, scope.workspace.config_file.parent
    api, api_path = workspace.options.api, workspace.options.api_path
    first = [str(root / folder.replace("\\", "/")) for folder in api_path]
    own = own_packages(root)
    if workspace.is_api_set:
        # The project's own package needs no install and no `api_path`.
        names = (name.partition(".")[0] for name in api)
        folders = (str(own[name].parent) for name in names if name in own and not _is_installed(name, first))
        return Packages(api, (*api_path, *dict.fromkeys(folders)))
    others = sorted(set(_imported(scope)) - set(own) - sys.stdlib_module_names - NO_LIBRARIES - {"__main__"})
    installed = [name for name in others if _is_installed(name, first)]
    described = [*(f"{name} ({short_path(path)})" for name, path in own.items()), *installed]
    return Packages(
        (*own, *installed),
        (*api_path, *dict.fromkeys(str(path.parent) for path in own.values())),
        f"Checking against {', '.join(described)}." if described else "",
        tuple(name for name in others if name not in installed),
    )


def _imported(scope: Scope) -> Iterator[str]:
    yield from _imported_in(scope.workspace.site().checks.prelude)
    for page in map(scope.page_code, scope.pages):
        snippets = [snippet for document in page.documents for snippet in document if snippet.language == "python"]
        yield from _imported_in(line for snippet in snippets for line in snippet.lines)
        yield from _imported_in(line for fence in page.fences for diff in fence.diffs for line in diff.after)
    for example in (example for project in scope.names for example in scope.examples(project)):
        own_modules = {part for file in example.step.after for part in Path(file.name.removesuffix(".py")).parts}
        lines = (line for diff in example.diffs if diff.language == "python" for line in diff.after)
        yield from (name for name in _imported_in(lines) if name not in own_modules)


def _imported_in(lines: Iterable[Line]) -> Iterator[str]:
    for line in lines:
        if found := "import" in line.text and _IMPORT.match(line.text):
            yield from [found[1]] if found[1] else re.findall(r"(?:^|,) *(\w+)", found[2])


def _is_installed(name: str, first: list[str]) -> bool:
    """Whether the package is found as Python source, in the `first` folders or the environment.

    A namespace package does not count, since the part that the docs mean may be missing.
    """
    with suppress(ImportError, ValueError):
        spec = PathFinder.find_spec(name, first)
        spec = spec if spec and spec.origin else importlib.util.find_spec(name)
        return bool(spec and spec.origin and spec.origin.endswith(".py"))
    return False
