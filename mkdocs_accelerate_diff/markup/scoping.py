"""Keeping an example's `[reference]` and `[^footnote]` labels apart from those of the page that shows it."""

import re

from ..model import Example
from .fences import without_code

_DEFINITION = re.compile(r"^ {0,3}\[(\^?[^\[\]\n]+)\]:", re.MULTILINE)
_BRACKETS = re.compile(r"\[([^\[\]]*)\](?:\[([^\[\]]*)\])?(?!\()(:?)")


def defined_labels(example: Example) -> frozenset[str]:
    prose = "\n\n".join(part.markdown for part in example.prose)
    return (
        frozenset(label.lower() for label in _DEFINITION.findall(without_code(prose))) if "]:" in prose else frozenset()
    )


def scoped(markdown: str, labels: frozenset[str], scope: str) -> str:
    """Puts `scope` in front of each use and definition of the `labels`."""
    edits = []
    visible = without_code(markdown)
    for found in _BRACKETS.finditer(visible):
        first, second = (markdown[slice(*found.span(group))].lower() for group in (1, 2))
        for group, label in ((1, first), (2, second)):
            if label in labels and label.startswith("^"):
                edits.append((found.start(group) + 1, found.start(group) + 1, f"{scope}-"))
        if second in labels and not second.startswith("^"):
            edits.append((found.start(2), found.start(2), f"{scope}-"))
        elif first in labels and not second and not first.startswith("^"):
            if _DEFINITION.match(visible, visible.rfind("\n", 0, found.start()) + 1) and found[3]:
                edits.append((found.start(1), found.start(1), f"{scope}-"))
            else:
                edits.append((found.end(1) + 1, found.start(3), f"[{scope}-{first}]"))
    for start, end, new in sorted(edits, reverse=True):
        markdown = markdown[:start] + new + markdown[end:]
    return markdown
