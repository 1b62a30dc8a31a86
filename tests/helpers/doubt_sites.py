"""Unclear diffs: one with a sure Before, one with a sure After, and one with neither."""

from support import example

START = "def first():\n    n = load()\n    return n\n\n\ndef second():\n    n = load()\n    return n\n"
TYPED = {
    "twice": "      n = load()\n+     print(n)\n      return n",
    "removal": "roles:\n-   - web",
    "dash": "- src: web\n-- src: db",
}
DOUBTS = {
    "examples/start.py": START,
    "examples/twice.md": example(
        TYPED["twice"].replace("print(n)", "print(n)  # (1)!"), "1. Shows it.", base="start.py", given="load"
    ),
    "examples/removal.md": example(TYPED["removal"], info="title=site.yml"),
    "examples/dash.md": example(TYPED["dash"], info="lang=yaml"),
}
PAGE = "# Home\n\n" + "\n\n".join(f"<accelerate-example: {name}>" for name in TYPED) + "\n"
