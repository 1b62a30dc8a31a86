"""`zensical serve`, as a real server on loopback."""

import os
import socket
import subprocess
import time
from importlib.metadata import version
from urllib.request import ProxyHandler, build_opener

from support import BIN, ENV, example, manual_blocks, soup

MANUAL = ("zensical.toml", "docs/features.md")
FILES = {
    "examples/a.md": example("+ first = 1", base="start.py"),
    "examples/start.py": "start = 1\n",
    "docs/index.md": "<accelerate-example: a>",
}
# Each change, with the pages that must then hold some text.
CHANGES = [
    ({}, ["", "features/"], "first = 1"),
    ({"examples/a.md": example("+ edited = 1", base="start.py")}, ["", "features/"], "edited = 1"),
    ({"examples/start.py": "template = 22\n"}, ["", "features/"], "template = 22"),
    # Zensical watches only the files that were there at its last build.
    ({"examples/b.md": example("+ added = 1"), "examples/a.md": example("+ again = 1")}, ["features/"], "added = 1"),
]


def text_at(url):
    """Empty while the server is not listening, as it is not between two builds."""
    try:
        return soup(build_opener(ProxyHandler({})).open(url, timeout=60).read()).text
    except OSError:
        return ""


def save(folder, files, when):
    """Each at once, and dated `when`: Zensical tells two saves apart only by whole seconds."""
    for name, text in files.items():
        new = folder.write({"new": text}).root / "new"
        os.utime(new, (when, when))
        new.replace(folder.root / name)


def test_an_edited_example_or_template_is_followed(folder, tmp_path_factory):
    assert version("zensical") == "0.1.8", "`make test` installs the release that is tested."
    folder.write(FILES | {name: text for name, text in manual_blocks("hosts/zensical.md").items() if name in MANUAL})
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    log = tmp_path_factory.mktemp("log") / "log"
    with log.open("w") as output:
        command = [BIN / "zensical", "serve", "-a", address]
        server = subprocess.Popen(command, cwd=folder.root, env=ENV, stdout=output, stderr=output)
    try:
        for number, (files, paths, expected) in enumerate(CHANGES):
            save(folder, files, when=1e9 + 10 * number)
            deadline = time.monotonic() + 90
            while not all(expected in text_at(f"http://{address}/{path}") for path in paths):
                assert server.poll() is None, log.read_text()
                assert time.monotonic() < deadline, (expected, log.read_text())
                time.sleep(0.1)
    finally:
        server.terminate()
        server.wait()
