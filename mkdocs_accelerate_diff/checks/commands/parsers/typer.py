"""Stand-ins for Typer's apps, options and arguments."""

import ast
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..interface import SWITCH, Interface, Value
from ..tracing.expressions import Expressions
from ..tracing.parameters import parameters_of
from ..tracing.tracer import Tracer
from ..tracing.values import UNKNOWN, Arguments, Class, Function, Imported, Model, Native, model_of
from .annotations import annotation_of
from .click import apply_class, apply_options, flags_in

_COMPLETION = {"--install-completion": Value(None), "--show-completion": Value(None)}


class TyperParameter(NamedTuple):
    """A `typer.Option` or a `typer.Argument`."""

    is_option: bool
    given: Arguments


def meaning(tracer: Tracer, dotted: str) -> Native | None:
    if not dotted.startswith("typer."):
        return None
    match dotted.rpartition(".")[2]:
        case "Typer":
            return Native(partial(App, tracer))
        case "Option" | "Argument" as name:
            return Native(partial(TyperParameter, name == "Option"))
        case "run":
            return Native(partial(_run, tracer))
        case "get_command":
            return Native(lambda given: given.get("typer_instance", 0))
        case "*":
            return Native(lambda _: UNKNOWN)
    return None


def _run(tracer: Tracer, given: Arguments) -> Any:
    app = App(tracer, Arguments())
    app.commands.append((Arguments(), given.get("function", 0)))
    return app.start(Arguments())


class App(Model):
    """A `typer.Typer`. Its functions are read only when `interface` is asked for, once all are registered."""

    def __init__(self, tracer: Tracer, given: Arguments) -> None:
        self.tracer = tracer
        self.options = [given]
        self.commands: list[tuple[Arguments, Any]] = []
        self.groups: list[tuple[Arguments, Any]] = []
        self.callbacks = [given.keywords["callback"]] if given.keywords.get("callback") else []
        self.subclass: Class | None = None
        self.has_escaped = False

    def escape(self) -> None:
        self.has_escaped = True

    def extend(self, subclass: Class) -> None:
        self.subclass = subclass

    def start(self, arguments: Arguments) -> Any:
        self.tracer.parse_with(self, arguments.get("args", 0))
        return UNKNOWN

    def member(self, name: str) -> Any:
        match name:
            case "command" | "callback":
                return Native(lambda options: Native(partial(self._register, name, options)))
            case "add_typer":
                return Native(lambda given: self.groups.append((given, given.get("typer_instance", 0))))
            case "__call__":
                return Native(self.start)
        return super().member(name)

    def _register(self, kind: str, options: Arguments, given: Arguments) -> Any:
        function = given.get("f", 0)
        if kind == "command":
            self.commands.append((options, function))
        else:
            self.callbacks.append(function)
            self.options.append(options)
        return function

    @property
    def interface(self) -> Interface:
        is_alone = len(self.commands) == 1 and not (self.callbacks or self.groups)
        found = self._as_group(())
        if is_alone and not self.has_escaped:
            found = self._command(*self.commands[0])
            apply_options(found, self.options[0], self.tracer)
        found.flags |= _COMPLETION
        return found

    def _as_group(self, above: tuple["App", ...]) -> Interface:
        group = Interface()
        for callback in self.callbacks:
            group.include(self._command(Arguments(), callback))
        for options in self.options:
            apply_options(group, options, self.tracer)
        if self.subclass:
            apply_class(group, self.subclass, self.tracer)
        for options, function in self.commands:
            found = self.tracer.own_value(function)
            name = options.get("name", 0) or (
                found.name.lower().replace("_", "-") if isinstance(found, Function) else None
            )
            _add_subcommand(group, self.tracer.own_value(name), self._command(options, found))
        for options, value in self.groups:
            self._add_group(group, options, model_of(self.tracer.resolve(value)), (*above, self))
        if self.has_escaped:
            group.doubt()
        return group

    def _add_group(self, group: Interface, options: Arguments, app: Any, above: tuple["App", ...]) -> None:
        if not isinstance(app, App) or app in above:
            _add_subcommand(group, options.get("name"), Interface(has_all_flags=False))
            return
        inner = app._as_group(above)
        apply_options(inner, options, self.tracer)
        if callback := options.keywords.get("callback"):
            inner.include(self._command(Arguments(), callback))
        if name := options.get("name") or app.options[0].get("name"):
            _add_subcommand(group, self.tracer.own_value(name), inner)
            return
        group.include(inner)
        # Before 0.14, it was named after its callback.
        group.has_all_subcommands &= not (app.callbacks or callback)

    def _command(self, options: Arguments, value: Any) -> Interface:
        interface, function = Interface(), self.tracer.own_value(value)
        apply_options(interface, options, self.tracer)
        if not isinstance(function, Function) or function.is_altered:
            interface.has_all_flags = False
        if isinstance(function, Function):
            for parameter, default in parameters_of(function.original.node.args):
                self._add_parameter(interface, function.original, parameter, default)
        return interface

    def _add_parameter(
        self, interface: Interface, function: Function, parameter: ast.arg, node: ast.expr | None
    ) -> None:
        kind = annotation_of(parameter.annotation, function.scope, self.tracer)
        default = Expressions(self.tracer, function.scope).known(node) if node else None
        declared = next((one for one in (default, *kind.extras) if isinstance(one, TyperParameter)), None)
        if kind.name == "context":
            return
        is_hidden = not kind.is_read or UNKNOWN in kind.extras or (isinstance(node, ast.Call) and default is UNKNOWN)
        if not declared and (is_hidden or isinstance(default, Imported)):
            interface.has_all_flags = False
        given = declared.given if declared else Arguments()
        is_converted = any(name in given.keywords for name in ("parser", "click_type"))
        is_bool = kind.name == "bool" or (not parameter.annotation and isinstance(default, bool))
        count = 0 if is_bool or given.get("count") is True else 1 if kind.name not in ("", "tuple") else None
        value = Value(
            count, None if is_converted else kind.choices, given.get("case_sensitive", default=True) is not True
        )
        if not (declared.is_option if declared else node):
            interface.positionals.append(replace(value, count=None) if node or kind.name == "list" else value)
            return
        # As a default, `Option` takes the real default first.
        names = [self.tracer.own_value(name) for name in given.values[1 if declared is default else 0 :]]
        if not given.has_all_values or not all(isinstance(name, str) for name in names):
            interface.has_all_flags = False
        name = parameter.arg.replace("_", "-")
        own = [f"--{spelling}" for spelling in (name, name.lower(), *[f"no-{name.lower()}"] * (count != 1))]
        for flag in flags_in([name for name in names if isinstance(name, str)]) or own:
            interface.add_flag(flag, SWITCH if count == 0 else value)


def _add_subcommand(group: Interface, name: Any, interface: Interface) -> None:
    if isinstance(name, str):
        group.add_subcommand(name, interface)
    else:
        group.has_all_subcommands = False
