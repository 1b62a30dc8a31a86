"""The text of a directive on a Markdown page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..config.declared import validate
from ..config.directive_options import ExampleOptions, IndexOptions
from ..model import Location, refusal
from ..suggest import closest
from .arguments import split_arguments
from .fences import without_code

START = re.compile(r"<[ ]?(accelerate[-_ ]?([a-z]+))\b", re.IGNORECASE)
_WORDS = ("example", "index")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


class ExampleDirective(NamedTuple):
    name: str
    options: ExampleOptions


def is_directive(text: str) -> bool:
    """Whether the text starts like a directive, even a misspelt one. `<accelerate-config>` does not."""
    start = START.match(text)
    return bool(start and (start[2] in _WORDS or closest(start[2], _WORDS, cutoff=75)))


def stands_alone(line: str) -> bool:
    return is_directive(line) and ">" not in _QUOTED.sub("", line)[:-1]


def directives_in(text: str) -> Iterator[tuple[int, str]]:
    """Finds the directives outside code and comments. Yields each one's line number, and the line from there on."""
    if START.search(text):
        for number, (line, visible) in enumerate(zip(text.split("\n"), without_code(text).split("\n"), strict=True), 1):
            for found in START.finditer(visible):
                if is_directive(line[found.start() :]):
                    yield number, line[found.start() :].rstrip()


def read_directive(text: str, location: Location) -> ExampleDirective | IndexOptions:
    start = START.match(text)
    assert start
    word = start[2].lower()
    if word not in _WORDS:
        raise refusal(location, f"Unknown directive '{start[1]}'. Did you mean 'accelerate-{closest(word, _WORDS)}'?")
    if not text.endswith(">"):
        raise refusal(location, f"`{text}` lacks its closing `>`. Write the whole directive on one line.")
    arguments = split_arguments(text[start.end() : -1].removesuffix("/").lstrip(" :"), location)
    # A name may hold spaces, so it runs up to the first option.
    count = 0
    for key, value in arguments if word == "example" else ():
        if key or (count and closest(value, ["collapsed"], cutoff=85)):
            break
        count += 1
    values = {key or value.lower(): value if key else True for key, value in arguments[count:]}
    if word == "index":
        return validate(IndexOptions, values, lambda _: location)
    if not count:
        raise refusal(location, "The directive names no example. Write `<accelerate-example: name>`.")
    name = " ".join(value for _, value in arguments[:count])
    return ExampleDirective(name, validate(ExampleOptions, values, lambda _: location))
