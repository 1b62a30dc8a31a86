"""The judge of commands.py: gives each command line to its program's real parser, and ends the program there.

Only flags, subcommands and choices count, since the files that a command names are not there.
"""

import argparse
import importlib
import json
import os
import re
import runpy
import signal
import socket
import sys
from contextlib import suppress
from functools import reduce
from pathlib import Path

ACCEPTS, REFUSES = 10, 11
parse_known_args = argparse.ArgumentParser.parse_known_args
depth = []


def argparse_parses(parser, args=None, namespace=None):
    for action in parser._actions:
        action.required = False
        action.type = action.type if action.choices else None
    is_outermost = not depth and parser.add_help
    depth.append(parser)
    found = parse_known_args(parser, args, namespace)
    depth.pop()
    if is_outermost:
        is_strict = "parse_args" in sys._getframe(1).f_code.co_name
        os._exit(REFUSES if is_strict and any(re.match(r"--?[a-z]", word) for word in found[1]) else ACCEPTS)
    return found


def argparse_fails(parser, message):
    os._exit(REFUSES if "invalid choice" in message else ACCEPTS)


def click_parses(command, args=None, *_, **__):
    words, context = list(sys.argv[1:] if args is None else args), None
    try:
        while command:
            context = command.context_class(command, parent=context, **command.context_settings)
            is_group = hasattr(command, "resolve_command")
            values, words, _ = command.make_parser(context).parse_args(words)
            for parameter in command.params:
                if hasattr(parameter.type, "choices") and isinstance(values.get(parameter.name), str):
                    parameter.type.convert(values[parameter.name], parameter, context)
            _, command, words = command.resolve_command(context, words) if is_group and words else (0, None, 0)
    except Exception as error:
        os._exit(REFUSES if re.search("No such|is not one of", str(error)) else ACCEPTS)
    os._exit(ACCEPTS)


def no_network(*_):
    raise OSError


def load(start):
    """Once, before the forks."""
    module = start.partition(":")[0]
    lines = Path(start).read_text().split("\n") if start.endswith(".py") else []
    names = [found[1] for line in lines if (found := re.match(r"(?:from|import) (\w+)", line))]
    for name in names or [module if start[-1] != ":" else module.partition(".")[0]]:
        with suppress(Exception):
            importlib.import_module(name)


def run(start, words):
    signal.alarm(120)
    sys.argv = [start, *words]
    module, _, function = start.partition(":")
    if start.endswith(".py"):
        sys.path.insert(0, str(Path(start).parent))
        runpy.run_path(start, run_name="__main__")
    elif function:
        reduce(getattr, function.split("."), importlib.import_module(module))()
    else:
        runpy.run_module(module, run_name="__main__")


def verdict(start, words):
    load(start)
    if not (child := os.fork()):
        try:
            run(start, words)
        finally:
            os._exit(0)
    return {ACCEPTS: "accepts", REFUSES: "refuses"}.get(
        os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), "not reached"
    )


if __name__ == "__main__":
    asked, results = json.load(sys.stdin), os.fdopen(os.dup(1), "w")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    socket.socket.connect = socket.getaddrinfo = no_network
    argparse.ArgumentParser.parse_known_args = argparse_parses
    argparse.ArgumentParser.error = argparse_fails
    argparse.ArgumentParser.exit = lambda *_: os._exit(ACCEPTS)
    with suppress(ImportError):
        importlib.import_module("click").Command.main = click_parses
    with suppress(ImportError):
        typer = importlib.import_module("typer.core")
        typer.TyperCommand.main = typer.TyperGroup.main = click_parses
    with results:
        json.dump([verdict(start, words) for start, words in asked], results)
