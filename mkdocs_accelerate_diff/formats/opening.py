"""How a script describes itself: in a docstring or a comment, above or just below its imports."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from ..markup.prose import prose_of
from ..model import Diff, Line, Location, Prose
from ..syntax import python
from ..syntax.outline import Outline
from .comments import is_credit, is_licence, is_old_code, is_pragma, words_of
from .plain_text import as_markdown

_PREAMBLE = re.compile(
    r"""(?:import|from|use|using|package|require|set)\b|#\s*(?:include|pragma)|<\?php"""
    r"""|__\w+__ =|[ru]?["']|.*\brequire\("""
)
_STRING_START = re.compile(r"""[(rRuU]*["']""")
_SCRIPT_METADATA = re.compile(r"# /// \w")
_FEWEST_WORDS = 3


class Description(NamedTuple):
    explanation: tuple[Prose, ...]
    lines: frozenset[Location]
    """Where both sides' descriptions and licences stand. A diff need not show those changes."""


class _Passage(NamedTuple):
    """A docstring or a comment block."""

    paragraphs: list[str]
    """Without any licence."""
    lines: Sequence[Line]


def description_of(diff: Diff, hide: Sequence[str]) -> Description:
    """Returns the paragraphs of the result's opening that the starting file lacks, and the lines of both openings.

    After the first paragraph, those that match `hide` are left out.
    """
    known = _passages(diff.before, diff.language, frozenset())
    said = frozenset(_key(paragraph) for passage in known for paragraph in passage.paragraphs)
    own = _passages(diff.after, diff.language, said)
    new = [(text, passage) for passage in own for text in passage.paragraphs if _key(text) not in said]
    new[1:] = [(text, passage) for text, passage in new[1:] if not _matches(hide, text)]
    markdown = as_markdown("\n\n".join(text for text, _ in new))
    explanation = prose_of(markdown.split("\n"), new[0][1].lines[0].origin) if new else []
    return Description(tuple(explanation), frozenset(line.origin for each in (*known, *own) for line in each.lines))


def _matches(patterns: Sequence[str], paragraph: str) -> bool:
    return any(re.search(pattern, line) for pattern in patterns for line in paragraph.split("\n"))


def _key(paragraph: str) -> str:
    return " ".join(re.findall(r"\w+", paragraph))


def _passages(lines: Sequence[Line], language: str, said: frozenset[str]) -> list[_Passage]:
    """Returns the file's licence and description.

    A passage whose paragraphs are all in `said` does not end the search.
    """
    docstring = _docstring(lines) if language == "python" else None
    passages = [docstring] if docstring else []
    outline = Outline([line.text for line in lines], language, is_whole=True)
    for block, is_at_top in _opening_comments(outline):
        is_described = any(_key(text) not in said for passage in passages for text in passage.paragraphs)
        words = words_of(outline.texts[block.start : block.stop])
        paragraphs = _paragraphs(words)
        is_set_apart = not "".join(outline.texts[block.stop : block.stop + 1]).strip() or not (words[0] or words[-1])
        # Any other comment is about the code below it.
        describes = (is_at_top and is_set_apart) if is_described else (is_at_top or is_set_apart)
        has_licence = any(map(is_credit, words)) or is_licence(" ".join(words))
        is_header = has_licence and (is_at_top or not paragraphs)
        if is_header or (describes and _is_description(paragraphs)):
            passages.append(_Passage(paragraphs, lines[block.start : block.stop]))
    return passages


def _is_description(paragraphs: list[str]) -> bool:
    # Each character of a script without spaces counts as a word.
    words = re.findall(r"[\u3040-\u9fff]|[^\W\d_]+", " ".join(paragraphs))
    return len(words) >= _FEWEST_WORDS and not is_old_code(paragraphs[0])


def _docstring(lines: Sequence[Line]) -> _Passage | None:
    """The string that stands first in the module, or first after its imports."""
    has_bare_string = any(_STRING_START.match(line.text) for line in lines)
    parsed = python.parse(lines, fragment=False) if has_bare_string else None
    if not isinstance(parsed, python.Parsed):
        return None
    body = list(dropwhile(lambda node: isinstance(node, ast.Import | ast.ImportFrom), parsed.tree.body))
    if not (text := ast.get_docstring(ast.Module(body, []))):
        return None
    node = body[0]
    shares_a_line = node.col_offset or (body[1:] and body[1].lineno == node.end_lineno)
    if shares_a_line or (node is not parsed.tree.body[0] and not _is_description([text])):
        return None
    texts = ["" if re.fullmatch(r"([-=*#^+])\1{2,}\s*", text) else text for text in text.split("\n")]
    return _Passage(_paragraphs(texts), lines[node.lineno - 1 : node.end_lineno])


def _paragraphs(texts: Sequence[str]) -> list[str]:
    """Splits the lines into paragraphs, without credits and licences. A fence stays whole."""
    groups: list[list[str]] = []
    for is_text, group in groupby(texts, lambda text: bool(text.strip())):
        if groups and sum(text.lstrip().startswith(("```", "~~~")) for text in groups[-1]) % 2:
            groups[-1] += group
        elif is_text:
            groups.append(list(group))
    paragraphs = ("\n".join(text for text in group if not is_credit(text)) for group in groups)
    return [paragraph for paragraph in paragraphs if paragraph and not is_licence(paragraph)]


def _opening_comments(outline: Outline) -> Iterator[tuple[range, bool]]:
    """Each comment block before the first code that is no import, and whether it stands above all code."""
    at, is_at_top = 0, True
    while at < len(outline.texts):
        if outline.is_comment(at):
            block = outline.comment_block(at)
            if prose := _without_pragmas(block, outline.texts):
                yield prose, is_at_top
            at = block.stop
        elif outline.code(at) and not outline.code(at).startswith("#!"):
            end = max(outline.end_of_statement_from(at), at + 1)
            is_guarded_import = outline.code(at).startswith(("if ", "try:")) and "__name__" not in outline.code(at)
            if not any(_PREAMBLE.match(outline.code(own)) for own in range(at, end if is_guarded_import else at + 1)):
                return
            at, is_at_top = end, False
        else:
            at += 1


def _without_pragmas(block: range, texts: Sequence[str]) -> range:
    """The part of a comment block between the lines that tools read, which may be the lesson."""
    metadata = next((at for at in block if _SCRIPT_METADATA.match(texts[at])), None)
    if metadata is not None:
        end = next((at + 1 for at in range(metadata, block.stop) if texts[at].rstrip() == "# ///"), block.stop)
        block = max(range(block.start, metadata), range(end, block.stop), key=len)
    rest = list(dropwhile(lambda at: is_pragma(texts[at]), block))
    while rest and is_pragma(texts[rest[-1]]) and not texts[rest[-1]].rstrip().endswith("."):
        rest.pop()
    return range(rest[0], rest[-1] + 1) if rest else range(0)
