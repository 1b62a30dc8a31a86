"""A reStructuredText page or docstring as a document of its code, doctest and literal blocks."""

import re
from collections.abc import Iterator, Sequence

from ..model import Block, Document, Location, indent_of
from .code_directives import holds_code, includes_a_file, language_of, opens_with_an_import

_EXPLICIT = re.compile(r"(\s*(?:[-*+] +|#?\d*[.)] +)?)\.\.(?: +([\w:-]+?) ?::(?: +(.*))?| .*)?")
_TAB_IN_FRONT = re.compile(r"(?: ?| *(?:>>>|\.\.\.))\t")
_FOOTNOTE = re.compile(r"\s*\.\. +\[")
_OPTION = re.compile(r"\s*:[\w-]+:(?: |$)")
_LEAD = re.compile(r"\s*(?:(?:[-*+]|#?\d*[.)]) +)*")
_NOT_PROSE = ("raw", "math", "parsed-literal", "testoutput", "graphviz", "digraph", "mermaid", "productionlist")


def rest_document(lines: Sequence[str], start: Location) -> Document:
    lines = tuple(line.expandtabs() if _TAB_IN_FRONT.match(line) else line for line in lines)
    return Document(start, lines, tuple(rest_blocks(lines, start)))


def rest_blocks(lines: Sequence[str], start: Location) -> Iterator[Block]:
    """The code blocks in the lines. A literal block has the language of the last `highlight`, and none before one."""
    highlight, at = "", 0
    while at < len(lines):
        line, at = lines[at].rstrip(), at + 1
        if line.lstrip().startswith(">>> "):
            first, at = at - 1, _end_of_session(lines, at - 1)
            yield _block("pycon", lines, first, at, start)
        elif (explicit := _EXPLICIT.fullmatch(line)) and not _FOOTNOTE.match(line):
            name, argument = (explicit[2] or "").lower(), (explicit[3] or "").strip()
            # An empty comment ends what stands above it, and takes in nothing below a blank line.
            is_empty = line.strip() == ".." and at < len(lines) and not lines[at].strip()
            end = at if is_empty or line.lstrip().startswith(".. _") else _end_of_indented(lines, at, len(explicit[1]))
            if name in ("highlight", "highlightlang"):
                highlight = argument.lower().removeprefix("default")
            elif not name or name in _NOT_PROSE:
                at = end
            elif includes_a_file(name, argument):
                yield Block("", argument, (), start.below(at - 1), closed=False, directive=name)
            elif holds_code(name) or opens_with_an_import(lines[_below_options(lines, at, end) : end]):
                first = _below_options(lines, at, end)
                language = (language_of(name, argument) or highlight) if holds_code(name) else ""
                settings = tuple(text.strip() for text in lines[at:first])
                yield _block(language, lines, first, end, start)._replace(directive=name, settings=settings)
                at = end
        elif line.endswith("::"):
            lead = _LEAD.match(line)
            end = _end_of_indented(lines, at, lead.end() if lead else 0)
            if end > at and not lines[at].strip():
                yield _block(highlight, lines, at, end, start)
                at = end


def _end_of_indented(lines: Sequence[str], first: int, margin: int) -> int:
    """The index after the last line of the run, from `first`, that is indented deeper than `margin`."""
    end = first
    for at in range(first, len(lines)):
        if lines[at].strip():
            if len(indent_of(lines[at])) <= margin:
                break
            end = at + 1
    return end


def _end_of_session(lines: Sequence[str], first: int) -> int:
    margin, end = indent_of(lines[first]), first + 1
    while end < len(lines) and lines[end].strip() and lines[end].startswith(margin):
        end += 1
    return end


def _below_options(lines: Sequence[str], first: int, end: int) -> int:
    has_options = first < end and _OPTION.match(lines[first])
    return next((at for at in range(first, end) if not lines[at].strip()), end) if has_options else first


def _block(language: str, lines: Sequence[str], first: int, end: int, start: Location) -> Block:
    first = next((at for at in range(first, end) if lines[at].strip()), end)
    margin = min((len(indent_of(line)) for line in lines[first:end] if line.strip()), default=0)
    return Block(language, "", tuple(line[margin:] for line in lines[first:end]), start.below(first - 1), closed=False)
