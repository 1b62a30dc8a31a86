"""Parsers that make a flag of each field of a dataclass, such as `HfArgumentParser`."""

import ast
from functools import partial
from typing import Any

from ..interface import Value
from ..tracing.classes import lineage
from ..tracing.expressions import Expressions
from ..tracing.tracer import Tracer
from ..tracing.values import UNKNOWN, Arguments, Class, Imported, Items, Native, Table, items_of, strings_of
from .annotations import annotation_of
from .argparse import Parser

_OTHER_FUNCTIONS = ("tyro.cli", "simple_parsing.parse", "draccus.parse", "pyrallis.parse")
_WITHOUT_FIELDS = ("builtins", "abc", "typing")


def meaning(tracer: Tracer, dotted: str) -> Native | None:
    if dotted.endswith(".HfArgumentParser"):
        return Native(partial(_hf_parser, tracer))
    if dotted == "simple_parsing.ArgumentParser":
        return Native(partial(_other_parser, tracer))
    return Native(partial(_parse_at_once, tracer)) if dotted in _OTHER_FUNCTIONS else None


def _hf_parser(tracer: Tracer, given: Arguments) -> Parser:
    parser = FieldParser(tracer, given)
    types = tracer.resolve(given.get("dataclass_types", 0, Items([])))
    listed = types if isinstance(types, Items) else Items([types] * (types is not None))
    for one in listed.values:
        parser.add_fields(one)
    if not listed.is_whole:
        parser.escape()
    return parser


def _other_parser(tracer: Tracer, given: Arguments) -> "FieldParser":
    """A parser that is marked as incomplete, for libraries that have many ways to name a field's flag."""
    parser = FieldParser(tracer, given)
    parser.escape()
    return parser


def _parse_at_once(tracer: Tracer, given: Arguments) -> Any:
    parser = _other_parser(tracer, Arguments())
    parser.add_fields(given.get("config_class", 0))
    return parser.parse(given.get("args"), is_strict=True)


class FieldParser(Parser):
    def member(self, name: str) -> Any:
        match name:
            case "parse_args_into_dataclasses":
                return Native(self._parse_into_dataclasses)
            case "add_arguments":
                return Native(lambda given: self.add_fields(given.get("dataclass", 0)))
            case "parse_json_file" | "parse_yaml_file" | "parse_dict" | "dataclass_types":
                return UNKNOWN
        return super().member(name)

    def _parse_into_dataclasses(self, given: Arguments) -> Any:
        if isinstance(flag := given.get("args_file_flag"), str):
            self.interface.add_flag(flag, Value())
        return self.parse(given.get("args", 0), is_strict=not given.get("return_remaining_strings", 1))

    def add_fields(self, dataclass: Any) -> None:
        found = self.tracer.resolve(dataclass)
        fields: dict[str, tuple[ast.AnnAssign, Class]] = {}
        for base in reversed(lineage(self.tracer, found) if isinstance(found, Class) else [found]):
            if isinstance(base, Class):
                annotated = (
                    node for node in ast.walk(ast.Module(_outside_methods(base), [])) if isinstance(node, ast.AnnAssign)
                )
                fields |= {ast.unparse(node.target): (node, base) for node in annotated}
            elif not (isinstance(base, Imported) and base.package in _WITHOUT_FIELDS):
                self.interface.has_all_flags = False
        for name, (node, owner) in fields.items():
            self._add_field(name, node, owner)

    def _add_field(self, name: str, node: ast.AnnAssign, owner: Class) -> None:
        reader = Expressions(self.tracer, owner.scope)
        keywords = {one.arg: one.value for one in node.value.keywords} if isinstance(node.value, ast.Call) else {}
        metadata = reader.known(keywords["metadata"]) if "metadata" in keywords else Table({})
        entries = metadata.entries if isinstance(metadata, Table) else {}
        written = ast.unparse(node.annotation)
        if written.startswith(("ClassVar", "typing.ClassVar")) or reader.value(keywords.get("init")) is False:
            return
        aliases = reader.known(keywords["aliases"]) if "aliases" in keywords else entries.get("aliases", Items([]))
        aliases = Items([aliases]) if isinstance(aliases, str) else items_of(aliases)
        if strings_of(aliases) is None or not (isinstance(metadata, Table) and metadata.is_whole):
            self.interface.has_all_flags = False
        choices = (
            annotation_of(node.annotation, owner.scope, self.tracer).choices
            if "Literal" in written or written.isidentifier()
            else None
        )
        choices = choices or strings_of(self.tracer.own_value(entries.get("choices")))
        names = [name, f"no_{name}"] if "bool" in written else [name]
        spellings = (f"--{spelling}" for one in names for spelling in (one, one.replace("_", "-")))
        for flag in (*spellings, *(strings_of(aliases) or ())):
            self.interface.add_flag(flag, Value(None, choices or None))


def _outside_methods(of: Class) -> list[ast.stmt]:
    return [node for node in of.node.body if isinstance(node, ast.AnnAssign | ast.If)]
