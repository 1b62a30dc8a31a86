"""Stand-ins for argparse's parsers, groups and subparsers."""

import ast
import re
from functools import partial
from typing import Any

from ..interface import SWITCH, Interface, Value
from ..tracing.classes import lineage, members
from ..tracing.tracer import Tracer
from ..tracing.values import (
    UNKNOWN,
    Arguments,
    Class,
    Imported,
    Items,
    Model,
    Native,
    StringsIn,
    TracedScope,
    items_of,
    model_of,
)

_SWITCHES = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version")
_HARMLESS = re.compile(r"(?:print|format)_\w+|error|exit|[sg]et_defaults?|prog|usage|description|epilog")
_PARSING_HOOKS = {"_parse_optional", "_get_option_tuples", "_parse_known_args", "_check_value", "_get_values"}
_SWAPS_DASHES = re.compile(r"""replace\(["'][_-]["'], ["'][_-]["']\)""")


def meaning(tracer: Tracer, dotted: str) -> Native | None:
    if dotted == "argparse.ArgumentParser":
        return Native(partial(Parser, tracer))
    if dotted in ("argparse._ArgumentGroup", "argparse._MutuallyExclusiveGroup"):
        return Native(
            lambda given: (
                Group(parser) if isinstance(parser := model_of(given.get("container", 0)), Parser) else UNKNOWN
            )
        )
    return None


class Parser(Model):
    def __init__(self, tracer: Tracer, given: Arguments) -> None:
        self.tracer = tracer
        self.subclass: Class | None = None
        self.interface = Interface(takes_prefixes=given.get("allow_abbrev") is not False)
        parents = items_of(tracer.own_value(given.keywords.get("parents", Items([]))))
        for parent in (model_of(tracer.own_value(parent)) for parent in parents.values):
            self.interface.include(parent.interface) if isinstance(parent, Parser) else self.escape()
        if not (parents.is_whole and given.has_all_keywords) or given.keywords.get("prefix_chars", "-") != "-":
            self.escape()

    def escape(self) -> None:
        self.interface.doubt()

    def extend(self, subclass: Class) -> None:
        self.subclass = subclass
        for base in lineage(self.tracer, subclass):
            if isinstance(base, Class):
                self.interface.takes_either_dash |= bool(_SWAPS_DASHES.search(base.scope.module.text))
                if not _PARSING_HOOKS.isdisjoint(members(self.tracer, base)):
                    self.escape()

    def member(self, name: str) -> Any:
        match name:
            case "add_argument":
                return Native(self.add_argument)
            case "add_argument_group" | "add_mutually_exclusive_group":
                return Native(lambda _: Group(self))
            case "_action_groups" | "_mutually_exclusive_groups":
                return Items([], is_whole=False)
            case "add_subparsers":
                return Native(partial(Subparsers, self))
            case "parse_args" | "parse_intermixed_args":
                return Native(lambda given: self.parse(given.get("args", 0), is_strict=True))
            case "parse_known_args" | "parse_known_intermixed_args":
                return Native(lambda given: self.parse(given.get("args", 0), is_strict=False))
        return UNKNOWN if _HARMLESS.fullmatch(name) else super().member(name)

    def parse(self, words: Any, is_strict: bool) -> Any:
        self.interface.passes_flags_on = not is_strict
        self.tracer.parse_with(self, words, is_last=is_strict)
        return UNKNOWN

    def add_argument(self, given: Arguments) -> Any:
        names = [self.tracer.own_value(name) for name in given.values]
        if not given.has_all_values or not all(isinstance(name, str) for name in names):
            self.interface.has_all_flags = False
        flags = [name for name in names if isinstance(name, str) and name.startswith("-")]
        action = self.tracer.own_value(given.get("action"))
        value = self._value(given, action)
        if action == Imported("argparse", ("BooleanOptionalAction",)):
            flags, value = [*flags, *(f"--no-{flag[2:]}" for flag in flags if flag.startswith("--"))], SWITCH
        elif flags and self._may_add_names(action):
            self.interface.has_all_flags = False
        for flag in flags:
            self.interface.add_flag(flag, value)
        if not flags and all(isinstance(name, str) for name in names):
            self.interface.positionals.append(value)
        return UNKNOWN

    def _value(self, given: Arguments, action: Any) -> Value:
        if action in _SWITCHES:
            return SWITCH
        nargs, kind = given.get("nargs"), given.get("type")
        is_plain = action in (None, "store", "append", "extend")
        count = nargs if isinstance(nargs, int) else 1 if nargs is None and is_plain else None
        # Any other type may turn what was typed into one of the choices.
        is_as_typed = kind in (None, Imported("builtins", ("str",)), Imported("builtins", ("int",)))
        # argparse keeps the collection itself, and the program may add to it before parsing.
        choices = StringsIn(self.tracer.own_value(given.get("choices"))) if is_as_typed else None
        takes_the_rest = nargs in ("...", "A...") or (
            isinstance(nargs, Imported) and nargs.dotted.endswith(("REMAINDER", "PARSER"))
        )
        return Value(count, choices, takes_the_rest=takes_the_rest)

    def _may_add_names(self, action: Any) -> bool:
        """Whether a custom action may make more flags out of those that it is given.

        One that only swaps `_` and `-` sets `takes_either_dash` instead.
        """
        if not isinstance(action, Class):
            return isinstance(action, Imported) and action.package != "argparse"
        bases = [base.node for base in lineage(self.tracer, action) if isinstance(base, Class)]
        inits = [
            node
            for base in bases
            for node in base.body
            if isinstance(node, ast.FunctionDef) and node.name == "__init__"
        ]
        text = "\n".join(map(ast.unparse, inits))
        if _SWAPS_DASHES.search(text) and "no" not in re.findall(r"[a-z]+", text):
            self.interface.takes_either_dash = True
            return False
        return bool(re.search(r"in (?:self\.)?option_strings|option_strings(?:\[|\.| \+| = )", text))


class Group(Model):
    """An argument group, which passes its arguments on to its parser."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser

    def member(self, name: str) -> Any:
        return UNKNOWN if name == "title" else self.parser.member(name)

    def escape(self) -> None:
        self.parser.interface.has_all_flags = False


class Subparsers(Model):
    def __init__(self, parser: Parser, given: Arguments) -> None:
        self.parser = parser
        self.maker = given.keywords.get("parser_class", parser.subclass)
        if "action" in given.keywords:
            self.escape()

    def member(self, name: str) -> Any:
        return Native(self._add_parser) if name == "add_parser" else super().member(name)

    def escape(self) -> None:
        self.parser.interface.has_all_subcommands = False

    def _add_parser(self, given: Arguments) -> Any:
        tracer, options = self.parser.tracer, Arguments([], given.keywords, True, given.has_all_keywords)
        maker = tracer.own_value(self.maker)
        made = tracer.call(maker, options, TracedScope(maker.scope.module, {})) if isinstance(maker, Class) else None
        if not isinstance(model_of(made), Parser):
            made = Parser(tracer, options)
            if maker not in (None, Imported("argparse", ("ArgumentParser",))):
                made.escape()
        aliases = items_of(tracer.own_value(given.keywords.get("aliases", Items([]))))
        for name in (tracer.own_value(given.get("name", 0)), *aliases.values):
            if isinstance(name, str):
                self.parser.interface.add_subcommand(name, model_of(made).interface)
            if not (isinstance(name, str) and aliases.is_whole):
                self.escape()
        return made
