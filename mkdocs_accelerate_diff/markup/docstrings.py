"""The docstrings of a Python file as documents. They may be written in Markdown, reStructuredText or both."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..model import Document, Location, indent_of
from .fences import docstring_document
from .references import may_hold_references
from .rest import rest_document

_BODIES = ("body", "orelse", "handlers", "finalbody", "cases")
_OPENING = re.compile(r"""([rRuU]?)(\"\"\"|'''|"|')""")
_REST_BLOCK = re.compile(r"::(?:[ \t]+[\w+#.-]+.*)?[ \t\r]*$", re.MULTILINE)
_UNDERLINE = re.compile(r"\s*(?:~{3,}|`{4,})\s*")
_OPENS_A_FENCE = re.compile(r"\s*(?:~{3,}|`{3,}) ?[\w{]")
_TRIPLE_QUOTED = re.compile(r"(?s)(\"{3}|'{3})(.*?)\1")
_ESCAPED = re.compile(r"""\\([\\"'])""")


def may_hold_code(text: str) -> bool:
    return any(mark in text for mark in (">>>", "```", "~~~")) or bool(_REST_BLOCK.search(text))


def _is_of_interest(text: str) -> bool:
    return may_hold_code(text) or may_hold_references(text)


def linking_docstrings(text: str, path: Path) -> Iterator[Document]:
    """The triple-quoted strings that may hold doc-builder links, for a file with no code that is worth parsing."""
    for found in _TRIPLE_QUOTED.finditer(text) if may_hold_references(text) else ():
        if may_hold_references(found[2]):
            yield Document(Location(path, text.count("\n", 0, found.start()) + 1), tuple(found[2].split("\n")), ())


def docstring_documents(tree: ast.Module, source: Sequence[str], path: Path) -> Iterator[Document]:
    for node in sorted(_docstrings(tree), key=lambda node: node.lineno):
        if lines := _lines(node, source):
            start = Location(path, node.lineno)
            if not may_hold_code(str(node.value)):
                yield Document(start, tuple(lines), ())
                continue
            fenced = docstring_document("\n".join(_without_underlines(lines)) + "\n", start)
            prose = list(lines)
            for span in map(fenced.span_of, fenced.blocks):
                prose[span] = [""] * len(prose[span])
            blocks = (*fenced.blocks, *rest_document(prose, start).blocks)
            yield fenced._replace(blocks=tuple(sorted(blocks, key=lambda block: block.location)))


def _without_underlines(lines: Sequence[str]) -> list[str]:
    """Blanks reStructuredText underlines that look like fences, unless a fence with a language opens somewhere."""
    if any(map(_OPENS_A_FENCE.match, lines)):
        return list(lines)
    return ["" if _UNDERLINE.fullmatch(line) else line for line in lines]


def _docstrings(tree: ast.Module) -> Iterator[ast.Constant]:
    """The docstrings that may hold code or links.

    Any string that stands alone counts, and so does one named like `EXAMPLE_DOC_STRING`, which a decorator puts into a
    docstring.
    """
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        nodes += (child for name in _BODIES for child in getattr(node, name, ()))
        is_named = isinstance(node, ast.Assign) and re.search("(?i)doc_?string|__doc__", ast.unparse(node.targets[0]))
        value = getattr(node, "value", None) if is_named or isinstance(node, ast.Expr) else None
        if isinstance(value, ast.Constant) and isinstance(value.value, str) and _is_of_interest(value.value):
            yield value


def _lines(node: ast.Constant, source: Sequence[str]) -> list[str]:
    """A docstring's dedented lines. They come from the source, since an escape in the value would move those below."""
    rows = [line.encode() for line in source[node.lineno - 1 : node.end_lineno]]
    rows[-1] = rows[-1][: node.end_col_offset]
    rows[0] = rows[0][node.col_offset :]
    text = b"\n".join(rows).decode()
    opening = _OPENING.match(text)
    if not opening or (len(opening[2]) == 1 and len(rows) > 1):
        return []
    text = text[opening.end() : -len(opening[2])]
    first, *rest = (text if opening[1].lower() == "r" else _ESCAPED.sub(r"\1", text)).expandtabs().split("\n")
    margin = min((len(indent_of(line)) for line in rest if line.strip()), default=0)
    return [first.lstrip(), *(line[margin:] for line in rest)]
