"""Where git keeps its settings, and reading them where the program cannot answer."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_SETTING = re.compile(r'(?im)^\s*(?:\[.*?\]\s*)?(excludesfile|ignorecase|path)\s*=[ \t]*(?:"(.*?)"|([^#;\n]*))')
_MAX_INCLUDE_DEPTH = 10


def user_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")


def git_folder_of(root: Path) -> Path:
    """The folder with a checkout's shared git data. In a worktree or a submodule, `.git` is a file that leads to it."""
    folder = root / ".git"
    for pointer in ("", "commondir"):
        if os.path.isfile(file := folder / pointer):
            folder = file.parent / os.fsdecode(file.read_bytes()).removeprefix("gitdir:").strip()
    return folder


def is_repository(folder: Path) -> bool:
    """Whether the folder is a repository's root. An empty or dangling `.git` is not, so outer rules still hold."""
    with suppress(OSError):
        return os.path.exists(folder / ".git") and (git_folder_of(folder) / "HEAD").exists()
    return False


def ignore_settings(git_folder: Path | None) -> dict[str, str]:
    """`core.excludesfile` and `core.ignorecase`, from the system's, the user's and the repository's files."""
    chosen = os.environ.get("GIT_CONFIG_GLOBAL")
    files = [Path(os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"))]
    files += [Path(chosen)] if chosen else [user_folder() / "config", Path(os.path.expanduser("~/.gitconfig"))]
    files += [git_folder / "config"] if git_folder else []
    return dict(setting for file in files for setting in _settings_in(file, _MAX_INCLUDE_DEPTH))


def _settings_in(file: Path, depth: int) -> Iterator[tuple[str, str]]:
    with suppress(OSError):
        for key, quoted, bare in _SETTING.findall(file.read_text("utf-8-sig", "surrogateescape")):
            value = quoted or bare.strip()
            if key.lower() != "path":
                yield f"core.{key.lower()}", value
            elif depth:
                yield from _settings_in(file.parent / os.path.expanduser(value), depth - 1)
