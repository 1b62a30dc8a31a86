"""The directives of reStructuredText and MyST that hold code."""

import re
from collections.abc import Sequence

CELL = "code-cell"
IPYTHON = "ipython"
INCLUDE = "literalinclude"
# These state their language as their argument.
_ANY_LANGUAGE = ("code", "code-block", "sourcecode", CELL, "code-tab")
_PLOTS = ("plot", "bokeh-plot", "pyvista-plot")
_PYTHON = ("doctest", "testcode", "testsetup", "testcleanup", IPYTHON, "jupyter-execute", "altair-plot", *_PLOTS)
_NAMES = r"[\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*"
_IMPORT = re.compile(rf"\s*(?:import {_NAMES}|from [\w.]+ import (?:{_NAMES}|\*|\(.*))\s*(?:#.*)?")


def holds_code(name: str) -> bool:
    return name in _ANY_LANGUAGE or name in _PYTHON


def includes_a_file(name: str, argument: str) -> bool:
    """Whether the directive takes its code from another file. A plot that names a script holds only a caption."""
    return name == INCLUDE or (name in _PLOTS and ".py" in argument)


def language_of(name: str, argument: str) -> str:
    """The language of a directive that holds code. Empty if it states none."""
    return "python" if name in _PYTHON else argument.partition(" ")[0].lower()


def opens_with_an_import(texts: Sequence[str]) -> bool:
    first = next((text for text in texts if text.strip() and not text.lstrip().startswith("#")), "")
    return bool(_IMPORT.fullmatch(first))
