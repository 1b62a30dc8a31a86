"""What many readings will need, asked at once. ty answers a run of questions for half the cost of single ones."""

import ast
from collections.abc import Iterator, Sequence

from .attributes import lost_attributes
from .calls import calls_to_judge, signatures_of
from .library import Library
from .reading import Reading, definitions_in, learn_types


def read_ahead(library: Library, readings: Sequence[Reading]) -> None:
    for reading, diagnostics in zip(readings, library.diagnostics(each.path for each in readings), strict=True):
        reading.diagnostics = diagnostics
    for reading, definitions in zip(readings, definitions_in(library, readings), strict=True):
        reading.definitions = definitions
    learn_types(library, ((reading, name) for reading in readings for name in _names_to_type(reading)))
    signatures_of(library, [call for reading in readings for call in calls_to_judge(reading)])


def _names_to_type(reading: Reading) -> Iterator[ast.expr]:
    """The owners of attributes that ty cannot find, and the code's own objects that are called with keywords."""
    yield from (use.value for use in lost_attributes(reading) if isinstance(use.value, ast.Name | ast.Attribute))
    called = (node.func for node in reading.script.nodes if isinstance(node, ast.Call) and node.keywords)
    names = (name for name in called if isinstance(name, ast.Name) and name.id in reading.script.traced)
    yield from (name for name in names if name not in reading.definitions)
