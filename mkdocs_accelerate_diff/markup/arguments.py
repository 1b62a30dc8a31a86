"""The `key=value` words of a fence or a directive."""

import re

from ..model import Location, refusal

_ARGUMENT = re.compile(r"""\s*(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'(?!\w)|[“„]([^“”]*)[”“]|([^\s"“][^\s"]*))""")


def split_arguments(text: str, location: Location) -> list[tuple[str | None, str]]:
    """Each key with its value. A bare word has no key."""
    arguments: list[tuple[str | None, str]] = []
    position = 0
    while position < len(text.rstrip()):
        found = _ARGUMENT.match(text, position)
        if not found:
            raise refusal(location, f"The quote in `{text[position:].strip()}` is never closed. Close it.")
        key = found[1] and found[1].lower()
        if key and key in dict(arguments):
            raise refusal(location, f"'{key}' is given twice. Keep one.")
        arguments.append((key, next(value for value in found.groups()[1:] if value is not None)))
        position = found.end()
    return arguments
