"""Finding the code to check in a block of a page."""

import re
from collections.abc import Sequence

from ..languages import ALIASES
from ..markup.code_directives import CELL, IPYTHON, includes_a_file, opens_with_an_import
from ..markup.ipython import as_python, foreign_magic, whole_statements, without_markers
from ..markup.sessions import is_session, typed_in
from ..model import Block, Kind, Line, Location, Skipped, Snippet
from ..suggest import closest
from ..syntax.data import DATA_LANGUAGES
from ..syntax.guess import guess_language
from .fence_info import settings_size

_PYTHON = re.compile(
    r"(?:py|python|ipython|pycon|python-console|python-repl|doctest|testcode|testsetup|pyodide)3?(?:\+\w+)?"
)
_DATA = {"yaml": "yaml", "yml": "yaml", "json": "json", "toml": "toml"}
_MARKED_TO_FAIL = re.compile(r"raises-exception|^:(?:okexcept|raises):|^(?:#\| *)?error *[:=] *true\b", re.IGNORECASE)
# Java, Scala and Swift have imports too.
_FOREIGN_IMPORT = re.compile(r"\s*import (?:[A-Z]|\w+\.[\w.]+$)")
_INCLUDED_CODE = re.compile(r"\.(?:pyi?|ya?ml|json|toml)\b")


def snippet_of(block: Block, may_guess: bool, kernel: str) -> Snippet | Skipped | None:
    """Returns the block's code, or why it is skipped, or None if it is in no language that is checked.

    With `may_guess`, a block with no language is Python unless it looks otherwise.
    """
    if includes_a_file(block.directive, block.options):
        is_ours = _INCLUDED_CODE.search(block.options)
        return Skipped(block.location, "a directive includes its code from another file") if is_ours else None
    size = settings_size(block)
    lines = [Line(Kind.ADDED, text, block.location.below(at + 1)) for at, text in enumerate(block.body)][size:]
    texts = block.body[size:]
    if not any(text.strip() for text in texts):
        return None
    language, place = block.language or (kernel if block.directive == CELL else ""), lines[0].origin
    if language in _DATA:
        return Snippet(_DATA[language], tuple(lines), block.ignore)
    if _PYTHON.fullmatch(language) or (not language and is_session(texts)):
        return _python(block, lines, is_guessed=False)
    if block.directive == CELL:
        return Skipped(place, f"a cell is in {language}, not Python")
    if language:
        is_misspelt = language not in ALIASES and closest(language, ["python"], cutoff=80)
        return Skipped(place, f"a block's language is '{language}', not 'python'") if is_misspelt else None
    return _unlabelled(block, lines, may_guess or bool(block.directive) or not block.marks)


def is_marked_to_fail(block: Block) -> bool:
    """Whether the options of a directive or of a Quarto cell say that the block raises an error."""
    comments = (text for text in block.body if text.startswith("#|"))
    settings = (*block.settings, *block.body[: settings_size(block)], *comments, *block.options.split(","))
    return any(_MARKED_TO_FAIL.search(text.strip()) for text in settings)


def _unlabelled(block: Block, lines: list[Line], may_guess: bool) -> Snippet | Skipped | None:
    texts = [line.text for line in lines]
    guess = guess_language(texts, "python")
    if opens_with_an_import(texts) and guess in ("python", None):
        return _python(block, lines, is_guessed=any(map(_FOREIGN_IMPORT.match, texts)))
    if guess == "python" and may_guess:
        return _python(block, lines, is_guessed=True)
    if guess == "python" or (guess in DATA_LANGUAGES and block.marks):
        return Skipped(lines[0].origin, "a block that looks like code states no language")
    return None


def _python(block: Block, lines: Sequence[Line], is_guessed: bool) -> Snippet | Skipped | None:
    marked: set[Location] = set()
    failing: set[Location] = set()
    if block.directive == IPYTHON:
        lines, marked = without_markers(lines)
    has_prompts = is_session([line.text for line in lines])
    if has_prompts:
        lines, failing = typed_in(lines)
    if magic := foreign_magic([line.text for line in lines]):
        return Skipped(lines[0].origin, f"a cell is given to {magic}, so it is not run as Python")
    is_cell = block.directive == CELL and not has_prompts
    code = as_python(lines, is_cell)
    failing |= whole_statements(code, marked)
    snippet = Snippet("python", tuple(code), block.ignore, frozenset(failing), is_whole=is_cell, is_guessed=is_guessed)
    return snippet if code else None
