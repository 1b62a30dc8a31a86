"""`mkdocs serve`, as a real server on loopback."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from support import BIN, ENV, example, soup

FILES = {
    "examples/a.md": example("+ first = 1", base="start.py"),
    "examples/start.py": "start = 1\n",
    "examples/pair.md": "---\nbefore: ../src/old.py\nafter: ../src/new.py\n---\n",
    "src/old.py": "pair = 1\n",
    "src/new.py": "pair = 2\n",
    "docs/index.md": "<accelerate-example: a>\n\n<accelerate-example: pair>\n\n<accelerate-example: later>",
    "elsewhere/start.py": "far = 1\n",
}
# Each change, with what the pages must then hold.
CHANGES = [
    ("examples/a.md", example("+ edited = 1", base="start.py"), "edited = 1"),
    ("examples/start.py", "template = 22\n", "template = 22"),
    ("src/new.py", "pair = 333\n", "pair = 333"),
    ("examples/later.md", example("+ added = 1", base="../elsewhere/start.py"), "added = 1"),
    ("elsewhere/start.py", "far = 4444\n", "far = 4444"),
    ("examples/.meta.yml", "title: Retitled\n", "Retitled"),
    ("src/new.py", None, "There is no file"),
    ("src/new.py", "pair = 55555\n", "pair = 55555"),
    ("examples/later.md", None, "Retitled"),
]


def wait_for(condition, log):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)


@contextmanager
def serving(folder, log, flags):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with log.open("w") as output:
        command = [BIN / "mkdocs", "serve", "-a", address, *flags]
        server = subprocess.Popen(command, cwd=folder.root, env=ENV, stdout=output, stderr=output)
    try:
        wait_for(lambda: "Serving on" in log.read_text(), log)
        yield lambda path: soup(build_opener(ProxyHandler({})).open(f"http://{address}/{path}", timeout=60).read())
    finally:
        server.terminate()
        server.wait()


def ours(page):
    return re.sub(r"\s+", " ", str(page.select(".accelerate-example, .adiff-error, .accelerate-index")))


@pytest.mark.parametrize("flags", [[], ["--dirty"]])
def test_each_change_takes_one_rebuild_which_equals_a_clean_build(folder, tmp_path_factory, flags):
    folder.write(FILES).configure()
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, flags) as get:
        for rebuilds, (name, text, expected) in enumerate(CHANGES, 1):
            if text:
                # Saved as editors do, so that the server never sees half a file.
                log.with_name("new").write_text(text)
                log.with_name("new").replace(folder.root / name)
            else:
                (folder.root / name).unlink()
            wait_for(lambda: log.read_text().count("Reloading browsers") >= rebuilds, log)  # noqa: B023
            folder.run("mkdocs", "build")
            for path in ("index.html", "features/index.html"):
                assert expected in get(path).text
                assert ours(get(path)) == ours(folder.page(path))
            assert log.read_text().count("Detected file changes") == rebuilds
        assert "added = 1" not in get("features/").text
