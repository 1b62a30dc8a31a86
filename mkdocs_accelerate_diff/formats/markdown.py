"""Markdown examples: prose with `diff` fences."""

import re

from ..languages import Languages
from ..markup.fences import markdown_document
from ..markup.prose import prose_of
from ..model import Diff, InputError, Location, Problem, Prose
from ..suggest import closest
from .typed import fence_diffs, is_diff

_OUR_KEYS = re.compile(
    r"\s*---\s*\n(?:(?!---).*\n)*?\s*(?:base|before|after|each|commits|select|setup|given)\s*:", re.IGNORECASE
)

# Spares most examples a parse: no comment or other fence above it can hold this one.
_OPENS_WITH_A_DIFF = re.compile(r"(?:(?![^\n]*(?:```|~~~|<!--))[^\n]*+\n)*+```diff\s")


def looks_like_markdown_example(text: str) -> bool:
    """Whether the text has our front matter or a `diff` fence. A mistyped fence counts, so that its author is told."""
    return bool(_OUR_KEYS.match(text) or _OPENS_WITH_A_DIFF.match(text)) or any(
        is_diff(fence) or closest(fence.language, ["diff"], cutoff=75) for fence in markdown_document(text).blocks
    )


def take_heading(text: str) -> tuple[str, str]:
    """Returns the opening `# Heading`, and the text with a blank line in its place."""
    found = re.match(r"(\s*)# +(.*)", text)
    return (found[2].strip(" #\t").replace("`", ""), found[1] + text[found.end() :]) if found else ("", text)


def read_markdown(text: str, start: Location, languages: Languages) -> list[Diff | Prose]:
    document = markdown_document(text, start)
    lines = list(document.lines)
    parts: list[Diff | Prose] = []
    problems: list[Problem] = []
    end = 0
    for fence in filter(is_diff, document.blocks):
        span = document.span_of(fence)
        parts += prose_of(lines[end : span.start], start.below(end))
        try:
            parts += fence_diffs(fence, languages)
        except InputError as error:
            problems += error.problems
        end = span.stop
        # The rest of a list item that held the fence would otherwise read as indented code.
        margin = " " * fence.margin
        for index in range(end, len(lines)) if margin else ():
            if lines[index].strip() and not lines[index].startswith(margin):
                break
            lines[index] = lines[index].removeprefix(margin)
    if problems:
        raise InputError(*problems)
    return parts + prose_of(lines[end:], start.below(end))
