"""Markdown examples: prose with `diff` fences."""

import re

from ..model import Diff, InputError, Location, Problem, Prose
from ..suggest import closest
from .fences import find_fences
from .files import split_lines
from .prose import prose_of
from .written_diff import Languages, fence_diffs

_OUR_KEYS = re.compile(r"\s*---\s*\n(?:(?!---).*\n)*?\s*(?:base|before|after|select|setup|given)\s*:", re.IGNORECASE)


def looks_like_markdown_example(text: str) -> bool:
    """Even with its fence mistyped, so that the author is told."""
    return bool(_OUR_KEYS.match(text)) or any(
        fence.diff_options is not None or closest(fence.info.partition(" ")[0], ["diff"], cutoff=75)
        for fence in find_fences(text.split("\n"))
    )


def take_heading(text: str) -> tuple[str, str]:
    """An opening `# Heading`, and the text with a blank line in its place."""
    found = re.match(r"(\s*)# +(.*)", text)
    return (found[2].strip(" #\t").replace("`", ""), found[1] + text[found.end() :]) if found else ("", text)


def read_markdown(text: str, start: Location, languages: Languages) -> list[Diff | Prose]:
    lines = split_lines(text)
    parts: list[Diff | Prose] = []
    problems: list[Problem] = []
    end = 0
    for fence in find_fences(lines.copy()):
        if fence.diff_options is None:
            continue
        parts += prose_of(lines[end : fence.start], start.below(end))
        try:
            parts += fence_diffs(fence, start, languages)
        except InputError as error:
            problems += error.problems
        end = fence.end
        # The rest of a list item that held the fence would otherwise read as indented code.
        margin = " " * len(fence.prefix)
        for index in range(end, len(lines)) if margin else ():
            if lines[index].strip() and not lines[index].startswith(margin):
                break
            lines[index] = lines[index].removeprefix(margin)
    if problems:
        raise InputError(*problems)
    return parts + prose_of(lines[end:], start.below(end))
