"""Finding the fenced blocks of a Markdown text, at any depth of lists, quotes and admonitions.

A CommonMark parser would take a fence in an admonition or a tab for indented code.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

UNCLOSED = "This fence is never closed. End it with the marks that open it."
_OPENING = re.compile(r"((?:[ \t>]|[-*+] |\d+[.)] )*+)(`{3,}+(?=[^`]*$)|~{3,}+)[ \t]*(.*)")
_DIFF = re.compile(r"\{?\s*\.?diff(?:[-_:]([\w+#]+))?(?![\w-])\}?(.*)", re.IGNORECASE)
# A MyST directive such as ````{note} holds Markdown, and so perhaps fences.
_MAX_NESTING = 10
_MYST_CONTAINER = re.compile(r"\{(?!code|literal|eval|raw|math)[\w-]+\}")
_CODE_SPAN = re.compile(r"(?<![`\\])(`++)(?:(?!\n[ \t]*\n).){1,2000}?(?<!`)\1(?!`)|<!--.*?(?:-->|\Z)", re.DOTALL)


class Fence(NamedTuple):
    start: int
    """The index of the opening line."""
    end: int
    """The index after the closing line."""
    prefix: str
    info: str
    body: list[str]
    closed: bool

    @property
    def diff_options(self) -> str | None:
        """What follows `diff` on the opening line; None for any other fence."""
        found = _DIFF.match(re.sub(r"^\{code(?:-block)?\}\s*", "", self.info))
        return found and (f"lang={found[1]} " if found[1] else "") + found[2].strip()


def find_fences(lines: Sequence[str], depth: int = 0) -> Iterator[Fence]:
    index = 0
    while index < len(lines):
        line = lines[index]
        if line.lstrip().startswith("<!--"):
            index = next((at for at in range(index, len(lines)) if "-->" in lines[at]), len(lines))
        elif fence := fence_at(lines, index):
            if depth < _MAX_NESTING and _MYST_CONTAINER.match(fence.info) and fence.diff_options is None:
                for inner in find_fences(fence.body, depth + 1):
                    yield inner._replace(start=inner.start + index + 1, end=inner.end + index + 1)
            else:
                yield fence
            index = fence.end - 1
        index += 1


def fence_at(lines: Sequence[str], start: int) -> Fence | None:
    line = lines[start]
    opening = ("```" in line or "~~~" in line) and _OPENING.match(line)
    if not opening:
        return None
    prefix, marks, info = opening.groups()
    quotes = prefix.count(">")
    margin = len(prefix.rpartition(">")[2].expandtabs(4))
    lead = re.compile(rf"(?:[ \t]*>){{0,{quotes}}}(?:\t{{1,{max(margin // 4, 1)}}}| {{0,{margin}}})" if prefix else "")
    closing = re.compile(rf" {{0,3}}{marks}{marks[0]}*\s*")
    body: list[str] = []
    for index in range(start + 1, len(lines)):
        text = lead.sub("", lines[index], count=1) if prefix else lines[index]
        if closing.fullmatch(text):
            return Fence(start, index + 1, prefix, info.strip(), body, True)
        body.append(text)
    return Fence(start, len(lines), prefix, info.strip(), body, False)


def without_code(markdown: str) -> str:
    """The text with its fences, code spans and comments blanked. Lines and columns keep their places."""
    lines = markdown.split("\n")
    for fence in find_fences(lines):
        lines[fence.start : fence.end] = [" " * len(line) for line in lines[fence.start : fence.end]]
    return _CODE_SPAN.sub(lambda span: re.sub(r"[^\n]", "\0", span[0]), "\n".join(lines))
