"""Works out what a program accepts, by tracing its source from where it starts to its parser."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..api.packages import source_files
from .interface import Interface, either
from .parsers import argparse, click, dataclasses, typer
from .tracing.sources import Sources
from .tracing.tracer import Finished, Tracer
from .tracing.values import Arguments, Imported, Native, TracedScope

_MARKS = (".command(", ".group(", ".add_command(", ".add_typer(", ".callback(")
_REGISTERS = re.compile(
    r"(?m)^\s*(?:@(\w+)[\w.]*\.(?:command|group|callback)|(\w+)[\w.]*\.(?:command|add_command|add_typer))\("
)


class ProgramEntry(NamedTuple):
    """Where a program starts."""

    path: Path
    module: str = ""
    """The module's dotted name. Empty if it is run as a file."""
    function: str = ""
    """The function that a console script calls in it."""


class Accepted(NamedTuple):
    interface: Interface
    is_sure: bool
    """False if the command line or the parser may have been changed in a way that was not followed."""
    own_words: frozenset[str]
    """The words that the program looks for in `sys.argv` without its parser."""


def accepted_by(start: ProgramEntry, sources: Sources) -> Accepted | None:
    """What the program accepts on its command line. None if no parser is found."""
    tracer = Tracer(sources, start.module.partition(".")[0], _meaning)
    try:
        with suppress(Finished):
            module = tracer.load(start.module, start.path, is_main=not start.function)
            if start.function:
                entry = tracer.resolve(Imported(start.module, tuple(start.function.split("."))))
                tracer.call(entry, Arguments(), TracedScope(module, module.names), is_needed=True)
        if any(isinstance(parser, typer.App) or _is_group(parser) for parser in tracer.parsers):
            _read_registrations(tracer, start, _adds_to_another)
        elif holders := _holders_of_parsers(tracer):
            imports_one = re.compile(rf"(?m)^(?:from|import) .*\b(?:{'|'.join(map(re.escape, holders))})\b")
            _read_registrations(tracer, start, imports_one.search)
        interfaces = [parser.interface for parser in tracer.parsers]  # type: ignore[attr-defined]
        return Accepted(either(*interfaces), not tracer.is_unsure, frozenset(tracer.own_words)) if interfaces else None
    except (Finished, RecursionError):
        return None


def _meaning(tracer: Tracer, dotted: str) -> Native | None:
    meanings = (library.meaning(tracer, dotted) for library in (argparse, click, typer, dataclasses))
    return next(filter(None, meanings), None)


def _is_group(parser: object) -> bool:
    return isinstance(parser, click.ClickCommand) and parser.is_group


def _adds_to_another(text: str) -> bool:
    """Whether a module registers commands with a group that it does not make itself."""
    found = _REGISTERS.findall(text) if any(mark in text for mark in _MARKS) else []
    groups = {decorating or calling for decorating, calling in found} - {"click", "self"}
    return any(not re.search(rf"(?m)^(?:def {name}\(|{name} = )", text) for name in groups)


def _holders_of_parsers(tracer: Tracer) -> list[str]:
    """The last names of the modules from which any other may import an argparse parser."""
    shared = (module for name, module in tracer.modules.items() if name != "__main__")
    holding = (one for one in shared if any(isinstance(value, argparse.Parser) for value in one.names.values()))
    return [module.name.rpartition(".")[2] for module in holding]


def _read_registrations(tracer: Tracer, start: ProgramEntry, may_register: Callable[[str], object]) -> None:
    """Also traces the modules that `may_register` picks, since one may add to a parser merely by being imported."""
    parsers, sources = list(tracer.parsers), tracer.sources
    homes = {module.name.partition(".")[0] for module in tracer.modules.values() if module.mentions_parsers} - {""}
    text = sources.text_of(start.path)
    homes |= {name for name in re.findall(r"(?m)^\s*(?:from|import) (\w+)", text) if sources.is_in_project(name)}
    for package in sorted(homes):
        top = sources.find(package)
        root = top.parent if top and top.name == "__init__.py" else top
        for file in map(Path, source_files([root] if root else [])):
            if root and file != start.path and file.suffix == ".py" and may_register(sources.text_of(file)):
                parts = file.relative_to(root.parent).with_suffix("").parts
                with tracer.in_doubt():
                    tracer.load(".".join(parts).removesuffix(".__init__"), file)
    tracer.parsers = parsers
