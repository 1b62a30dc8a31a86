"""ty's language server, in a scratch folder where nothing of the user's can configure it."""

import json
import math
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ty import find_ty_bin

TIMEOUT = 120
"""Seconds that ty may take over one answer."""
# So few that the questions fit in a pipe, while nobody reads the answers.
_AT_ONCE = 16
_SETTINGS = """\
[environment]
python = "environment"
python-version = "{}.{}"
root = ["programs"]
[rules]
all = "ignore"
"""
_RULES = (
    "deprecated",
    "import-not-found",
    "invalid-context-manager",
    "missing-argument",
    "missing-attribute",
    "missing-module-member",
    "no-matching-overload",
    "parameter-already-assigned",
    "positional-only-parameter-as-kwarg",
    "too-many-positional-arguments",
    "unknown-argument",
)


class TyError(Exception):
    """ty could not be started, stopped, or did not answer."""


class _Watchdog(threading.Thread):
    """Ends the process once `deadline` has passed, and with it any wait for an answer."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        super().__init__(daemon=True)
        self.process, self.deadline = process, math.inf
        self.start()

    def run(self) -> None:
        while self.process.poll() is None:
            time.sleep(1)
            if time.monotonic() > self.deadline:
                self.process.kill()


class Server:
    def __init__(self, search_path: Sequence[Path]) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="accelerate-diff-")).resolve()
        self.programs = self.scratch / "programs"
        self._asked = 0
        self._texts: dict[Path, str] = {}
        self._untold: dict[Path, str] = {}
        self._configure(search_path)
        env = {key: value for key, value in os.environ.items() if key in ("SYSTEMROOT", "LD_LIBRARY_PATH")}
        env |= dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"), str(self.scratch))
        try:
            with open(self.scratch / "log", "wb") as log:
                self._process = subprocess.Popen(
                    [find_ty_bin(), "server"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=self.scratch,
                    env=env | {"TY_MAX_PARALLELISM": "1"},
                )
        except OSError as error:
            shutil.rmtree(self.scratch)
            raise TyError(f"it could not be started: {error}") from None
        self.close = weakref.finalize(self, _stop, self._process, self.scratch, os.getpid())
        self._watchdog = _Watchdog(self._process)
        start = {
            "capabilities": {"general": {"positionEncodings": ["utf-8"]}, "textDocument": {"diagnostic": {}}},
            "workspaceFolders": [{"uri": self.scratch.as_uri(), "name": "docs"}],
            "initializationOptions": {"configurationFile": str(self.scratch / "ty.toml"), "logLevel": "error"},
        }
        self._ask_some("initialize", [start])
        self._send({"method": "initialized", "params": {}})

    def _configure(self, search_path: Sequence[Path]) -> None:
        """An empty environment whose .pth file lists the folders, so that they are searched as Python would."""
        self.programs.mkdir()
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(self.scratch / "environment")}))
        packages.mkdir(parents=True)
        (packages / "docs.pth").write_text("".join(f"{folder}\n" for folder in search_path), "utf-8")
        rules = "".join(f'{rule} = "warn"\n' for rule in _RULES)
        (self.scratch / "ty.toml").write_text(_SETTINGS.format(*sys.version_info) + rules, "utf-8")

    def show(self, path: Path, text: str) -> None:
        """Have ty take this as the file's text, whatever is on disk."""
        if self._texts.get(path) != text or path in self._untold:
            self._untold[path] = text

    def _tell_of_new_texts(self) -> None:
        untold, self._untold = self._untold, {}
        new = [path for path in untold if path not in self._texts and path.is_relative_to(self.programs)]
        for path in new:
            if path.parent != self.programs:
                path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        if new:
            created = {"changes": [{"uri": path.as_uri(), "type": 1} for path in new]}
            self._send({"method": "workspace/didChangeWatchedFiles", "params": created})
        for path, text in untold.items():
            document = {"uri": path.as_uri(), "version": self._asked}
            if path in self._texts:
                change = {"textDocument": document, "contentChanges": [{"text": text}]}
                self._send({"method": "textDocument/didChange", "params": change})
            else:
                opened = {"textDocument": document | {"languageId": "python", "text": text}}
                self._send({"method": "textDocument/didOpen", "params": opened})
        self._texts |= untold

    def ask(self, method: str, questions: Sequence[Any]) -> Iterator[Any]:
        """The answers come as they are read, since signatures hold whole docstrings."""
        for start in range(0, len(questions), _AT_ONCE):
            yield from self._ask_some(method, questions[start : start + _AT_ONCE])

    def _ask_some(self, method: str, questions: Sequence[Any]) -> list[Any]:
        numbered = dict(enumerate(questions, self._asked))
        self._asked += len(numbered)
        answers: dict[int, Any] = {}
        self._watchdog.deadline = time.monotonic() + TIMEOUT
        try:
            # ty looks for every import again when it hears of a module, so it is told late, and of many at once.
            if self._untold:
                self._tell_of_new_texts()
            self._send(*({"id": number, "method": method, "params": params} for number, params in numbered.items()))
            while len(answers) < len(numbered):
                if "method" not in (message := self._receive()):
                    answers[message["id"]] = message.get("result")
        finally:
            self._watchdog.deadline = math.inf
        return [answers[number] for number in numbered]

    def _send(self, *messages: dict[str, Any]) -> None:
        assert self._process.stdin
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        try:
            self._process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
            self._process.stdin.flush()
        except OSError:
            raise self._ending() from None

    def _receive(self) -> dict[str, Any]:
        assert self._process.stdout
        try:
            length = int(self._process.stdout.readline().partition(b":")[2])
            self._process.stdout.readline()
            message: dict[str, Any] = json.loads(self._process.stdout.read(length))
        except ValueError:
            raise self._ending() from None
        # ty carries on with its defaults after an error in its settings, and would then find nothing.
        is_alert = message.get("method") == "window/showMessage" and message["params"]["type"] == 1
        if is_alert or "error" in message:
            raise TyError(message["params" if is_alert else "error"]["message"].partition("\n")[0])
        return message

    def _ending(self) -> TyError:
        said = (self.scratch / "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
        return TyError(said or f"it stopped, or gave no answer in {TIMEOUT} seconds")


def _stop(process: subprocess.Popen[bytes], scratch: Path, owner: int) -> None:
    # A forked copy of the host must leave its parent's server alone.
    if os.getpid() == owner:
        process.kill()
        process.communicate()
        shutil.rmtree(scratch, ignore_errors=True)
