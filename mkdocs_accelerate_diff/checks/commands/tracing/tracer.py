"""One walk through a program: its modules, its classes and its calls."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from .builtins import method_of, standard_function
from .classes import ADDERS, lineage, member_of, members
from .parameters import bound_parameters
from .sources import Sources
from .statements import Statements
from .values import (
    ARGV,
    UNKNOWN,
    Arguments,
    Class,
    Function,
    Imported,
    Instance,
    Items,
    Model,
    Native,
    Partial,
    Super,
    Table,
    TracedModule,
    TracedScope,
    Vague,
    escape,
    holds_a_parser,
    strings_of,
)

_PARSER_WORDS = (
    "argparse",
    "Parser",
    "add_argument",
    "parse_args",
    "_parser",
    "click",
    "typer",
    "tyro",
    "simple_parsing",
    "draccus",
    "pyrallis",
    ".command(",
    ".callback(",
    "add_command",
)
_MOST_STEPS = 300_000
_DEEPEST = 14
# So many calls may lead from where a program starts to a module that mentions a parser.
_LONGEST_APPROACH = 3


class Finished(Exception):
    """The command line has been parsed, or the walk has gone on for too long."""


class Tracer:
    def __init__(self, sources: Sources, package: str, library: Callable[["Tracer", str], Native | None]) -> None:
        """`package` is the one that the program starts in.

        `library` gives the stand-in for a name like `click.option`.
        """
        self.sources, self.package, self.library = sources, package, library
        self.modules: dict[str, TracedModule] = {}
        self.parsers: list[Model] = []
        """The parsers that are given the command line."""
        self.own_words: set[str] = set()
        """The words that the program looks for in `sys.argv` without its parser."""
        self.is_unsure = False
        """Whether the command line, or any parser, may have been changed in a way that was not followed."""
        self.doubts = 0
        self._steps = 0
        self._active: list[ast.AST] = []
        self._resolving: set[Imported] = set()

    def spend(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            self.is_unsure = True
            raise Finished

    @contextmanager
    def in_doubt(self) -> Iterator[None]:
        """Marks the code that is traced inside the context as code that may not run."""
        self.doubts += 1
        try:
            yield
        finally:
            self.doubts -= 1

    def parse_with(self, parser: Model, words: Any, is_last: bool = True) -> None:
        if isinstance(words, Items) and words.is_whole and all(isinstance(word, str) for word in words.values):
            return
        self.is_unsure |= words is not None and words is not ARGV
        self.parsers += [parser] * (parser not in self.parsers)
        if is_last and not self.doubts:
            raise Finished

    def load(self, name: str, path: Path, is_main: bool = False) -> TracedModule:
        if name not in self.modules or is_main:
            text = self.sources.text_of(path) if path.suffix == ".py" else ""
            package = name if path.name == "__init__.py" else name.rpartition(".")[0]
            mentions = _mentions_parsers(text)
            module = self.modules["__main__" if is_main else name] = TracedModule(name, path, text, package, mentions)
            module.names["__name__"] = "__main__" if is_main else name
            tree = self.sources.files.tree_of(text)
            # Nothing but the script itself fills the tables of a `setup.py`.
            Statements(self, TracedScope(module, module.names, is_local=path.name == "setup.py")).run(
                tree.body if tree else []
            )
            return module
        return self.modules[name]

    def module(self, name: str) -> TracedModule | None:
        path = self.sources.find(name)
        return self.load(name, path) if path else None

    def lookup(self, name: str, scope: TracedScope) -> Any:
        at: TracedScope | None = scope
        while at:
            if name in at.names:
                return at.names[name]
            at = at.outer
        if hasattr(builtins, name):
            return Imported("builtins", (name,))
        return self._starred(scope.module, name)

    def _starred(self, module: TracedModule, name: str) -> Any:
        for origin in module.starred:
            if self.meaning(Imported(origin, (name,))):
                return Imported(origin, (name,))
            path = self.sources.find(origin)
            if path and name in self.sources.text_of(path) and name in (other := self.load(origin, path)).names:
                return other.names[name]
        return UNKNOWN

    def meaning(self, imported: Imported) -> Native | None:
        return self.library(self, imported.dotted) or standard_function(imported.dotted)

    def resolve(self, value: Any) -> Any:
        """The value of an imported name. It stays a name if its source is not there, or is not needed."""
        if not isinstance(value, Imported) or self.meaning(value) or self.library(self, f"{value.package}.*"):
            return value
        if value in self._resolving:
            # As where a package says `from . import cli`.
            return self.module(value.dotted) or UNKNOWN
        self._resolving.add(value)
        try:
            found: Any = self.module(value.module)
            for name in value.names if found else ():
                found = self.resolve(self.attribute(found, name))
            return value if value.module not in self.modules else found
        finally:
            self._resolving.discard(value)

    def own_value(self, value: Any) -> Any:
        """Like `resolve`, but only for the program's own names, since reading other packages is slow."""
        is_own = isinstance(value, Imported) and (
            value.package == self.package or self.sources.is_in_project(value.package)
        )
        return self.resolve(value) if is_own else value

    def members(self, of: Class) -> dict[str, Any]:
        return members(self, of)

    def attribute(self, owner: Any, name: str) -> Any:
        match owner:
            case Imported("sys", ()) if name == "argv":
                return ARGV
            case Imported(module, names):
                return Imported(module, (*names, name))
            case TracedModule():
                if name in owner.names:
                    return owner.names[name]
                return self.module(f"{owner.name}.{name}") or self._starred(owner, name)
            case str() | Items() | Table():
                return method_of(owner, name)
            case Model():
                return owner.member(name)
            case Instance(of, names):
                return names[name] if name in names else member_of(self, lineage(self, of), name, owner)
            case Class():
                return member_of(self, lineage(self, owner), name, owner)
            case Super(above, receiver):
                bases = lineage(self, receiver.of if isinstance(receiver, Instance) else above)
                return member_of(self, bases[bases.index(above) + 1 :] if above in bases else [], name, receiver)
            case Vague.ARGUMENT if name == "startswith":
                return Native(self._note_prefix)
            case Function() if name == "__name__":
                return owner.name
        self.is_unsure |= name in ADDERS or (owner is ARGV and name not in ("index", "count", "copy"))
        return UNKNOWN

    def _note_prefix(self, given: Arguments) -> Any:
        prefix = given.get("", 0)
        self.own_words.update([prefix.rstrip("=")] if isinstance(prefix, str) else strings_of(prefix) or ())
        return UNKNOWN

    def decorate(self, decorator: Any, value: Any, scope: TracedScope) -> Any:
        """Applies a decorator. One that is not traced is taken to return the function, perhaps altered."""
        is_plain = isinstance(decorator, Imported) and self.meaning(decorator)
        home = self.modules.get(decorator.module) if isinstance(decorator, Imported) else None
        home = decorator.scope.module if isinstance(decorator, Function) else home
        if is_plain or scope.module.mentions_parsers or (home and home.mentions_parsers):
            result = self.call(self.own_value(decorator), Arguments([value]), scope, is_needed=True)
            if result is not UNKNOWN and result is not None:
                return result
        if isinstance(value, Function):
            value.is_altered = True
        escape(value)
        return value

    def call(self, callee: Any, given: Arguments, scope: TracedScope, is_needed: bool = False) -> Any:
        if isinstance(callee, Imported):
            callee = self._callee(callee, given, scope)
        match callee:
            case Native(apply):
                return apply(given)
            case Partial(inner, first):
                values, keywords = [*first.values, *given.values], first.keywords | given.keywords
                is_whole = (
                    first.has_all_values and given.has_all_values,
                    first.has_all_keywords and given.has_all_keywords,
                )
                return self.call(inner, Arguments(values, keywords, *is_whole), scope, is_needed)
            case Model():
                return callee.start(given)
            case Instance():
                return self.call(self.attribute(callee, "__call__"), given, scope, is_needed)
            case Class() if self._is_worth_tracing(callee.scope.module, given, scope):
                made = Instance(callee)
                self.call(self.attribute(made, "__init__"), given, scope, is_needed=True)
                return made
            case Function() if is_needed or self._is_worth_tracing(callee.scope.module, given, scope):
                if callee.node not in self._active and len(self._active) < _DEEPEST:
                    return self._enter(callee, given)
        escape(*given.every)
        for function in given.every:
            if isinstance(function, Function):
                function.is_altered = True
        return UNKNOWN

    def _callee(self, imported: Imported, given: Arguments, scope: TracedScope) -> Any:
        found = self.resolve(imported) if holds_a_parser(given.every) else imported
        if isinstance(found, Imported) and not self.meaning(found):
            found = self.own_value(found) if self._may_lead_to_a_parser(found, scope) else found
        if isinstance(found, Imported):
            self.is_unsure |= found.names[-1:] == ("add_argument",)
            return self.meaning(found)
        return found

    def _may_lead_to_a_parser(self, imported: Imported, scope: TracedScope) -> bool:
        """Whether an imported function is worth tracing, going by its module's text, which is quicker than parsing."""
        if imported.package != self.package and not self.sources.is_in_project(imported.package):
            return False
        path = self.sources.find(imported.module)
        if not path or path.name == "__init__.py" or path.suffix != ".py" or imported.module in self.modules:
            return bool(path)
        return self._is_approaching(scope) or _mentions_parsers(self.sources.text_of(path))

    def _is_approaching(self, scope: TracedScope) -> bool:
        is_start = bool(self._active) or scope.module.names.get("__name__") == "__main__"
        return (
            is_start and not (scope.module.mentions_parsers or self.parsers) and len(self._active) < _LONGEST_APPROACH
        )

    def _is_worth_tracing(self, home: TracedModule, given: Arguments, scope: TracedScope) -> bool:
        return home.mentions_parsers or self._is_approaching(scope) or holds_a_parser(given.every)

    def _enter(self, function: Function, given: Arguments) -> Any:
        home, node = function.scope, function.node
        # A method does not see the names of its class's body.
        is_method = home.owner is not None and home.names is home.owner.members
        scope = replace(
            home, names=bound_parameters(self, function, given), outer=home.outer if is_method else home, is_local=True
        )
        scope.receiver = given.get("self", 0) if is_method else home.receiver
        self._active.append(node)
        try:
            body = Statements(self, scope)
            return body.value(node.body) if isinstance(node, ast.Lambda) else body.result_of(node.body)
        finally:
            self._active.pop()


def _mentions_parsers(text: str) -> bool:
    return any(word in text for word in _PARSER_WORDS) or (
        ".group(" in text and bool(re.search(r"@[\w.]+\.group\(", text))
    )
