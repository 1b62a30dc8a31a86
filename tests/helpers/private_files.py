"""Two folders to compare, and a made-up secret to keep out of the result."""

from support import ENV

SECRET = "key = 'madeupvalue'\n"
PAIR = "---\nbefore: ../v1\nafter: ../v2\n{}---\n"
STEPS = {"examples/a.md": PAIR.format(""), "v1/app.py": "x = 1\n", "v2/app.py": "x = 2\n"}


def set_variable(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    monkeypatch.setitem(ENV, name, value)


def changed(folder, name="a"):
    lines = folder.show(name, "--patch").splitlines()
    return sorted({line[6:] for line in lines if line.startswith(("--- a/", "+++ b/"))})
