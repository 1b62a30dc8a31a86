"""A command's arguments, compared with what its parser accepts."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ...model import Problem, Skipped
from ..slips import slip_for, suggestion, sure_mend
from .interface import Interface, Value
from .shell import Word

_FLAG = re.compile(r"(?:--?|[–—]-?)[A-Za-z][\w.-]*(?==|$)")
_STANDS_FOR_FLAGS = re.compile(
    r"-+(?:(?:my|your|some|other|any|more|script)[_-]?)?(?:arg(?:ument)?|flag|opt(?:ion)?|param(?:eter)?|key|foo|bar|x{2,})s?[_-]?(?:\d|[A-Z]|name)?"
)
_STANDS_FOR_A_WORD = re.compile(
    r"[A-Z][A-Z_\d-]+|(?:my|your|some)[_-].*|(?:sub-?)?command|cmd|args|options|x{3,}|.*[|/\[\]].*|"
)
_MOST_LISTED = 8


def near_miss(word: str, known: Collection[str]) -> str | None:
    """The known flag or name that this one is plainly a slip for."""
    spelt = {_as_name(other): other for other in known}
    if _as_name(word) in spelt:
        return spelt[_as_name(word)]
    return spelt.get(slip_for(_as_name(word), spelt) or "")


def advice_and_mend(word: str, known: Collection[str], otherwise: str) -> tuple[str, str | None]:
    """A sentence of advice for an unknown word, and its replacement if one is sure."""
    spelt: dict[str, str] = {}
    # Of a flag's spellings, the one in the style that was typed.
    for other in sorted(known, key=lambda other: (("_" in other) == ("_" in word), other)):
        spelt[_as_name(other)] = other
    name = _as_name(word)
    if name in spelt:
        return f"Did you mean '{spelt[name]}'?", spelt[name] if len(name) > 1 else None
    meant = suggestion(name, spelt)
    return f"Did you mean '{spelt[meant]}'?" if meant else otherwise, spelt.get(sure_mend(name, spelt) or "")


def one_of(known: Collection[str], otherwise: str) -> str:
    return f"Use one of: {', '.join(known)}." if 0 < len(known) <= _MOST_LISTED else otherwise


def _as_name(word: str) -> str:
    return word.lstrip("-–—").replace("-", "_")


def flag_in(word: Word) -> Word | None:
    """The flag that a word starts with, such as `--size` for `--size=3`. None if it is no flag."""
    found = _FLAG.match(word.text)
    return word.part(0, found.end()) if found else None


def spellings_for(flag: str, interface: Interface) -> list[str]:
    """The parser's flags that a typed flag may stand for: itself, another spelling, or those that it abbreviates."""
    if flag in interface.flags:
        return [flag]
    style: Callable[[str], str] = (lambda text: text.replace("_", "-")) if interface.takes_either_dash else str
    same = [known for known in interface.flags if style(known) == style(flag)]
    longer = [known for known in interface.flags if style(known).startswith(style(flag)) and interface.takes_prefixes]
    return same[:1] or longer


@dataclass
class Comparison:
    """Compares one command's words with an interface, from left to right."""

    name: str
    """The script or the program, with the subcommands that have been passed."""
    interface: Interface
    is_sure: bool = True
    """Whether the command and its parser can be trusted. If not, only near misses are reported."""
    misplaced: Callable[[str], str] = lambda _: ""
    """Says where an unknown flag belongs, if that is known."""
    _above: list[tuple[str, Interface]] = field(default_factory=list)
    _positionals: int = 0
    _is_aligned: bool = True
    """Whether it is known which positional argument comes next."""

    def findings(self, words: Sequence[Word]) -> Iterator[Problem | Skipped]:
        waiting = list(words)
        while waiting and waiting[0].text != "--":
            word = waiting.pop(0)
            if flag := flag_in(word):
                yield from self._flag(flag, word, waiting)
            elif word.text.startswith(("-", "[-")):
                self._is_aligned = False
            else:
                yield from self._positional(word, waiting)

    @property
    def _is_strict(self) -> bool:
        passes_on = any(interface.passes_flags_on for _, interface in [*self._above, ("", self.interface)])
        return self.is_sure and not passes_on

    def _flag(self, flag: Word, word: Word, waiting: list[Word]) -> Iterator[Problem | Skipped]:
        known = spellings_for(flag.text, self.interface)
        value = self.interface.flags[known[0]] if len(known) == 1 else Value(None)
        is_attached = len(word.text) > len(flag.text)
        if not known and (joined := self._joined_short_flags(flag.text)):
            value, is_attached = joined[0], is_attached or joined[1]
        elif not known:
            yield from self._unknown_flag(flag)
        elif (
            self._is_strict
            and self.interface.has_all_flags
            and len(longer := sorted({_as_name(one): one for one in known}.values())) > 1
        ):
            advice = one_of(longer, "Write it in full.")
            yield flag.problem(f"{self.name} has no flag '{flag.text}', and several start that way. {advice}")
        if value.takes_the_rest:
            waiting.clear()
        elif is_attached:
            yield from self._choice(word.part(len(flag.text) + 1, len(word.text)), value, flag.text) if known else ()
        elif value.count != 0 and waiting:
            yield from self._values(value, flag.text, waiting)

    def _values(self, value: Value, flag: str, waiting: list[Word]) -> Iterator[Problem]:
        if value.count is None:
            self._is_aligned = False
            if not flag_in(waiting[0]) and waiting[0].text not in self.interface.subcommands:
                yield from self._choice(waiting.pop(0), value, flag)
            return
        for _ in range(value.count):
            # click lets a value start with a dash.
            if waiting and not spellings_for(waiting[0].text, self.interface):
                yield from self._choice(waiting.pop(0), value, flag)

    def _joined_short_flags(self, text: str) -> tuple[Value, bool] | None:
        """Reads `-vq` or `-n3` as short flags. Returns what the last one takes, and whether that is attached."""
        value = None
        for at, letter in enumerate(text[1:], 2) if text[0] == "-" else ():
            value = self.interface.flags.get(f"-{letter}")
            if not value or value.count != 0:
                return (value, at < len(text)) if value else None
        return (value, False) if value else None

    def _unknown_flag(self, flag: Word) -> Iterator[Problem | Skipped]:
        flags = self.interface.flags
        if _STANDS_FOR_FLAGS.fullmatch(flag.text):
            return
        is_certain = self._is_strict and self.interface.has_all_flags
        # What is missing from a parser is often another spelling of a flag that it has.
        meant = near_miss(flag.text, flags)
        if not is_certain and (not meant or _as_name(meant) == _as_name(flag.text)):
            yield Skipped(flag.line.origin, "command: a parser could not be read in full")
            return
        owner = next((name for name, above in self._above if flag.text in above.flags), "")
        elsewhere = f"It is a flag of {owner}, so put it before the subcommand." if owner else self.misplaced(flag.text)
        advice, mend = advice_and_mend(flag.text, flags, "Remove it.")
        yield flag.problem(
            f"{self.name} has no flag '{flag.text}'. {elsewhere or advice}",
            mend if is_certain and not elsewhere else None,
        )

    def _choice(self, word: Word, value: Value, owner: str) -> Iterator[Problem]:
        choices = tuple(value.choices or ())
        is_listed = word.text in choices or (value.ignores_case and word.text.lower() in map(str.lower, choices))
        is_example = not word.is_literal or word.text.startswith("-") or _STANDS_FOR_A_WORD.fullmatch(word.text)
        if (
            not choices
            or is_listed
            or (is_example and word.text.lower() not in choices)
            or word.text == _as_name(owner)
        ):
            return
        if self.is_sure or slip_for(word.text, choices):
            advice, mend = advice_and_mend(word.text, choices, one_of(choices, "Use one that it has."))
            where = f" for {owner}" * bool(owner)
            yield word.problem(
                f"{self.name} has no choice '{word.text}'{where}. {advice}", mend if self.is_sure else None
            )

    def _positional(self, word: Word, waiting: list[Word]) -> Iterator[Problem | Skipped]:
        interface = self.interface
        expected = interface.positionals[self._positionals :]
        is_owed = bool(expected) and expected[0].count == 1 and self._is_aligned
        if self._above and self._above[-1][1].is_chain and word.text in self._above[-1][1].subcommands:
            self.name, self.interface = self._above.pop()
            self._enter(word.text)
        elif word.text in interface.subcommands and not is_owed:
            self._enter(word.text)
        elif (interface.subcommands or not interface.has_all_subcommands) and not expected:
            yield from self._unknown_subcommand(word, waiting)
        elif any(value.takes_the_rest for value in expected[: 2 if self._is_aligned else None]):
            waiting.clear()
        else:
            self._is_aligned &= is_owed and word.is_literal and not _STANDS_FOR_A_WORD.fullmatch(word.text)
            if self._is_aligned:
                yield from self._choice(word, expected[0], "")
                self._positionals += 1
            elif interface.subcommands and not any(other.text in interface.subcommands for other in waiting):
                # The word may stand for a subcommand, whose flags are not this parser's.
                self.is_sure = False

    def _enter(self, subcommand: str) -> None:
        self._above.append((self.name, self.interface))
        self.name, self.interface = f"{self.name} {subcommand}", self.interface.subcommands[subcommand]
        self._positionals, self._is_aligned = 0, True

    def _unknown_subcommand(self, word: Word, waiting: list[Word]) -> Iterator[Problem | Skipped]:
        known = self.interface.subcommands
        may_be_a_value = not self._is_aligned and any(other.text in known for other in waiting)
        if word.text.lower() in ("[options]", "<options>", "options") or may_be_a_value or not known:
            self.is_sure &= bool(known) or self.interface.has_all_subcommands
            return
        is_sentence = len(waiting) > 1 and all(re.fullmatch(r"[A-Za-z]+[.,:!]?", other.text) for other in waiting)
        is_name = re.fullmatch(r"[a-z][\w-]*", word.text) and not _STANDS_FOR_A_WORD.fullmatch(word.text)
        is_certain = self.is_sure and self.interface.has_all_subcommands and self._is_aligned
        is_sentence &= not self._above and any(
            other.text in ("is", "the", "to", "a", "on", "in", "has") for other in [word, *waiting]
        )
        if is_name and ((is_certain and not is_sentence) or slip_for(_as_name(word.text), map(_as_name, known))):
            advice, mend = advice_and_mend(word.text, known, one_of(known, "Use one that it has."))
            yield word.problem(f"{self.name} has no subcommand '{word.text}'. {advice}", mend if is_certain else None)
        elif is_name or any(map(flag_in, waiting)):
            yield Skipped(word.line.origin, "command: a subcommand could not be followed")
        waiting.clear()
