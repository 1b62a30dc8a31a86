"""Stand-ins for the decorators and classes of click, and of the libraries that copy its interface."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..interface import SWITCH, Interface, Value
from ..tracing.classes import lineage, members
from ..tracing.tracer import Tracer
from ..tracing.values import (
    UNKNOWN,
    Arguments,
    Class,
    Function,
    Imported,
    Items,
    Model,
    Native,
    Table,
    items_of,
    model_of,
    strings_of,
)

PACKAGES = ("click", "rich_click", "asyncclick")
_READY_MADE = {
    "version_option": "--version",
    "help_option": "--help",
    "confirmation_option": "--yes",
    "password_option": "--password",
}
_KEEP_THE_FUNCTION = ("pass_context", "pass_obj")
_GIVE_SUCH_A_DECORATOR = ("make_pass_decorator", "pass_meta_key", "rich_config")
_FIND_COMMANDS = {"get_command", "resolve_command", "parse_args", "main", "__call__", "make_context", "add_command"}
_FIND_FLAGS = {"parse_args", "get_params", "make_parser", "main", "__call__", "make_context", "__init__"}


class Parameter(NamedTuple):
    flags: tuple[str, ...] | None
    """An option's flags. Empty for an argument, and None if they are not known."""
    value: Value


class Choice(NamedTuple):
    choices: tuple[str, ...] | None
    ignores_case: bool


def meaning(tracer: Tracer, dotted: str) -> Native | None:
    package, name = dotted.partition(".")[0], dotted.rpartition(".")[2].removeprefix("Rich")
    if package not in PACKAGES:
        return None
    match name:
        case "command" | "group":
            return Native(partial(_command_decorator, tracer, None, name == "group"))
        case "Command" | "Group":
            return Native(partial(ClickCommand, tracer, name == "Group"))
        case "option" | "argument":
            return Native(lambda given: Native(partial(_add, _parameter(tracer, name, given))))
        case "Option" | "Argument":
            return Native(lambda given: _parameter(tracer, name.lower(), _spread(given)))
        case "Choice":
            return Native(
                lambda given: Choice(
                    strings_of(tracer.own_value(given.get("choices", 0))),
                    given.get("case_sensitive", 1, True) is not True,
                )
            )
        case _ if name in _READY_MADE:
            return Native(lambda given: Native(partial(_add, _ready_made(name, given))))
        case _ if name in _KEEP_THE_FUNCTION:
            return Native(_same)
        case _ if name in _GIVE_SUCH_A_DECORATOR:
            return Native(lambda _: Native(_same))
    return Native(lambda _: UNKNOWN) if name == "*" else None


def _same(given: Arguments) -> Any:
    return given.get("f", 0)


def _spread(given: Arguments) -> Arguments:
    names = items_of(given.get("param_decls", 0))
    return Arguments(names.values, given.keywords, names.is_whole, given.has_all_keywords)


def flags_in(declarations: list[str]) -> tuple[str, ...]:
    """The flags among an option's declarations. `--shout/--no-shout` gives two."""
    return tuple(part for text in declarations for part in map(str.strip, text.split("/")) if part.startswith("-"))


def _ready_made(name: str, given: Arguments) -> Parameter:
    flags = flags_in([value for value in given.values if isinstance(value, str)])
    return Parameter(flags or (_READY_MADE[name],), Value(None) if name == "password_option" else SWITCH)


def _parameter(tracer: Tracer, kind: str, given: Arguments) -> Parameter:
    names = [tracer.own_value(name) for name in given.values]
    kind_of_value, nargs = tracer.own_value(given.get("type")), given.get("nargs", default=1)
    choice = kind_of_value if isinstance(kind_of_value, Choice) else Choice(None, False)
    is_custom = given.keywords.get("cls") is not None
    varies = is_custom or isinstance(kind_of_value, Items) or "flag_value" in given.keywords or nargs not in (1, 2, 3)
    value = Value(None if varies else nargs, None if is_custom else choice.choices or None, choice.ignores_case)
    if kind == "argument":
        return Parameter(
            (),
            value if given.get("required") is None and "default" not in given.keywords else replace(value, count=None),
        )
    if not given.has_all_values or not all(isinstance(name, str) for name in names):
        return Parameter(None, value)
    switches = given.get("is_flag"), given.get("count")
    if True in switches or any("/" in name for name in names):
        value = SWITCH
    elif any(switches) or isinstance(given.get("default"), bool) or given.get("prompt_required") is False:
        value = replace(value, count=None)
    return Parameter(flags_in(names) or None, value)


def _add(parameter: Parameter, given: Arguments) -> Any:
    target = given.get("f", 0)
    if isinstance(target, Function):
        target.additions.append(parameter)
    elif isinstance(command := model_of(target), ClickCommand):
        command.add(parameter)
    return target


def _command_decorator(tracer: Tracer, group: "ClickCommand | None", is_group: bool, given: Arguments) -> Any:
    if given.values and isinstance(given.values[0], Function):
        return _decorate(tracer, group, is_group, Arguments([], given.keywords), given)
    return Native(partial(_decorate, tracer, group, is_group, given))


def _decorate(
    tracer: Tracer, group: "ClickCommand | None", is_group: bool, options: Arguments, given: Arguments
) -> "ClickCommand":
    command, function = ClickCommand(tracer, is_group, options), given.get("f", 0)
    if isinstance(function, Function):
        for parameter in reversed(function.additions):
            command.add(parameter)
        if options.get("name", 0) is None:
            # Since 8.2, click drops these endings.
            name = function.name.lower().replace("_", "-")
            command.names = [name, re.sub(r"-(?:command|cmd|group|grp)$", "", name), *command.names]
    if not isinstance(function, Function) or function.is_altered:
        command.interface.has_all_flags = False
    if group:
        group.add_command(Arguments([command]))
        if group.passes_its_class_on:
            command.escape()
    return command


def apply_options(interface: Interface, given: Arguments, tracer: Tracer) -> None:
    """Applies to the interface the options that click and Typer share: `cls`, `context_settings` and `chain`."""
    settings = tracer.own_value(given.get("context_settings")) or Table({})
    entries = (
        settings.entries if isinstance(settings, Table) and settings.is_whole else {"ignore_unknown_options": True}
    )
    interface.flags |= dict.fromkeys(strings_of(entries.get("help_option_names")) or (), SWITCH)
    interface.is_chain |= bool(given.keywords.get("chain"))
    if entries.get("ignore_unknown_options") or entries.get("allow_interspersed_args") is False:
        interface.has_all_flags = False
    interface.passes_flags_on |= "token_normalize_func" in entries
    if "token_normalize_func" in entries:
        interface.doubt()
    if (custom := given.keywords.get("cls")) is not None:
        apply_class(interface, tracer.own_value(custom), tracer)


def apply_class(interface: Interface, custom: Any, tracer: Tracer) -> None:
    """Marks the interface as incomplete where a custom command class may change its flags or subcommands."""
    for base in lineage(tracer, custom) if isinstance(custom, Class) else [custom]:
        if isinstance(base, Class):
            own = members(tracer, base)
            interface.has_all_flags &= _FIND_FLAGS.isdisjoint(own)
            interface.has_all_subcommands &= _FIND_COMMANDS.isdisjoint(own) and "__init__" not in own
        elif not (isinstance(base, Imported) and base.package in (*PACKAGES, "typer", "builtins")):
            interface.doubt()


class Parameters(Model):
    """A command's `params`."""

    def __init__(self, command: "ClickCommand") -> None:
        self.command = command

    def member(self, name: str) -> Any:
        is_addition = name in ("append", "insert")
        return (
            Native(lambda given: self.command.add(given.get("", name == "insert")))
            if is_addition
            else super().member(name)
        )

    def escape(self) -> None:
        self.command.interface.has_all_flags = False


class ClickCommand(Model):
    def __init__(self, tracer: Tracer, is_group: bool, given: Arguments) -> None:
        self.tracer, self.is_group, self.interface = tracer, is_group, Interface()
        name = tracer.own_value(given.get("name", 0))
        aliases = items_of(given.keywords.get("aliases", Items([])))
        self.names: list[Any] = [*[name] * (name is not None), *aliases.values]
        self.passes_its_class_on = False
        apply_options(self.interface, given, tracer)
        self._note_class(tracer.own_value(given.keywords.get("cls")))
        parameters = items_of(given.keywords.get("params") or Items([]))
        for parameter in [*parameters.values, *[UNKNOWN] * (not parameters.is_whole)]:
            self.add(parameter)
        commands = given.keywords.get("commands") or Items([])
        for key, command in (
            commands.entries.items()
            if isinstance(commands, Table)
            else ((None, one) for one in items_of(commands).values)
        ):
            self.add_command(Arguments([command, key]))
        self.interface.has_all_subcommands &= items_of(commands).is_whole

    def _note_class(self, custom: Any) -> None:
        bases = (
            [base for base in lineage(self.tracer, custom) if isinstance(base, Class)]
            if isinstance(custom, Class)
            else []
        )
        hooks = {"command_class", "group_class", "command", "group"}
        self.passes_its_class_on |= any(not hooks.isdisjoint(members(self.tracer, base)) for base in bases)
        self.interface.has_all_subcommands &= not self.passes_its_class_on

    def add(self, parameter: Any) -> None:
        if not isinstance(parameter, Parameter) or parameter.flags is None:
            self.interface.has_all_flags = False
            return
        for flag in parameter.flags:
            self.interface.add_flag(flag, parameter.value)
        self.interface.positionals += [parameter.value] * (not parameter.flags)

    def add_command(self, given: Arguments) -> None:
        command, name = model_of(self.tracer.resolve(given.get("cmd", 0))), given.get("name", 1)
        is_known = isinstance(command, ClickCommand)
        for one in [name] if name is not None else (is_known and command.names) or [UNKNOWN]:
            if isinstance(one, str):
                self.interface.add_subcommand(one, command.interface if is_known else Interface(has_all_flags=False))
            else:
                self.interface.has_all_subcommands = False

    def escape(self) -> None:
        self.interface.doubt()

    def extend(self, subclass: Class) -> None:
        apply_class(self.interface, subclass, self.tracer)
        self._note_class(subclass)

    def start(self, arguments: Arguments) -> Any:
        self.tracer.parse_with(self, arguments.get("args", 0))
        return UNKNOWN

    def member(self, name: str) -> Any:
        match name:
            case "command" | "group":
                return Native(partial(_command_decorator, self.tracer, self, name == "group"))
            case "add_command":
                return Native(self.add_command)
            case "main" | "__call__":
                return Native(self.start)
            case "result_callback":
                return Native(lambda _: Native(_same))
            case "params":
                return Parameters(self)
            case "name" | "help" | "callback":
                return UNKNOWN
        return super().member(name)
