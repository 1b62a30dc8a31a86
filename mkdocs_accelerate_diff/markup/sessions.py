"""The code in a block that shows an interactive session."""

import re
from collections.abc import Sequence

from ..model import Line, Location
from ..syntax.masking import bracket_balance, mask

_PROMPT = re.compile(r"\s*(?:>>>|In ?\[\d*\]:)(?: |$)")
_CONTINUATION = re.compile(r"\s*(?:\.\.\.|\.{3,}:)(?: |$)")
_TABBED = re.compile(r"\s*(?:>>>|\.\.\.)\t")
_LONGEST_STATEMENT = 200


def is_session(texts: Sequence[str]) -> bool:
    return any(map(_PROMPT.match, texts))


def typed_in(lines: Sequence[Line]) -> tuple[list[Line], set[Location]]:
    """A session's code without prompts and output, and the places of the statements that are shown to fail."""
    code: list[Line] = []
    failing: set[Location] = set()
    statement: list[Line] = []
    is_output = False
    # A prompt in a string belongs to a docstring that the block shows.
    first = next((at for at, text in enumerate(mask([line.text for line in lines])) if _PROMPT.match(text)), len(lines))
    # A tab after a prompt counts as spaces, as it does for doctest.
    for line in (x._replace(text=x.text.expandtabs()) if _TABBED.match(x.text) else x for x in lines[first:]):
        if prompt := _PROMPT.match(line.text):
            statement, is_output = [], False
        elif not is_output:
            prompt = _CONTINUATION.match(line.text)
            # Authors forget the dots inside brackets.
            is_output = not prompt and not is_unfinished([typed.text for typed in statement])
        if not is_output:
            statement.append(line._replace(text=line.text[prompt.end() :] if prompt else line.text))
            code.append(statement[-1])
        elif re.match(r"\s*(?:Traceback\b|[\w.]*(?:Error|Exception)\b)", line.text):
            failing.update(typed.origin for typed in statement)
    return [*lines[:first], *code], failing


def is_unfinished(statement: Sequence[str]) -> bool:
    masked = mask(statement) if len(statement) < _LONGEST_STATEMENT else [""]
    is_in_a_string = any(sum(text.count(quotes) for text in statement) % 2 for quotes in ('"""', "'''"))
    return is_in_a_string or sum(map(bracket_balance, masked)) > 0 or masked[-1].endswith("\\")
