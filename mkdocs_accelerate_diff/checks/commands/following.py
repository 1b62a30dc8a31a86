"""One command, followed to what it starts."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...model import Problem, Skipped, short_path
from .arguments import Comparison, advice_and_mend, flag_in, near_miss, spellings_for
from .calls import Call, call_of, is_launchers_flag
from .distributions import normal_name
from .installs import Requirement, check_extras, requirements_of
from .interface import Interface
from .programs import Programs
from .reading import Accepted, ProgramEntry
from .scripts import Found, Whereabouts
from .shell import ShellCommand, Word
from .tracing.sources import Sources

_Reports = Iterator[Problem | Skipped]
OTHER_PROGRAM = "command: it starts nothing of the project's, or of a package in `api`"
_NOT_FOUND = "command: a script is the reader's own, or another project's"
_NO_PARSER = "command: no parser was found in the source"
_MAY_READ_FLAGS = re.compile(r"(?i)arg[vs]|pars|click|typer|fire|hydra|flags|tyro|cli\b|main\b.*import|import.*main\b")


@dataclass
class Follower:
    programs: Programs
    whereabouts: Whereabouts
    written: Mapping[Path, str]
    """The text of an example's own files, by path. It is empty for one that is shown only in part."""
    is_sure: bool = True
    """False if the block may hold something other than commands."""

    def findings(self, command: ShellCommand) -> _Reports:
        call = call_of(command.words, self.programs.console_scripts)
        if not call:
            yield _skip(command.words[0], OTHER_PROGRAM)
        elif not command.is_sound:
            yield _skip(command.words[0], "command: it does not parse as shell")
        elif requirements := requirements_of(call):
            yield from self._installed(call, requirements)
        else:
            launcher = list(self._called(call.launcher)) if call.launcher else []
            own = list(self._called(call))
            # A launcher with no flags has nothing to check.
            yield from launcher if call.launcher and any(map(flag_in, call.launcher.arguments)) else ()
            yield from own

    def _installed(self, call: Call, requirements: Sequence[Requirement]) -> _Reports:
        where, is_followed = self.whereabouts, False
        # Elsewhere, `.` is the reader's own project.
        is_in_clone = where.has_cloned or bool(re.match(r"(?i)readme|contrib|install|develop", where.page.name))
        for requirement in requirements:
            folder = Path(os.path.normpath((where.folder or where.tree.top) / requirement.name))
            for distribution in self.programs.distributions:
                is_here = requirement.name.startswith(".") and distribution.folder == folder and not where.has_left
                if is_here or normal_name(requirement.name) == normal_name(distribution.name):
                    is_followed = True
                    yield from check_extras(requirement, distribution, self.is_sure and (is_in_clone or not is_here))
                    break
        if not is_followed:
            yield _skip(call.target, OTHER_PROGRAM)

    def _called(self, call: Call) -> _Reports:
        if call.kind == "script":
            yield from self._script(call)
            return
        start, sources = self.start_of(call)
        if start:
            yield from self._compared(call, call.target.text, start, sources)
        else:
            yield (call.kind == "module" and self._lost_module(call.target, sources)) or _skip(
                call.target, OTHER_PROGRAM
            )

    def start_of(self, call: Call) -> tuple[ProgramEntry | None, Sources]:
        """Where a module or a console script starts, if it is found, and the sources to read it from."""
        name = call.target.text
        if call.kind == "program":
            sources = Sources(self.programs.files, [], self.programs.packages)
            module, _, function = self.programs.console_scripts.get(name, "").partition("[")[0].strip().partition(":")
            path = sources.find(module) if function else None
            return ProgramEntry(path, module, function) if path else None, sources
        sources = self.programs.sources([] if self.whereabouts.is_away else self.whereabouts.folders, self.written)
        path = sources.find(name) if all(map(str.isidentifier, name.split("."))) else None
        if path and (path.name == "__init__.py" or path.suffix != ".py"):
            name += ".__main__"
            path = sources.find(name)
        return ProgramEntry(path, name) if path else None, sources

    def _lost_module(self, word: Word, sources: Sources) -> Problem | None:
        parts = word.text.split(".")
        if not all(map(str.isidentifier, parts)) or self.whereabouts.has_left:
            return None
        for at in range(1, len(parts)):
            package = sources.find(".".join(parts[:at]))
            if (
                not package
                or package.name != "__init__.py"
                or re.search(r"__path__|sys\.modules\[(?!__name__)", sources.text_of(package))
            ):
                return None
            self.programs.tree.looked_at.add(package)
            there = {entry.name.partition(".")[0] for entry in package.parent.glob("[!.]*")}
            if parts[at] not in there and not re.match(r"(?:my|your)_?|[A-Z_]+$", parts[at]):
                start = len(".".join(parts[:at])) + 1
                advice, mend = advice_and_mend(parts[at], there, "Name a module that is there.")
                message = f"{'.'.join(parts[:at])} has no module '{parts[at]}'. {advice}"
                return word.part(start, start + len(parts[at])).problem(message, mend)
        return None

    def _script(self, call: Call) -> _Reports:
        found = self.whereabouts.find(call.target)
        if not isinstance(found, Found):
            yield found or _skip(call.target, _NOT_FOUND)
            return
        path, top = found.path, self.programs.top
        start, sources = ProgramEntry(path), self.programs.sources([path.parent], self.written)
        if found.is_guess and not self._fits(call, self.programs.accepted_by(start, sources)):
            yield _skip(call.target, _NOT_FOUND)
        else:
            name = call.target.text if path in self.written else short_path(path, top)
            yield from self._compared(call, name, start, sources)

    def _fits(self, call: Call, accepted: Accepted | None) -> bool:
        """Whether the command's flags show that it means this very script."""
        flags = [flag.text for flag in map(flag_in, call.arguments) if flag]
        known = accepted.interface.flags if accepted else {}
        fitting = [flag for flag in flags if flag in known or near_miss(flag, known)]
        return bool(fitting) and 2 * len(fitting) >= len(flags)

    def _compared(self, call: Call, name: str, start: ProgramEntry, sources: Sources) -> _Reports:
        if not call.arguments:
            return
        accepted = self.programs.accepted_by(start, sources) if start.path.suffix == ".py" else None
        misplaced = partial(self._misplaced, call)
        if accepted and accepted.own_words.isdisjoint(
            word.text.partition("=")[0] for word in call.arguments if word.text not in ("-h", "--help")
        ):
            comparison = Comparison(name, accepted.interface, self.is_sure and accepted.is_sure, misplaced)
            yield from comparison.findings(call.arguments)
            self.programs.compared[call.target.line.origin, call.target.start] = comparison.name
            return
        if accepted:
            yield _skip(call.target, "command: a script reads an argument without its parser")
            return
        text = sources.text_of(start.path)
        flags = filter(None, map(flag_in, call.arguments)) if text and not _MAY_READ_FLAGS.search(text) else ()
        lost = [
            flag.problem(f"{name} has no flag '{flag.text}'. {advice}")
            for flag in flags
            if (advice := misplaced(flag.text))
        ]
        yield from lost
        if not lost:
            yield _skip(call.target, _NO_PARSER)

    def _misplaced(self, call: Call, flag: str) -> str:
        if not (launcher := call.launcher):
            return ""
        start, sources = self.start_of(launcher)
        accepted = self.programs.accepted_by(start, sources) if start else None
        interface: Interface | None = accepted and accepted.interface.subcommands.get("launch", accepted.interface)
        spellings = spellings_for(flag, interface) if interface else []
        is_its_own = any(len(known) == len(flag) for known in spellings) if interface else is_launchers_flag(flag)
        return "It is the launcher's, so put it before the script." * is_its_own


def _skip(word: Word, reason: str) -> Skipped:
    return Skipped(word.line.origin, reason)
