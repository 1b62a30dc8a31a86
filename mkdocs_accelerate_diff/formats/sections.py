"""The original tool's format: `##` between sections, and diffs in `<pre>`."""

import re

from ..config.fence_options import FenceOptions
from ..files import split_lines
from ..languages import Languages
from ..markup.fences import UNCLOSED, fence_at
from ..markup.prose import prose_of
from ..model import Diff, Location, Prose, refusal
from .typed import written_diff

_OPENING = re.compile(r"\s*<pre(?:\s[^>]*)?>(<code(?:\s[^>]*)?>)?", re.IGNORECASE)
_CLOSING = re.compile(r"</pre\s*>\s*$", re.IGNORECASE)
_EXACT = FenceOptions.model_validate({"gutter": "0"})


def looks_like_sections(text: str) -> bool:
    has_separator = re.search(r"(?m)^[ \t]*##[ \t]*$", text)
    if re.search(r"(?im)^[ \t]*<pre[\s>]", text):
        # With neither a separator nor a marker, it is one of the original tool's templates.
        starts_with_pre = _OPENING.match(text) or text.lstrip().startswith("---")
        return bool(has_separator or (starts_with_pre and re.search(r"(?m)^[+-]", text)))
    return bool(has_separator and text.lstrip().startswith(("##", "---")) and re.search(r"(?im)^\+|</pre>", text))


def unwrap_template(text: str, start: Location) -> tuple[str, Location]:
    """Returns a template's code without the `<pre>` that the original tool puts around it, and where it starts."""
    found = re.fullmatch(r"(\s*<pre>\n?)(.*?)</pre>\s*", text, re.DOTALL | re.IGNORECASE)
    return (found[2], start.below(found[1].count("\n"))) if found else (text, start)


def read_sections(text: str, start: Location, languages: Languages) -> list[Diff | Prose]:
    lines = split_lines(text)
    parts: list[Diff | Prose] = []
    index = prose_start = 0
    while index < len(lines):
        opening = _OPENING.match(lines[index])
        if fence := fence_at(lines, index):
            if not fence.closed:
                raise refusal(start.below(index), UNCLOSED)
            index += fence.height
        elif opening or lines[index].strip() == "##":
            parts += prose_of(lines[prose_start:index], start.below(prose_start))
            if opening:
                code, first, index = _read_pre(lines, index, opening.end(), start)
                parts.append(written_diff(code, start.below(first), _EXACT, languages))
            index = prose_start = index + 1
        else:
            index += 1
    if not any(isinstance(part, Diff) for part in parts):
        raise refusal(start, "There is no diff here. Put it between <pre> and </pre>, with <pre> on its own line.")
    return parts + prose_of(lines[prose_start:], start.below(prose_start))


def _read_pre(lines: list[str], opening: int, column: int, start: Location) -> tuple[list[str], int, int]:
    """The block's code, the index of its first line, and the index of the line that closes it."""
    code: list[str] = []
    first = opening if lines[opening][column:].strip() else opening + 1
    for index in range(first, len(lines)):
        text = lines[index][column:] if index == opening else lines[index]
        closing = _CLOSING.search(text)
        if closing and text.lower().count("</pre") > text.lower().count("<pre"):
            last = text[: closing.start()].removesuffix("</code>" if "<code" in lines[opening][:column] else "")
            code += [last] if last.strip() else []
            if not code:
                raise refusal(start.below(opening), "This <pre> is empty. Put the diff in it.")
            return code, first, index
        if _OPENING.fullmatch(text) and code and code[-1].strip() == "##":
            break
        code.append(text)
    raise refusal(start.below(opening), "This <pre> is never closed. Put </pre> at the end of the diff's last line.")
