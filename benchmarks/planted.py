"""Plants one fault at a time in real code blocks, and counts those that `check --blocks` finds at their line.

    python benchmarks/planted.py PACKAGE=PATH...

PATH holds the package's docs or docstrings. The package must be installed, and is imported to learn which arguments
are required. A name counts as the package's if the document imports it from there, or assigns it the result of calling
such a name, whether or not the checker can tell.
"""

import ast
import inspect
import json
import pkgutil
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.formats.page_code import page_code
from mkdocs_accelerate_diff.markup.pages import BLOCK_SUFFIXES, files_under

EACH_KIND = 40
FREE_KEYWORDS = ("url_for", "render_template", ".bind", ".new", ".info", ".debug", ".warning", ".error", "contextvars")
Edit = tuple[str, int, int, int, str]
"""Its kind, its line, the bytes that it replaces, and their replacement."""


def documents(path: Path) -> Iterator[list[str]]:
    """Each as the lines of a Markdown page. Its fences are comments meanwhile, so that all of it parses as one."""
    for file in files_under(path, BLOCK_SUFFIXES):
        for document in page_code(file, "python", True, (), Memo()).documents:
            lines: list[str] = []
            for block in (block for block in document if block.language == "python" and not block.failing):
                with suppress(SyntaxError):
                    ast.parse("\n".join(texts := [line.text for line in block.lines]))
                    lines += ["#```python", *texts, "#```"]
            yield lines


def misspelt(kind: str, word: str, line: int, start: int) -> Iterator[Edit]:
    if len(word) > 3 and word[-3] != word[-2]:
        yield kind, line, start, start + len(word), word[:-3] + word[-2] + word[-3] + word[-1]


def edits(lines: list[str], package: str) -> Iterator[Edit]:
    imported: dict[str, str] = {}
    made: set[str] = set()
    nodes = [node for node in ast.walk(ast.parse("\n".join(lines))) if hasattr(node, "lineno")]
    for node in sorted(nodes, key=lambda node: (node.end_lineno, node.end_col_offset)):
        owner = ast.unparse(getattr(node, "func", node)).split(".") if isinstance(node, ast.Call) else [""]
        if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == package:
            for alias in node.names:
                imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                yield from misspelt("import", alias.name, alias.lineno, alias.col_offset)
        elif isinstance(node, ast.Import) and node.names[0].name == package:
            imported[node.names[0].asname or package] = package
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            is_made = isinstance(node.value, ast.Call) and ast.unparse(node.value.func).split(".")[0] in imported
            (made.add if is_made else made.discard)(node.targets[0].id)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            if getattr(node.value, "id", "") in (*imported, *made):
                yield from misspelt("attribute", node.attr, node.end_lineno, node.end_col_offset - len(node.attr))
        elif owner[0] in (*imported, *made) and len(owner) <= 2 and owner[-1].isidentifier():
            yield from call_edits(node, ".".join([imported.get(owner[0], ""), *owner[1:]]))


def call_edits(call: ast.Call, dotted: str) -> Iterator[Edit]:
    # Where the caller chooses the keywords, as for a template or a log, they are no names of the package.
    for keyword in call.keywords if not ast.unparse(call.func).endswith(FREE_KEYWORDS) else ():
        yield from misspelt("keyword", keyword.arg or "", keyword.lineno, keyword.col_offset)
    arguments = [*call.args, *call.keywords]
    if call.keywords and len(arguments) > 1 and (first := arguments[-2]).end_lineno == arguments[-1].lineno:
        yield "comma", first.end_lineno, first.end_col_offset, arguments[-1].col_offset, " "
    if len(call.args) == len(arguments) == 1 and call.lineno == call.end_lineno:
        with suppress(Exception):
            signature = inspect.signature(pkgutil.resolve_name(dotted))
            try:
                signature.bind()
            except TypeError:
                yield "argument", call.lineno, call.args[0].col_offset, call.end_col_offset - 1, ""


def found_and_planted(package: str, path: Path, folder: Path) -> tuple[Counter[str], Counter[str]]:
    candidates = [(lines, edit) for lines in documents(path) for edit in edits(lines, package)]
    random.Random(0).shuffle(candidates)
    planted: Counter[str] = Counter()
    places = {}
    for number, (lines, (kind, line, start, end, new)) in enumerate(candidates):
        if planted[kind] < EACH_KIND:
            planted[kind] += 1
            old = lines[line - 1].encode()
            page = [*lines[: line - 1], (old[:start] + new.encode() + old[end:]).decode(), *lines[line:]]
            (folder / f"{number}.md").write_text("\n".join(page).replace("#```", "```") + "\n", "utf-8")
            places[f"{number}.md", line] = kind
    command = [Path(sys.executable).with_name("accelerate-diff"), "check", "--blocks", ".", "--format", "json"]
    report = json.loads(subprocess.run([*command, "--api", package], cwd=folder, capture_output=True).stdout)
    reported = {(problem["path"], problem["line"]) for problem in report["problems"]}
    for name, line in sorted(places.keys() - reported):
        print("missed", package, places[name, line], (folder / name).read_text("utf-8").split("\n")[line - 1].strip())
    return Counter(places[place] for place in places.keys() & reported), planted


if __name__ == "__main__":
    found, planted = Counter[str](), Counter[str]()
    for package, _, path in (argument.partition("=") for argument in sys.argv[1:]):
        with tempfile.TemporaryDirectory() as scratch:
            own = found_and_planted(package, Path(path), Path(scratch))
        found, planted = found + own[0], planted + own[1]
    for kind in sorted(planted):
        print(f"{kind}: {found[kind]} of {planted[kind]}")
    print(f"all: {found.total()} of {planted.total()}")
