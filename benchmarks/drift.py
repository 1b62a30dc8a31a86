"""Checks an old release's docs against a much later release, with importing as the judge.

    python benchmarks/drift.py [--list] PACKAGE=DOCS...

DOCS is a folder of the old docs. The later release must be installed, and is imported.

The judge follows each name that a page imports from the package, and each variable that a block has just assigned an
object of such a class. It finds a fault where an import or `getattr` fails, or where a signature refuses a keyword.
It knows nothing of the checks. `--list` prints the misses, and the reports that the judge cannot rule on.
"""

import ast
import importlib
import inspect
import json
import re
import subprocess
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.formats.page_code import page_code
from mkdocs_accelerate_diff.model import Snippet


class Instance(NamedTuple):
    of: type


class Ruling(NamedTuple):
    kind: str
    word: str
    is_fault: bool


UNKNOWN = object()


def imported(dotted: str) -> object:
    """UNKNOWN if it needs something else that is not installed, and None if it is not there."""
    try:
        return importlib.import_module(dotted)
    except ModuleNotFoundError as error:
        return None if f"{dotted}.".startswith(f"{error.name}.") else UNKNOWN
    except BaseException:
        return UNKNOWN


def member(owner: object, name: str) -> object:
    """None if it is surely not there."""
    if type(owner) is Instance:
        if hasattr(owner.of, name):
            found = inspect.getattr_static(owner.of, name, None)
            return (
                getattr(owner.of, name) if inspect.isroutine(found) and callable(getattr(owner.of, name)) else UNKNOWN
            )
        return UNKNOWN if may_be_set(owner.of, name) else None
    if not (inspect.ismodule(owner) or inspect.isclass(owner)):
        return UNKNOWN
    try:
        found = getattr(owner, name)
        # A lazy object may fail as soon as it is looked at.
        inspect.isclass(found)
    except AttributeError:
        return imported(f"{owner.__name__}.{name}") if hasattr(owner, "__path__") else None
    except BaseException:
        return UNKNOWN
    return UNKNOWN if found is None else found


def may_be_set(kind: type, name: str) -> bool:
    """No object is made, so this goes by the source of its classes."""
    try:
        source = "".join(inspect.getsource(base) for base in kind.__mro__ if base.__module__ != "builtins")
    except (OSError, TypeError):
        return True
    return bool(
        re.search(rf"\.{name}\b[^\n(]*=|^\s*{name}:|def __getattr__|def __new__|setattr\(|__dict__", source, re.M)
    )


def refuses(function: object, keyword: str) -> bool | None:
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return None
    if keyword in parameters:
        return parameters[keyword].kind is inspect.Parameter.POSITIONAL_ONLY
    return None if any(one.kind is one.VAR_KEYWORD for one in parameters.values()) else True


class Judge(ast.NodeVisitor):
    """Of one page."""

    def __init__(self, package: str) -> None:
        self.package = package
        self.names: dict[str, object] = {}
        self.rulings: list[tuple[int, Ruling]] = []

    def read(self, snippet: Snippet) -> Iterator[tuple[int, Ruling]]:
        self.rulings = []
        self.names = {name: value for name, value in self.names.items() if not isinstance(value, Instance)}
        try:
            self.visit(ast.parse("\n".join(line.text for line in snippet.lines)))
        except (SyntaxError, ValueError):
            return
        for lineno, ruling in self.rulings:
            if (origin := snippet.lines[lineno - 1].origin) not in snippet.failing:
                yield origin.line, ruling

    def rule(self, lineno: int, kind: str, word: str, found: object) -> object:
        if found is not UNKNOWN:
            self.rulings.append((lineno, Ruling(kind, word, found is None)))
        return UNKNOWN if found is None else found

    def module(self, lineno: int, dotted: str) -> object:
        parts, found = dotted.split("."), UNKNOWN
        for count in range(1, len(parts) + 1) if parts[0] == self.package else ():
            if (found := self.rule(lineno, "import", parts[count - 1], imported(".".join(parts[:count])))) is UNKNOWN:
                break
        return found

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            found, top = self.module(alias.lineno, alias.name), alias.name.partition(".")[0]
            self.names[alias.asname or top] = found if alias.asname or top != self.package else imported(top)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = UNKNOWN if node.level else self.module(node.lineno, node.module)
        for alias in (alias for alias in node.names if alias.name != "*"):
            found = member(module, alias.name)
            self.names[alias.asname or alias.name] = self.rule(alias.lineno, "import", alias.name, found)

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.visit(target)
            if isinstance(target, ast.Name) and isinstance(value, Instance):
                self.names[target.id] = value

    def visit_Name(self, node: ast.Name) -> object:
        return self.names.get(node.id, UNKNOWN) if isinstance(node.ctx, ast.Load) else self.names.pop(node.id, None)

    def visit_arg(self, node: ast.arg) -> None:
        self.names.pop(node.arg, None)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> None:
        self.generic_visit(node)
        self.names.pop(node.name, None)

    visit_ClassDef = visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Try(self, node: ast.Try) -> None:
        """What is meant to survive a failed import is no fault."""
        count = len(self.rulings)
        self.generic_visit(node)
        if any("ImportError" in ast.unparse(handler.type) for handler in node.handlers if handler.type):
            del self.rulings[count:]

    def visit_Attribute(self, node: ast.Attribute) -> object:
        owner = self.visit(node.value)
        if not isinstance(node.ctx, ast.Load):
            return UNKNOWN
        return self.rule(node.end_lineno, "attribute", node.attr, member(owner, node.attr))

    def visit_Call(self, node: ast.Call) -> object:
        called = self.visit(node.func)
        for argument in (*node.args, *node.keywords):
            self.visit(argument)
        for keyword in (keyword for keyword in node.keywords if keyword.arg and callable(called)):
            if (is_refused := refuses(called, keyword.arg)) is not None:
                self.rulings.append((keyword.lineno, Ruling("keyword", keyword.arg, is_refused)))
        return Instance(called) if inspect.isclass(called) else UNKNOWN


def measure(package: str, docs: Path, is_listed: bool) -> Counter[str]:
    command = [Path(sys.executable).with_name("accelerate-diff"), "check", "--blocks", ".", "--format", "json"]
    report = json.loads(subprocess.run([*command, "--api", package], cwd=docs, capture_output=True).stdout)
    reports = [problem for problem in report["problems"] if problem["code"] == "api"]
    counts: Counter[str] = Counter()
    rulings: dict[tuple[str, int, str], Ruling] = {}
    for path in sorted(path for path in docs.rglob("*") if path.suffix in (".rst", ".md")):
        for document in page_code(path, "python", True, (), Memo()).documents:
            judge = Judge(package)
            for snippet in (snippet for snippet in document if snippet.language == "python"):
                counts["blocks"] += 1
                name = path.relative_to(docs).as_posix()
                rulings |= {(name, line, ruling.word): ruling for line, ruling in judge.read(snippet)}
    said = {
        (one["path"], one["line"], "".join(re.findall(r"no (?:keyword )?'(\w+)'", one["message"]))): one
        for one in reports
    }
    notes = []
    for place, ruling in ((place, ruling) for place, ruling in rulings.items() if ruling.is_fault):
        counts.update([f"{ruling.kind}s", *[f"{ruling.kind}s found"] * (place in said)])
        notes += [("missed", place, ruling.kind)] * (place not in said)
    for place, problem in said.items():
        verdict = "unjudged" if place not in rulings else "right" if rulings[place].is_fault else "false alarms"
        counts[verdict] += 1
        notes += [(verdict, place, problem["message"])] * (verdict != "right")
    for verdict, (name, line, word), detail in notes if is_listed else ():
        text = (docs / name).read_text("utf-8", "replace").split("\n")[line - 1].strip()
        print(f"  {verdict} {name}:{line} {word} ({detail}): {text[:100]}")
    return counts


def row(name: str, counts: Counter[str]) -> str:
    shares = (f"{counts[f'{kind} found']} of {counts[kind]}" for kind in ("imports", "attributes", "keywords"))
    return f"| {name} | {counts['blocks']} | {' | '.join(shares)} | {counts['false alarms']} | {counts['unjudged']} |"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    total: Counter[str] = Counter()
    print(
        "| Package | Blocks | Imports | Attributes | Keywords | False alarms | Unjudged |", "|---" * 7 + "|", sep="\n"
    )
    for package, _, docs in (argument.partition("=") for argument in sys.argv[1:] if argument != "--list"):
        own = measure(package, Path(docs).absolute(), "--list" in sys.argv)
        total += own
        print(row(package, own))
    print(row("All", total))
