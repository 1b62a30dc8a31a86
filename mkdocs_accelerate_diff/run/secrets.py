"""Finding the secrets of the author's environment in what a run left."""

import os
import re
from collections.abc import Container

_SECRET_NAME = re.compile(r"(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(?![A-Z])|_PASS$")
# A switch or a count, as in `USE_TOKEN=true` and `MAX_TOKENS=512`.
_NO_SECRET = re.compile(r".{0,3}|true|false|none|null|\d{0,5}", re.IGNORECASE)
_TOO_LONG_FOR_CHANCE = 8


def leaked_variable(text: str, set_by_the_example: Container[str]) -> str:
    """The name of an inherited variable that is named like a secret, and whose value the text holds."""
    # A long value may be wrapped over several lines, also inside a box.
    joined = _unwrapped(text)
    for name, value in sorted(os.environ.items()):
        value = value.strip()
        if name in set_by_the_example or not _SECRET_NAME.search(name.upper()) or _NO_SECRET.fullmatch(value):
            continue
        is_long = len(_unwrapped(value)) >= _TOO_LONG_FOR_CHANCE
        if _unwrapped(value) in joined if is_long else re.search(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", text):
            return name
    return ""


def _unwrapped(text: str) -> str:
    return re.sub(r"[\s│┃]+|\\[nr]", "", text)
