"""Times `accelerate-diff check` beside ty alone on the same blocks.

    python benchmarks/checking.py [PACKAGE=PATH...]

PATH holds the package's docs or docstrings, and the package must be installed. The default is pydantic's.
The blocks are written to Markdown pages for us. For ty, each page's are joined into one module.
"""

import ast
import compileall
import importlib.util
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from ty import find_ty_bin

import mkdocs_accelerate_diff
from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.formats.page_code import page_code
from mkdocs_accelerate_diff.markup.pages import BLOCK_SUFFIXES, files_under

ROUNDS = int(os.environ.get("ROUNDS", 5))
COMMAND = Path(sys.executable).with_name("accelerate-diff")


def parses(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def write_pages(path: Path, folder: Path) -> list[int]:
    """Gives the number of blocks on each."""
    sizes = []
    for file in files_under(path, BLOCK_SUFFIXES):
        snippets = (one for document in page_code(file, "python", True, (), Memo()).documents for one in document)
        sources = ("".join(f"{line.text}\n" for line in one.lines) for one in snippets if one.language == "python")
        if blocks := list(filter(parses, sources)):
            (folder / f"p{len(sizes)}.md").write_text("".join(f"````python\n{b}````\n\n" for b in blocks), "utf-8")
            (folder / f"p{len(sizes)}.py").write_text("\n".join(blocks), "utf-8")
            sizes.append(len(blocks))
    return sizes


def cpu_seconds(command: list[str | Path], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, capture_output=True, env=os.environ | {"TY_MAX_PARALLELISM": "1"})
    assert done.returncode in (0, 1) and b"Traceback" not in done.stderr, done.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def row(title: str, package: str, pages: list[int], folder: Path) -> str:
    ours = [COMMAND, "check", "--api", package, "--blocks", *(f"p{page}.md" for page in pages)]
    alone = [find_ty_bin(), "check", "--python", sys.prefix, "--output-format=concise", *(f"p{n}.py" for n in pages)]
    rounds = [(cpu_seconds(ours, folder), cpu_seconds(alone, folder)) for _ in range(ROUNDS)]
    own, tys, ratio = map(statistics.median, (*zip(*rounds, strict=True), [a / b for a, b in rounds]))
    return f"| {title} | {own:.2f} s | {tys:.2f} s | {ratio:.1f}x |"


def table(corpora: list[tuple[str, Path]]) -> None:
    # An installed package has its bytecode, which a checkout may be set never to write.
    compileall.compile_dir(Path(mkdocs_accelerate_diff.__file__).parent, quiet=1)
    print("| Blocks | `check` | ty alone | Ratio |\n|---|---|---|---|")
    for package, path in corpora:
        with tempfile.TemporaryDirectory() as scratch:
            sizes = write_pages(path.absolute(), Path(scratch))
            pages = sorted(range(len(sizes)), key=sizes.__getitem__)
            typical = pages[len(pages) // 2]
            print(row(f"{package}: {sum(sizes):,} on {len(sizes)} pages", package, pages, Path(scratch)))
            print(row(f"{package}: {sizes[typical]} on its median page", package, [typical], Path(scratch)), flush=True)


def default_corpus() -> list[tuple[str, Path]]:
    return [("pydantic", Path(importlib.util.find_spec("pydantic").origin).parent)]


if __name__ == "__main__":
    named = (argument.partition("=") for argument in sys.argv[1:])
    table([(package, Path(path)) for package, _, path in named] or default_corpus())
