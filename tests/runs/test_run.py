"""`check --run`: what it can start, what it says, and what it leaves behind."""

import os
import signal
import subprocess
import time

import psutil
import pytest
from projects import messages
from support import BIN, example

from mkdocs_accelerate_diff.config.commands import split_command

SPAWNING = """\
import multiprocessing
def scale(n):
    return n * FACTOR
if __name__ == '__main__':
    with multiprocessing.get_context('spawn').Pool(1) as pool:
        scaled = pool.map(scale, [1, 2])"""


def script(code, info="", **front_matter):
    return example("\n".join(f"+{line}" for line in code.split("\n")), info=info, **front_matter)


def is_gone(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    "text",
    [
        script("import asyncio\nx = await asyncio.sleep(0, 1)", run={"assert": "assert x == 1"}),
        script(SPAWNING, setup="setup.py", run={"assert": "assert scaled == [2, 4]"}),
        script(
            "echo made > out", 'title="go.sh"', run={"launcher": "sh", "assert": "assert open('out').read(4) == 'made'"}
        ),
    ],
)
def test_it_passes(folder, text):
    folder.write({"a.md": text, "setup.py": "FACTOR = 2\n"})
    assert "1 run passed, 0 problems, 0 skipped" in folder.command("check", "a.md", "--run").output


def test_a_launcher_from_defaults_is_only_for_python(folder):
    folder.write({"a.md": script("exit 3", 'title="go.sh"'), ".meta.yml": "run: {launcher: sh}\n"})
    assert "skipped run: it has no Python" in folder.command("check", ".", "--run").output


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            script("true\nabsent-word", 'title="go.sh"', run={"launcher": "sh"}),
            "a.md:7: Running it with sh exited with status 127",
        ),
        (script("true", 'title="go.sh"', run={"launcher": "absent-word"}), "`absent-word` cannot be started"),
        (script("exec(compile('\\n' * 50 + '1/0', __file__, 'exec'))"), "a.md:2: Running it raised ZeroDivisionError"),
        (
            script("import atexit, os\natexit.register(lambda: (os.write(2, b'last words'), os.abort()))"),
            "was ended by SIGABRT after all its code had run. last words",
        ),
        # A sparse gigabyte, which costs no disk.
        (script("import os\nos.lseek(1, 1 << 30, 0)\nos.write(1, b'\\nthe end')\nos._exit(1)"), "the end"),
    ],
)
def test_a_failure_says_what_happened(folder, text, says):
    [message] = messages(folder.write({"a.md": text}), "a.md", "--run")
    assert says in message


def test_a_child_with_its_own_environment_ends_with_the_run(folder):
    code = f"""import subprocess, sys
child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], env={{}}, start_new_session=True)
open({str(folder.root / "pid")!r}, 'w').write(str(child.pid))"""
    assert folder.write({"a.md": script(code)}).problems("a.md", "--run") == []
    pid = int((folder.root / "pid").read_text())
    psutil.wait_procs([psutil.Process(pid)] if not is_gone(pid) else [], timeout=10)
    assert is_gone(pid)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_run_and_removes_its_folder(folder, ending):
    mark = folder.root / "mark"
    code = f"import os, time\nopen({str(mark)!r}, 'w').write(f'{{os.getpid()}} {{os.getcwd()}}')\ntime.sleep(600)"
    folder.write({"a.md": script(code, run={"timeout": 600})})
    command = [BIN / "accelerate-diff", "check", "a.md", "--run"]
    # A job in the background starts with SIGINT ignored.
    with subprocess.Popen(
        command, cwd=folder.root, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as check:
        while check.poll() is None and not (mark.exists() and mark.read_text()):
            time.sleep(0.1)
        check.send_signal(ending)
        assert check.wait(60)
    pid, scratch = mark.read_text().split(" ", 1)
    assert is_gone(int(pid))
    assert not os.path.exists(scratch)


def test_a_link_to_a_pipe_is_refused(folder):
    os.mkfifo(folder.root / "pipe")
    (folder.root / "a.md").symlink_to("pipe")
    folder.write({"b.md": "---\nafter: pipe\n---\n"})
    assert folder.problems(".") == ["a.md:1:format", "pipe:1:format"]


@pytest.mark.parametrize(
    ("assertion", "holds"),
    [
        ("x == 1", True),
        ("print(x)\n[].append(x)", True),
        ("x == 2", False),
        ("x == 2, 'it is not two'", False),
        ("assert (x == 2, 'it is not two')", False),
        ("isinstance(x, str)", False),
        ("for y in [x]:\n    not y", False),
    ],
)
def test_a_bare_condition_is_asserted(folder, assertion, holds):
    folder.write({"a.md": script("x = 1", run={"assert": assertion})})
    assert [problem["code"] for problem in folder.check("a.md", "--run")["problems"]] == ["run"] * (not holds)


def test_optimizing_turns_no_assertion_off(folder, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    folder.write({"a.md": script("assert 1 == 2")})
    folder.write({"b.md": script("x = 1", run={"launcher": "python -O", "assert": "assert x == 2"})})
    assert [problem["path"] for problem in folder.check(".", "--run")["problems"]] == ["a.md", "b.md"]


def test_a_run_needs_no_terminals(folder, monkeypatch):
    """As on Windows."""
    monkeypatch.delattr(psutil.Process, "terminal")
    assert "1 run passed" in folder.write({"a.md": script("x = 1")}).command("check", "a.md", "--run").output


@pytest.mark.parametrize(
    ("launcher", "words"),
    [
        (r"C:\Tools\python.exe -u", [r"C:\Tools\python.exe", "-u"]),
        (r'"C:\Program Files\node" ..\.cache\a', [r"C:\Program Files\node", r"..\.cache\a"]),
        (r"/my\ tools/sh -c 'a b'", ["/my tools/sh", "-c", "a b"]),
    ],
)
def test_a_launcher_keeps_the_backslashes_of_a_path(launcher, words):
    assert split_command(launcher) == words
