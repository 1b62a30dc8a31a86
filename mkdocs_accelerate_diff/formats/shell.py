"""Finding the shell commands in a block of a page."""

import re
from collections.abc import Iterator

from ..markup.code_directives import CELL, IPYTHON
from ..markup.shell import SESSIONS, SHELLS, escaped_to_shell, has_prompts, typed_into_shell
from ..model import Block, Document, Kind, Line, Snippet
from ..syntax.guess import guess_language
from .fence_info import settings_size

_SCRIPT = r"[\w./-]+\.(?:py|sh)\b"
_ADDRESS = re.compile(rf"https?://{_SCRIPT}")
_SAVED_AS = re.compile(
    rf"(?i)\b(?:save[ds]?|create|call(?:ed)?|named?|put|write|paste|copy)\b[^.`]{{0,50}}`+({_SCRIPT})"
)
_HEADING = re.compile(rf"(?:#|%%writefile) *(?:file(?:name)?: *)?({_SCRIPT}):?\s*$")


def shell_of(block: Block) -> Snippet | None:
    if block.is_left_open:
        return None
    is_python = block.language.startswith(("py", "ipy")) or block.directive == IPYTHON
    if not (is_python or block.language in ("", *SHELLS, *SESSIONS)) or "include" in block.directive:
        return None
    is_python |= block.directive == CELL and not block.language
    if is_python and not any(text.lstrip().startswith(("!", "%")) or "= !" in text for text in block.body):
        return None
    size = settings_size(block)
    lines = [Line(Kind.ADDED, text, block.location.below(at + 1)) for at, text in enumerate(block.body)][size:]
    if is_python:
        escaped = escaped_to_shell(lines)
        return Snippet("bash", escaped, block.ignore, is_inline=True) if escaped else None
    is_prompted = has_prompts(lines)
    if not any(line.text.strip() for line in lines):
        return None
    if not (block.language or is_prompted or guess_language(block.body[size:], "python") == "bash"):
        return None
    typed, failing = typed_into_shell(lines)
    # With no prompt, a session's lines may all be output.
    is_guessed = not is_prompted and block.language not in SHELLS
    is_inline = not block.language or block.directive == CELL
    return Snippet("bash", typed, block.ignore, failing, is_whole=True, is_guessed=is_guessed, is_inline=is_inline)


def scripts_named_in(document: Document) -> Iterator[str]:
    """Yields the addresses of the scripts that the page links to, and the names of those that it has readers write."""
    text = "\n".join(document.lines)
    yield from _ADDRESS.findall(text)
    yield from _SAVED_AS.findall(text)
    for block in document.blocks:
        if block.language.startswith("py") and "include" not in block.directive:
            yield from re.findall(_SCRIPT, " ".join((block.options, *block.settings)))
            yield from _HEADING.findall("".join(block.body[:1]))
