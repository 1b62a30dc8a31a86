"""Languages by name and by file name. A language is its main Pygments alias."""

from functools import cache
from typing import NamedTuple

from pygments.lexers import find_lexer_class_by_name, find_lexer_class_for_filename, get_all_lexers
from pygments.util import ClassNotFound

from .suggest import hint

ALIASES = frozenset(alias for lexer in get_all_lexers(plugins=False) for alias in lexer[1])
# Asking Pygments about a file name tries every lexer's patterns, so the commonest are answered here.
_SUFFIXES = {"py": "python", "yml": "yaml", "yaml": "yaml", "json": "json", "toml": "toml", "sql": "sql", "txt": "text"}


class Languages(NamedTuple):
    """What is known of a diff's language before it is read."""

    stated: str | None
    """The language in the front matter."""
    default: str
    """The site's language."""
    wild: bool = False
    """Whether the diff is a fence on an ordinary page rather than in an example, so it may be in any language."""


def language_of_file(name: str) -> str | None:
    name = name.replace("\\", "/").rpartition("/")[2]
    stem, _, suffix = name.rpartition(".")
    if stem.startswith(("requirements", "constraints")) and suffix in ("in", "pip"):
        return "text"
    return (_SUFFIXES.get(suffix.lower()) if stem else None) or _ask_pygments(name)


@cache
def _ask_pygments(name: str) -> str | None:
    lexer = name and (find_lexer_class_for_filename(name) or find_lexer_class_for_filename(name.lower()))
    return lexer.aliases[0] if lexer and lexer.aliases else None


def language_named(name: str) -> str:
    """The main Pygments alias of a language."""
    name = name.lower()
    name = {"yml": "yaml", "txt": "text", "plain": "text", "plaintext": "text", "none": "text"}.get(name, name)
    try:
        return find_lexer_class_by_name(name).aliases[0]
    except ClassNotFound:
        raise ValueError(f"'{name}' is no language that Pygments knows. {hint(name, ALIASES, 'Use text.')}") from None


def suffix_for(language: str) -> str:
    patterns = find_lexer_class_by_name(language).filenames
    return next((pattern[1:] for pattern in patterns if pattern.startswith("*.") and pattern[2:].isalnum()), "")
