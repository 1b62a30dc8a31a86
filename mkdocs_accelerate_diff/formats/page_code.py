"""All the code of a page, a notebook, or a Python file's docstrings."""

import ast
import re
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..caching import Memo
from ..config.values import listed
from ..config.yaml_text import load_yaml
from ..markup.documents import read_page
from ..markup.fences import UNCLOSED
from ..markup.ignoring import CODES, with_ignores
from ..markup.notebooks import kernel_language
from ..markup.pages import PYTHON_SUFFIXES, REST_SUFFIXES, page_bytes
from ..markup.references import references_in
from ..model import Block, Document, Example, InputError, Location, PageCode, Problem, ProblemCode, Skipped, Snippet
from ..syntax import python
from .page_fence import fence_example
from .settings import split_front_matter
from .shell import scripts_named_in, shell_of
from .snippets import is_marked_to_fail, snippet_of
from .typed import is_diff

_PASTED_PATCH = re.compile(r"diff --git |--- \S.*\n\+\+\+ \S.*\n@@ ")
_OF_INTEREST = re.compile("ignore|kernelspec")


def page_code(
    path: Path, language: str, every_block: bool, ignore: tuple[ProblemCode, ...], memo: Memo, data: bytes | None = None
) -> PageCode:
    """Returns the code in a page: only its diffs, unless `every_block` is set.

    `language` is for diffs that state none. `data`, if given, is read in place of the file.
    """
    try:
        return memo(_page_code, path, page_bytes(path) if data is None else data, language, every_block, ignore)
    except InputError as error:
        if every_block and path.suffix.lower() in PYTHON_SUFFIXES:
            reason = "a Python file is too large" if error.problems[0].code == "limit" else "a Python file is not UTF-8"
            return PageCode(path, skipped=(Skipped(error.problems[0].location, reason),))
        return PageCode(path, problems=error.problems)


def _page_code(path: Path, data: bytes, language: str, every_block: bool, ignore: tuple[ProblemCode, ...]) -> PageCode:
    text, parts, tree = read_page(path, data)
    if parts is None:
        reason = f"a file does not parse in Python {sysconfig.get_python_version()}, so its docstrings were not read"
        return PageCode(path, skipped=(Skipped(Location(path), reason),))
    is_markdown = path.suffix.lower() not in (*PYTHON_SUFFIXES, *REST_SUFFIXES)
    front_matter = _front_matter(text, path) if is_markdown else {}
    words = listed(front_matter.get("ignore"))
    ignore += tuple(code for code in CODES if isinstance(words, list) and code in words)
    reader = _Reader(language, every_block, ignore, not is_markdown, kernel_language(front_matter))
    # Each docstring has names of its own, while a notebook's cells share theirs.
    scopes = [[part] for part in parts] if tree else [parts]
    documents = tuple(snippets for scope in scopes if (snippets := reader.read(scope)) and every_block)
    page = PageCode(
        path, documents, tuple(reader.fences), problems=tuple(reader.problems), skipped=tuple(reader.skipped)
    )
    if every_block:
        named = [name for part in parts for name in scripts_named_in(part)] if reader.shell else []
        references = [link for part in parts for link in references_in(part)] if "api" not in ignore else []
        page = replace(page, shell=tuple(reader.shell), named_scripts=tuple(named), references=tuple(references))
    if tree and documents:
        return replace(page, module=text, module_names=frozenset(python.global_names(tree) - _private_aliases(tree)))
    return page


@dataclass
class _Reader:
    language: str
    every_block: bool
    ignore: tuple[ProblemCode, ...]
    may_guess: bool
    kernel: str
    fences: list[Example] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    shell: list[tuple[Snippet, ...]] = field(default_factory=list)

    def read(self, parts: Sequence[Document]) -> tuple[Snippet, ...]:
        blocks, problems = with_ignores(parts)
        self.problems += problems if self.every_block else []
        snippets: list[Snippet] = []
        shell: list[Snippet] = []
        for block in (block._replace(ignore=block.ignore + self.ignore) for block in blocks):
            if block.is_left_open and self.every_block:
                block = self._left_open(block)
            if block.language == "udiff" or (not block.language and _PASTED_PATCH.match("\n".join(block.body[:3]))):
                block = block._replace(language="diff")
            if is_diff(block):
                snippets += self._diff(block)
            elif self.every_block:
                snippets += self._code(block)
                shell += filter(None, [shell_of(block)])
        self.shell += [tuple(shell)] if shell else []
        return tuple(snippets)

    def _left_open(self, block: Block) -> Block:
        """Reports a fence that is never closed, and returns it with syntax unchecked, since it has taken in prose."""
        doubt = "" if block.language else " If this line should close a fence, one above it is left open."
        if "format" not in block.ignore:
            self.problems.append(Problem(block.location, "format", UNCLOSED + doubt))
        return block._replace(ignore=(*block.ignore, "syntax"))

    def _diff(self, block: Block) -> list[Snippet]:
        try:
            fence = replace(fence_example(block, self.language), ignore=block.ignore)
        except InputError as error:
            self.problems += (problem for problem in error.problems if problem.code not in block.ignore)
            return []
        self.fences.append(fence)
        results = (tuple(diff.after) for diff in fence.diffs if diff.language == "python")
        return [Snippet("python", lines, block.ignore, is_diff=True) for lines in results]

    def _code(self, block: Block) -> list[Snippet]:
        found = snippet_of(block, self.may_guess, self.kernel)
        if isinstance(found, Skipped):
            self.skipped.append(found)
        elif found and is_marked_to_fail(block):
            found = found._replace(ignore=CODES)
            self.skipped.append(Skipped(found.lines[0].origin, "a cell is marked to fail"))
        elif found and found.is_silenced:
            self.skipped.append(Skipped(found.lines[0].origin, "a comment silences a block"))
        return [found] if isinstance(found, Snippet) else []


def _private_aliases(tree: ast.Module) -> set[str]:
    """Returns the names under which the module imports private modules, such as `k` in `import kit._core as k`.

    In a docstring, such a name means what readers import under it.
    """
    aliases = (node for node in python.outer_nodes(tree) if isinstance(node, ast.alias))
    return {alias.asname for alias in aliases if alias.asname and "._" in f".{alias.name}"}


def _front_matter(text: str, path: Path) -> dict[str, Any]:
    """Returns the page's front matter if it may hold `ignore` or a kernel.

    A fault in it is left for the host to report.
    """
    with suppress(InputError):
        front_matter, start, _, _ = split_front_matter(text, path)
        values = load_yaml(front_matter, start)[0] if _OF_INTEREST.search(front_matter) else None
        return values if isinstance(values, dict) else {}
    return {}
