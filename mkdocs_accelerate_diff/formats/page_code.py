"""All the code of a page, or of a Python file's docstrings."""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..caching import Memo
from ..config.values import listed
from ..config.yaml_text import load_yaml
from ..files import read_text, split_lines
from ..markup.docstrings import docstring_documents, may_hold_code
from ..markup.fences import markdown_document
from ..markup.ignoring import CODES, with_ignores
from ..markup.pages import PYTHON_SUFFIXES, REST_SUFFIXES
from ..markup.rest import rest_document
from ..markup.sessions import is_session, typed_in
from ..model import (
    Block,
    Code,
    Document,
    Example,
    InputError,
    Kind,
    Line,
    Location,
    PageCode,
    Problem,
    Skipped,
    Snippet,
)
from ..syntax import python
from ..syntax.guess import guess_language
from .page_fence import fence_example
from .settings import split_front_matter
from .typed import is_diff

_PYTHON = re.compile(r"(?:py|python|ipython|pycon|python-console|python-repl|doctest|testcode|testsetup)3?(?:\+\w+)?")
_DATA = {"yaml": "yaml", "yml": "yaml", "json": "json", "toml": "toml"}
_MYST_OPTION = re.compile(r":[\w-]+:(?: |$)")


def page_code(path: Path, language: str, every_block: bool, ignore: tuple[Code, ...], memo: Memo) -> PageCode:
    """Without `every_block`, only the diffs of a Markdown page. `language` is for diffs that state none."""
    try:
        return memo(_page_code, path, read_text(path), language, every_block, ignore)
    except InputError as error:
        if every_block and path.suffix.lower() in PYTHON_SUFFIXES:
            return PageCode(
                path, skipped=(Skipped(Location(path), "a Python file is over 1 MiB, or is not UTF-8 text"),)
            )
        return PageCode(path, problems=error.problems)


def _page_code(path: Path, text: str, language: str, every_block: bool, ignore: tuple[Code, ...]) -> PageCode:
    suffix, page = path.suffix.lower() if every_block else ".md", PageCode(path)
    is_markdown = suffix not in (*PYTHON_SUFFIXES, *REST_SUFFIXES)
    if is_markdown:
        documents, ignore = (
            [markdown_document(text, Location(path), every_block)],
            ignore + _ignored_in_front_matter(text, path),
        )
    elif suffix in REST_SUFFIXES:
        documents = [rest_document(split_lines(text), Location(path))]
    elif not may_hold_code(text):
        return page
    elif tree := _module(text):
        documents = list(docstring_documents(tree, split_lines(text), path))
        if not any(document.blocks for document in documents):
            return page
        page = replace(page, module=text, module_names=frozenset(python.global_names(tree) - _private_aliases(tree)))
    else:
        return replace(
            page, skipped=(Skipped(Location(path), "a Python file does not parse, so its docstrings were not read"),)
        )
    snippets: list[tuple[Snippet, ...]] = []
    fences: list[Example] = []
    problems: list[Problem] = []
    for document in documents:
        own, faults = _read(document, ignore, language, every_block, may_guess=not is_markdown, fences=fences)
        snippets += [tuple(own)] if own and every_block else []
        problems += faults
    return replace(page, documents=tuple(snippets), fences=tuple(fences), problems=tuple(problems))


def _read(
    document: Document,
    ignore: tuple[Code, ...],
    language: str,
    every_block: bool,
    may_guess: bool,
    fences: list[Example],
) -> tuple[list[Snippet], list[Problem]]:
    blocks, problems = with_ignores(document)
    problems = problems if every_block else []
    snippets: list[Snippet] = []
    for block in (block._replace(ignore=block.ignore + ignore) for block in blocks):
        if is_diff(block):
            try:
                fences.append(replace(fence_example(block, language), ignore=block.ignore))
            except InputError as error:
                problems += (problem for problem in error.problems if problem.code not in block.ignore)
                continue
            results = (tuple(diff.after) for diff in fences[-1].diffs if diff.language == "python")
            snippets += (Snippet("python", lines, block.ignore, is_diff=True) for lines in results)
        elif every_block and (snippet := _snippet(block, may_guess)):
            snippets.append(snippet)
    return snippets, problems


def _snippet(block: Block, may_guess: bool) -> Snippet | None:
    """A literal block states no language, and is most often Python."""
    first = next((at for at, text in enumerate(block.body) if not _MYST_OPTION.match(text)), 0)
    lines = [Line(Kind.ADDED, text, block.location.below(at + 1)) for at, text in enumerate(block.body)][first:]
    texts = block.body[first:]
    if not any(text.strip() for text in texts):
        return None
    if block.language in _DATA:
        return Snippet(_DATA[block.language], tuple(lines), block.ignore)
    is_python = _PYTHON.fullmatch(block.language) or (not block.language and is_session(texts))
    if not is_python and (block.language or not may_guess or guess_language(texts, "python") != "python"):
        return None
    code, failing = typed_in(lines) if is_session(texts) else (lines, set())
    return Snippet("python", tuple(code), block.ignore, frozenset(failing), is_guessed=not is_python)


def _module(text: str) -> ast.Module | None:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return ast.parse(text)
    return None


def _private_aliases(tree: ast.Module) -> set[str]:
    """A module may say `import kit._core as k`, while its docstrings mean the `k` that readers import."""
    aliases = (node for node in python.outer_nodes(tree) if isinstance(node, ast.alias))
    return {alias.asname for alias in aliases if alias.asname and "._" in f".{alias.name}"}


def _ignored_in_front_matter(text: str, path: Path) -> tuple[Code, ...]:
    """An example's file may be checked as a page. Any other front matter is the host's business."""
    with suppress(InputError):
        front_matter, start, _, _ = split_front_matter(text, path)
        values = load_yaml(front_matter, start)[0] if "ignore" in front_matter else None
        words = listed(values.get("ignore")) if isinstance(values, dict) else None
        return tuple(code for code in CODES if isinstance(words, list) and code in words)
    return ()
