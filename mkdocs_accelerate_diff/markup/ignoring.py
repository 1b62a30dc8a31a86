"""The comments that silence checks for the next block, or for a page."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from ..model import ADVICE, FAULTS, Block, Document, Location, Problem, ProblemCode
from ..suggest import hint

CODES = (*FAULTS, *ADVICE)
# As comments are written in Markdown, MDX, MyST and reStructuredText.
_COMMENT = re.compile(
    r"[\s>]*(?:[-*+] +)?(?:<!--|\{/\*|%|\.\.)\s*accelerate[-_]diff\s*:(?!:)(.*?)(?:-->|\*/\}|$)", re.I
)


def with_ignores(parts: Sequence[Document]) -> tuple[list[Block], list[Problem]]:
    """A page's blocks, each with the codes that are silenced in it, and what is wrong with the comments."""
    for_page: list[ProblemCode] = []
    for_next: list[tuple[Location, Sequence[ProblemCode]]] = []
    problems = []
    for place, comment in (found for part in parts for found in _comments(part)):
        verb, *words = comment.lower().replace(",", " ").split() or [""]
        codes = [code for code in CODES if code in words or not words]
        if verb not in ("ignore", "ignore-page"):
            problems.append(
                Problem(place, "format", f"Unknown comment '{verb}'. {hint(verb, ['ignore', 'ignore-page'])}")
            )
        elif unknown := [word for word in words if word not in CODES]:
            problems.append(Problem(place, "format", f"'{unknown[0]}' is no problem code. {hint(unknown[0], CODES)}"))
        if verb == "ignore-page":
            for_page += codes
        elif verb == "ignore":
            for_next.append((place, codes))
    blocks = []
    for block in (block for part in parts for block in part.blocks):
        own: list[ProblemCode] = []
        while for_next and _position(for_next[0][0]) <= _position(block.location):
            own += for_next.pop(0)[1]
        blocks.append(block._replace(ignore=(*for_page, *own)))
    return blocks, problems


def silenced_in_prose(document: Document, code: ProblemCode) -> set[int]:
    """The indexes of the lines where `code` is silenced: the paragraph after an `ignore`, or all for `ignore-page`."""
    lines, silenced = document.lines, set[int]()
    for place, comment in _comments(document):
        verb, *words = comment.lower().replace(",", " ").split() or [""]
        if verb == "ignore-page" and (code in words or not words):
            return set(range(len(lines)))
        if verb == "ignore" and (code in words or not words):
            below = range(place.line - document.location.line + 1, len(lines))
            paragraph = dropwhile(lambda at: not lines[at].strip(), below)
            silenced.update(takewhile(lambda at: lines[at].strip(), paragraph))
    return silenced


def _comments(document: Document) -> Iterator[tuple[Location, str]]:
    lines = list(document.lines)
    for span in map(document.span_of, document.blocks):
        # In reStructuredText, the line above a block is not its own.
        lines[span.start + 1 : span.stop] = [""] * len(lines[span.start + 1 : span.stop])
    for at, line in enumerate(lines):
        if comment := "accelerate" in line.lower() and _COMMENT.match(line):
            yield document.location.below(at), comment[1]


def _position(location: Location) -> tuple[int, int]:
    return location.cell, location.line
