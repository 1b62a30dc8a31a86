"""What a command accepts, whatever kind of parser it has."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Value:
    """What a flag or a positional argument takes."""

    count: int | None = 1
    """How many words it takes. None if that varies, or is not known."""
    choices: Iterable[str] | None = None
    ignores_case: bool = False
    takes_the_rest: bool = False
    """Whether flags that follow it are its words too."""


SWITCH = Value(0)


@dataclass(eq=False)
class Interface:
    flags: dict[str, Value] = field(default_factory=lambda: {"-h": SWITCH, "--help": SWITCH})
    positionals: list[Value] = field(default_factory=list)
    subcommands: dict[str, Interface] = field(default_factory=dict)
    has_all_flags: bool = True
    has_all_subcommands: bool = True
    takes_prefixes: bool = False
    """Whether the start of a flag stands for the flag."""
    takes_either_dash: bool = False
    """Whether `_` and `-` are the same within a flag."""
    passes_flags_on: bool = False
    """Whether the flags that it does not know go to something else, also after a subcommand."""
    is_chain: bool = False
    """Whether several subcommands may follow each other."""

    def doubt(self) -> None:
        """Marks the flags and subcommands as incomplete, since code that was not read may have added some."""
        self.has_all_flags = self.has_all_subcommands = False

    def add_flag(self, name: str, value: Value) -> None:
        """Adds a flag. If two branches of the source define it differently, only a count that they share is kept."""
        known = self.flags.get(name, value)
        is_help = name in ("-h", "--help")
        self.flags[name] = (
            value if known == value or is_help else Value(value.count if known.count == value.count else None)
        )

    def add_subcommand(self, name: str, interface: Interface) -> None:
        known = self.subcommands.get(name, interface)
        self.subcommands[name] = interface if known is interface else either(known, interface)

    def include(self, other: Interface) -> None:
        for name, value in other.flags.items():
            self.add_flag(name, value)
        for name, interface in other.subcommands.items():
            self.add_subcommand(name, interface)
        self.positionals += other.positionals
        self.has_all_flags &= other.has_all_flags
        self.has_all_subcommands &= other.has_all_subcommands
        self.takes_either_dash |= other.takes_either_dash


def either(*interfaces: Interface) -> Interface:
    """An interface that accepts whatever any of them does."""
    if len(interfaces) == 1:
        return interfaces[0]
    joined = Interface()
    for interface in interfaces:
        joined.include(interface)
    joined.positionals = [Value(None, takes_the_rest=value.takes_the_rest) for value in joined.positionals]
    joined.takes_prefixes = any(one.takes_prefixes for one in interfaces)
    joined.passes_flags_on = all(one.passes_flags_on for one in interfaces) or interfaces[-1].passes_flags_on
    joined.is_chain = any(one.is_chain for one in interfaces)
    return joined
