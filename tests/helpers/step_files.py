"""Examples that change several files."""

MODELS, MAIN = "class Item:\n    size = 1\n", "from models import Item\n\nprint(Item)\n"
START = {"models.py": MODELS, "main.py": MAIN, "conf/site.yaml": "debug: false\n"}


def fence(title, body):
    return f'```diff title="{title}"\n{body}\n```\n\n'


def new(title, text):
    return fence(title, "\n".join(f"+{line}" for line in text.splitlines()))


def on_start(folder, *fences):
    one = "".join(new(name, text) for name, text in START.items())
    return folder.write({"examples/one.md": one, "examples/two.md": "---\nbase: one\n---\n" + "".join(fences)})
