"""What a reader is told to type into a shell: a block without its prompts and output, or a cell's `!` lines."""

import re
from collections.abc import Sequence

from ..model import Line, Location

SHELLS = ("bash", "sh", "shell", "zsh", "ksh", "shell-script", "shellscript")
SESSIONS = ("console", "shell-session", "sh-session", "shellsession", "bash-session", "terminal")
# As in `$ `, `(venv) $ ` and `me@host:~/kit$ `. A `#` is more often a comment than root's prompt.
_PROMPT = re.compile(
    r"\s*(?:\([\w.-]+\) ?)?(?:\[[^\]]*@[^\]]*\]|[\w.-]+@[\w.-]+(?:[: ][\w~/.-]*)? ?|~[\w/.-]* ?)?[$%❯➜] +"
)
_SECOND_PROMPT = re.compile(r"\s*> +")
_FAILURE = re.compile(r"(?i)\berror\b|no such (?:option|command|file)|unrecognized|invalid (?:choice|value)")
_ESCAPE = re.compile(r"\s*(?:\w+ *= *)?!(?!=) *|\s*(?=%(?:pip|cd|run) )")
_SHELL_CELL = re.compile(r"\s*%%(?:bash|sh|shell|script (?:ba|z)?sh)\b")
_GOES_ON = re.compile(r"\\\s*(?:#.*)?$")


def has_prompts(lines: Sequence[Line]) -> bool:
    return any(_PROMPT.match(line.text) for line in lines)


def typed_into_shell(lines: Sequence[Line]) -> tuple[tuple[Line, ...], frozenset[Location]]:
    """The lines without prompts and with output blanked, and the places of the commands that are shown to fail."""
    if not has_prompts(lines):
        is_prompted = bool(lines) and _SECOND_PROMPT.match(lines[0].text)
        return _typed(lines, _SECOND_PROMPT) if is_prompted else (tuple(lines), frozenset())
    return _typed(lines, _PROMPT)


def _typed(lines: Sequence[Line], prompt: re.Pattern[str]) -> tuple[tuple[Line, ...], frozenset[Location]]:
    typed: list[Line] = []
    command: list[Line] = []
    failing: set[Location] = set()
    for line in lines:
        if _continues(command, line) and typed[-1] is command[-1]:
            command.append(_after(_SECOND_PROMPT, line))
        elif prompt.match(line.text):
            command = [_after(prompt, line)]
        else:
            failing.update(one.origin for one in command if _FAILURE.search(line.text))
            typed.append(line.with_text(""))
            continue
        typed.append(command[-1])
    return tuple(typed), frozenset(failing)


def _continues(command: Sequence[Line], line: Line) -> bool:
    if not command or _PROMPT.match(line.text):
        return False
    # In a command of several lines, one more flag is no output, even if the `\` above it is missing.
    is_more = len(command) > 1 and line.text.lstrip().startswith(("--", "#"))
    text = re.sub(r"""\\.|'[^']*'|"[^"]*"|\s#.*""", "", "\n".join(one.text for one in command))
    return is_more or bool(_GOES_ON.search(command[-1].text)) or "'" in text or '"' in text


def _after(prompt: re.Pattern[str], line: Line) -> Line:
    found = prompt.match(line.text)
    return line.with_text(line.text[found.end() :]) if found else line


def escaped_to_shell(lines: Sequence[Line]) -> tuple[Line, ...]:
    """The shell commands in IPython code: a `%%bash` cell, `!` lines, `%pip` and the like. Empty if there are none."""
    if lines and _SHELL_CELL.match(lines[0].text):
        return tuple(lines[1:])
    if not any("!" in line.text or "%" in line.text for line in lines):
        return ()
    typed, _ = _typed(lines, _ESCAPE)
    return typed if any(line.text for line in typed) else ()
