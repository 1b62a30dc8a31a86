"""Records as each version of the format stored them. Never record these again: every release must open them."""

import shutil
from pathlib import Path

GREETING = """\
$ MOOD=good python start.py 'Ada Lovelace'
$ python start.py root
"""


def test_version_1_opens_whole_and_is_not_stale(folder):
    shutil.copytree(Path(__file__).with_name("stored") / "record_1", folder.root, dirs_exist_ok=True)
    assert folder.problems() == []
    lines = folder.show("greet", "--output").splitlines(keepends=True)
    assert "".join(line for line in lines if line.startswith("$")) == GREETING
    assert folder.show("greet", "--output", "--before").startswith("Sure? yes\ntook 12 kit\n\nHello Ada Lovelace\n")
    assert folder.show("greet", "--output", "--after").endswith("Sure? no\ntook 12 kit\n\nHello root ␛\n")
    assert folder.show("folders", "--output") == "$ python main.py\n-a,b\n+A,B\n"
    # The runs compare what `show` leaves out: colour, exit statuses and pictures.
    assert "3 runs passed, 0 problems" in folder.command("check", "--run").output
