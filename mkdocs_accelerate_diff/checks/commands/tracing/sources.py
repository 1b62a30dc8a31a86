"""Where a program's modules are."""

import ast
import os
import sys
import tokenize
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ....caching import Memo
from ....syntax.python import tree_of


@dataclass
class Files:
    """Reads each file once in a build. Syntax trees last from build to build, for as long as their text does."""

    memo: Memo
    texts: dict[Path, str] = field(default_factory=dict)

    def text_of(self, path: Path) -> str:
        if path not in self.texts:
            self.texts[path] = ""
            with suppress(OSError, SyntaxError, ValueError), tokenize.open(path) as file:
                self.texts[path] = file.read()
        return self.texts[path]

    def tree_of(self, text: str) -> ast.Module | None:
        return self.memo(tree_of, text)


@dataclass
class Sources:
    files: Files
    folders: Sequence[Path]
    """The project's folders, in the order in which they are searched."""
    packages: Mapping[str, Sequence[Path]]
    """The files or folders of each package in `api`."""
    written: Mapping[Path, str] = field(default_factory=dict)
    """An example's own files, which are on no disk."""
    _found: dict[str, Path | None] = field(default_factory=dict)

    def text_of(self, path: Path) -> str:
        return self.written[path] if path in self.written else self.files.text_of(path)

    def find(self, dotted: str) -> Path | None:
        """A module's file, or the folder of a package that has no `__init__.py`."""
        if dotted not in self._found:
            top, *rest = dotted.split(".")
            tops = [
                *(folder / top for folder in self.folders),
                *(root.with_suffix("") for root in self.packages.get(top, ())),
            ]
            stems = [one.joinpath(*rest) for one in tops] if top and top not in sys.stdlib_module_names else []
            files = (file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")))
            found = next((file for file in files if file in self.written or os.path.isfile(file)), None)
            self._found[dotted] = found or next((stem for stem in stems if os.path.isdir(stem)), None)
        return self._found[dotted]

    def is_in_project(self, package: str) -> bool:
        path = self.find(package)
        return bool(path and not {path.parent, path.parent.parent}.isdisjoint(self.folders))
