"""Finding the secrets of the author's environment in what a run left."""

import html
import json
import os
import re
from collections.abc import Container
from urllib.parse import quote

_SECRET_NAME = re.compile(r"(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(?![A-Z])|_PASS$")
# A switch or a count, as in `USE_TOKEN=true` and `MAX_TOKENS=512`.
_NO_SECRET = re.compile(r".{0,3}|true|false|none|null|\d{0,5}", re.IGNORECASE)
_TOO_LONG_FOR_CHANCE = 8
_TELLING_PIECE = 16


def leaked_variable(text: str, set_by_the_example: Container[str]) -> str:
    """The name of an inherited variable that is named like a secret, and whose value the text holds."""
    # A long value may be wrapped over several lines, also inside a box.
    joined = _unwrapped(text)
    for name, value in sorted(os.environ.items()):
        value = value.strip()
        if name in set_by_the_example or not _SECRET_NAME.search(name.upper()) or _NO_SECRET.fullmatch(value):
            continue
        is_long = len(_unwrapped(value)) >= _TOO_LONG_FOR_CHANCE
        spellings = _spellings(value)
        if is_long:
            is_leaked = any(piece in joined for spelling in spellings for piece in _pieces(spelling))
        else:
            is_leaked = any(re.search(rf"(?<![^\W_]){re.escape(one)}(?![^\W_])", text) for one in spellings)
        if is_leaked:
            return name
    return ""


def _spellings(value: str) -> set[str]:
    """The forms in which a value may be printed: alone, and inside a dict, JSON, markup or a URL."""
    quoted = (repr(value), ascii(value), json.dumps(value), repr(os.fsencode(value))[1:])
    return {value, html.escape(value), quote(os.fsencode(value), safe=""), *(text[1:-1] for text in quoted)}


def _pieces(value: str) -> list[str]:
    """The substrings of a value that give it away, since a table may cut it short or fold it among other columns.

    A path or a URL counts only whole, as it shares its start with harmless ones.
    """
    whole = _unwrapped(value)
    size = len(whole) if os.path.isabs(value) or "://" in value else min(len(whole), _TELLING_PIECE)
    return [whole[start : start + size] for start in range(len(whole) - size + 1)]


def _unwrapped(text: str) -> str:
    return re.sub(r"[\s│┃]+|\\[nr]", "", text)
