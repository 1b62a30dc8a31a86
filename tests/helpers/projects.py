"""Real git repositories, and what real git makes of our patches."""

import os
import subprocess
import tempfile
from pathlib import Path

from support import Folder

_ALONE = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}


def git(folder, *args, given=None):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *args]
    done = subprocess.run(command, cwd=folder.root, env=os.environ | _ALONE, input=given, capture_output=True)
    assert not done.returncode, done.stderr
    return done.stdout.decode().strip()


def commit(folder, message, files, tag=""):
    """A file whose content is None is deleted."""
    if not (folder.root / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    folder.write({name: content for name, content in files.items() if content is not None})
    for name in (name for name, content in files.items() if content is None):
        (folder.root / name).unlink()
    if files:
        git(folder, "add", "-f", "--", *files)
    git(folder, "commit", "-q", "--allow-empty", "-m", message)
    if tag:
        git(folder, "tag", "-f", tag)


def under(prefix, files):
    return {f"{prefix}/{name}": content for name, content in files.items()}


def patched(files, patch):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch)).write(files)
        git(folder, "apply", "--whitespace=nowarn", "-", given=patch.encode())
        paths = [path for path in folder.root.rglob("*") if path.is_file()]
        return {path.relative_to(folder.root).as_posix(): path.read_bytes().decode() for path in paths}


def patch_of(folder, *args):
    """With its line ends as they were printed."""
    result = folder.command("show", *args, "--patch")
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode()


def listed(folder):
    """Each example's name and counts, in order."""
    result = folder.command("list")
    assert result.exit_code == 0, result.output
    return [" ".join(line.split()[:3]) for line in result.stdout.splitlines() if line.startswith(" ")]


def messages(folder, *args):
    return [f"{p['path']}:{p['line']}: {p['message']}" for p in folder.check(*args)["problems"]]
