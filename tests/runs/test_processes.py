"""The command as a real process: its children and its terminal."""

import os
import pty
import subprocess

import psutil
from support import BIN, example


def test_a_timeout_ends_the_children_and_the_run_leaves_no_files(folder):
    code = [
        "import subprocess, sys, time",
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True)",
        f"open({str(folder.root / 'pid')!r}, 'w').write(str(child.pid))",
        "open('litter', 'w')",
        "time.sleep(600)",
    ]
    folder.write({"a.md": example("\n".join(f"+ {line}" for line in code), run={"timeout": 5})})
    assert folder.problems("a.md", "--run") == ["a.md:2:run"]
    pid = int((folder.root / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    assert sorted(os.listdir(folder.root)) == ["a.md", "pid"]


def test_a_terminal_gets_a_progress_bar(folder):
    folder.write({"a.md": example("+ x = 1")})
    screen, terminal = pty.openpty()
    subprocess.run([BIN / "accelerate-diff", "check", ".", "--run"], cwd=folder.root, stderr=terminal, check=True)
    assert b"100%" in os.read(screen, 10_000)
