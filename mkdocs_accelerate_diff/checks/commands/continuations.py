"""Finds each `\\` that is missing, or does not join the lines that its author meant it to."""

import re
from collections.abc import Collection, Sequence

from ...model import Line, Problem, Span, is_elision

_QUOTED = re.compile(r"""\\[^ \t]|'[^']*'|"(?:\\.|[^"\\])*\"""")
_COMMENT = re.compile(r"(?<!\S)#")
# Some markup needs the backslash doubled.
_END = re.compile(r"\\{1,2}(?=\s*$)")
_FLAG = re.compile(r"\s*--?[A-Za-z][\w.-]*(?:[= ]|$)")
# A list of options has a description beside each, or several spellings.
_HELP = re.compile(r"\s*-[\w-]+(?:, -|(?: \S+)? {2,}[A-Za-z]+ |(?: [A-Za-z]+){4})")
_COMMAND = re.compile(r"\s*(?:\w+=\S* +)*[a-z./%][\w./-]*(?:\s|$)|\s*\w+=\S")
# Material for MkDocs takes these off the page.
_ANNOTATION = re.compile(r"# ?\(\d+\)!?\s*$")

_AFTER_COMMENT = "A comment after `\\` ends the command here. Move the comment above the command."
_AFTER_BLANK = "A blank after `\\` ends the command here. Remove it."
_COMMENT_LINE = "This comment ends the command, so the lines below it are lost. Move it above the command."
_BLANK_LINE = "The blank line below this `\\` ends the command. Remove that line."
_MISSING = "The command ends here, so the flags below it are lost. End this line with `\\`."
_AT_THE_END = "The block ends with `\\`, so a shell waits for more. Remove it, or add what is missing."


def mend_continuations(
    lines: Sequence[Line], texts: Sequence[str], quoted: Collection[int], ends_here: bool
) -> tuple[str, list[Problem]]:
    """Joins each command onto one line, moving no character, and returns that source and the broken continuations.

    The `quoted` rows end inside a string or a here-document, and are left alone.
    """
    codes = [text if row in quoted else _without_comment(text) for row, text in enumerate(texts)]
    pieces: list[str] = []
    problems: list[Problem] = []
    first = None
    for row, (line, text, code) in enumerate(zip(lines, texts, codes, strict=True)):
        if row in quoted or not code.strip():
            is_inside = first is not None and row not in quoted
            pieces.append(" " * (len(text) + 1) if is_inside else f"{text}\n")
            first = row if first is None and row in quoted else first
            continue
        first = row if first is None else first
        below = next((at for at in range(row + 1, len(codes)) if codes[at].strip()), None)
        has_flags_below = below is not None and bool(_FLAG.match(codes[below])) and not _HELP.match(codes[below])
        end = _END.search(code)
        fault = None
        if end:
            goes_on = below == row + 1 or has_flags_below
            fault = _after_backslash(lines, row, end, below, goes_on, ends_here)
        else:
            goes_on = below == row + 1 and has_flags_below and _may_go_on(codes[first : row + 1])
            fault = _at(line, len(code.rstrip()) - 1, _MISSING) if goes_on else None
        is_told = fault and _COMMAND.match(codes[first]) and not is_elision(code.rstrip("\\ "))
        problems += [fault] if fault and is_told else []
        pieces.append(code[: end.start() if end else None].ljust(len(text)) + (" " if goes_on else "\n"))
        first = first if goes_on else None
    return "".join(pieces), problems


def _without_comment(text: str) -> str:
    comment = _COMMENT.search(_QUOTED.sub(lambda found: "_" * len(found[0]), text))
    return text[: comment.start()] if comment else text


def _may_go_on(command: Sequence[str]) -> bool:
    """Whether flags on the next line can only be meant for it, and are not what it prints."""
    text = " ".join(command)
    is_other_shell = text.rstrip().endswith(("^", "`", ":", "(", "_", "..."))
    asks_for_help = re.search(r"(?<!\S)(?:-h|--help|help)(?!\S)", text)
    starts_a_script = re.search(r"\.py\b| --?\w", text)
    return bool(_COMMAND.match(text) and starts_a_script) and not (is_other_shell or asks_for_help or "=(" in text)


def _after_backslash(
    lines: Sequence[Line], row: int, end: re.Match[str], below: int | None, goes_on: bool, ends_here: bool
) -> Problem | None:
    line, rest = lines[row], lines[row].text[end.end() :]
    if below is None:
        is_apart = not line.text[end.start() - 1 : end.start()].strip()
        # A comment below may stand for the flags that are left out.
        is_last = not any(other.text.strip() for other in lines[row + 1 :])
        return _at(line, end.start(), _AT_THE_END) if ends_here and is_apart and is_last and not rest.strip() else None
    if not goes_on or _ANNOTATION.search(rest):
        return None
    if rest:
        return _at(line, end.start(), _AFTER_COMMENT if rest.strip() else _AFTER_BLANK)
    if below == row + 1 or "..." in lines[row + 1].text:
        return None
    between = lines[row + 1]
    return (
        _at(between, between.text.find("#"), _COMMENT_LINE)
        if between.text.strip()
        else _at(line, end.start(), _BLANK_LINE)
    )


def _at(line: Line, start: int, message: str) -> Problem:
    return Problem(line.origin, "command", message, Span(line.text, start, max(start + 1, len(line.text.rstrip()))))
