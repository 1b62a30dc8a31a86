"""What a command starts, once wrappers and launchers are set aside."""

import re
from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

from .shell import Word

_PYTHON = re.compile(r"(?:.*/)?(?:python|pypy)[\d.]*(?:\.exe)?|py|%run")
_WRAPPERS = ("env", "sudo", "time", "nohup", "exec", "srun", "mpirun", "mpiexec", "uvx", "xvfb-run")
_RUNNERS = ("uv", "poetry", "pdm", "pipenv", "pixi", "conda", "rye", "hatch", "pipx")
_NAMES_A_PACKAGE = re.compile(r"--(?:with.*|from|spec|python|package|extra|group|name|project|directory)|-[pwn]")
_LAUNCHERS = ("torchrun", "deepspeed", "accelerate-launch")
_LAUNCHER_MODULES = ("torch.distributed.run", "torch.distributed.launch", "accelerate.commands.launch")
_LAUNCHER_FLAGS = frozenset(
    {"nproc_per_node", "nnodes", "node_rank", "master_addr", "master_port", "rdzv_backend", "rdzv_endpoint"}
    | {"num_processes", "num_machines", "machine_rank", "main_process_ip", "main_process_port", "multi_gpu"}
    | {"config_file", "num_gpus", "num_nodes", "hostfile", "standalone"}
)


class Call(NamedTuple):
    kind: Literal["script", "module", "program"]
    target: Word
    arguments: Sequence[Word]
    launcher: "Call | None" = None
    """The launcher that starts it, with only the launcher's own arguments."""


def call_of(words: Sequence[Word], programs: Container[str]) -> Call | None:
    """What the command starts, or None if it names nothing. `programs` are the console scripts that can be followed."""
    words = _unwrapped(words, programs)
    if not words:
        return None
    first, *rest = words
    call: Call | None = Call("program", first, rest)
    if _PYTHON.fullmatch(first.text):
        call = _python_call(rest)
    elif first.text.endswith((".py", ".sh")):
        call = Call("script", first, rest)
    elif first.text in ("bash", "sh", "source", "sbatch") and rest and rest[0].text.endswith(".sh"):
        call = Call("script", rest[0], rest[1:])
    return _launched(call) if call and _is_launcher(call) else call


def is_launchers_flag(flag: str) -> bool:
    """Whether it is a well-known flag of launchers. It serves where the launcher's source is not there."""
    return flag.lstrip("-").replace("-", "_") in _LAUNCHER_FLAGS


def _unwrapped(words: Sequence[Word], programs: Container[str]) -> Sequence[Word]:
    while words:
        first, second = words[0].text, words[1].text if words[1:] else ""
        size = 1 if first in _WRAPPERS else 2 if first in _RUNNERS and second == "run" else 0
        if not size or first in programs:
            break
        words = words[size:]
        if words and (words[0].text.startswith("-") or "=" in words[0].text):
            starts = (at for at in range(1, len(words)) if _starts_a_command(words[at - 1], words[at], programs))
            words = words[next(starts, len(words)) :]
    return words


def _starts_a_command(before: Word, word: Word, programs: Container[str]) -> bool:
    is_known = word.text in programs or word.text in (*_LAUNCHERS, "accelerate", "pip") or word.text.endswith(".py")
    return bool(is_known or _PYTHON.fullmatch(word.text)) and not _NAMES_A_PACKAGE.fullmatch(before.text)


def _python_call(words: Sequence[Word]) -> Call | None:
    at = 0
    while at < len(words) and words[at].text.startswith("-"):
        option = words[at].text
        if re.fullmatch(r"-[a-zA-Z]?m", option):
            return Call("module", words[at + 1], words[at + 2 :]) if words[at + 1 :] else None
        if option in ("-c", "-") or option.startswith("-m"):
            return None
        at += 2 if option in ("-X", "-W") else 1
    return Call("script", words[at], words[at + 1 :]) if at < len(words) else None


def _is_launcher(call: Call) -> bool:
    if call.kind == "module":
        return call.target.text in _LAUNCHER_MODULES
    is_accelerate = call.target.text == "accelerate" and [word.text for word in call.arguments[:1]] == ["launch"]
    return call.kind == "program" and (is_accelerate or call.target.text in _LAUNCHERS)


def _launched(launcher: Call) -> Call:
    """The call that a launcher starts, or the launcher's own if none is found.

    The script is told by its look, since the launcher's parser may not be there.
    """
    words, is_module = launcher.arguments, False
    for at, word in enumerate(words):
        before = words[at - 1].text if at else ""
        is_value = before.startswith("-") and "=" not in before
        if word.text.startswith("-"):
            is_module |= word.text in ("-m", "--module")
        elif (
            word.text.endswith(".py")
            or before in ("-m", "--module")
            or not (is_value or (word.text, at) == ("launch", 0))
        ):
            own = launcher._replace(arguments=words[:at])
            return Call("module" if is_module else "script", word, words[at + 1 :], own)
        elif not word.is_literal and re.search(r"script|\.py", word.text, re.IGNORECASE):
            return launcher._replace(arguments=words[:at])
    return launcher
