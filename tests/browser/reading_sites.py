"""Notes, cards, a long script and a step of eight files, on every host."""

from sites import sphinx_build
from support import example

KIT = '''"""A kit."""

from .core import Engine, connect

__all__ = ["Engine", "connect"]
'''
KIT_CORE = '''
class Engine:
    """Runs jobs on whatever hardware there is."""

    def __init__(self, precision: str = "no", *, steps: int = 1) -> None: ...

    def prepare(self, *jobs: object, place: bool = True) -> list[object]:
        """Wraps each job, as `<b>wrap</b>` & <img src=x onerror="alert(1)"> *would*.

        A second paragraph.
        """
        return list(jobs)

    def backward(self, loss: float) -> None:
        """Scales the loss, and works out the gradients."""


def connect(address: str) -> None:
    """Joins the other machines."""
'''
PLAIN = "def train(model, batches):\n    for batch in batches:\n        loss = model(batch)\n        loss.backward()\n"
NOTED = (
    "from kit import Engine, connect\n\ndef train(model, batches):\n"
    '    connect("localhost")\n    engine = Engine(precision="bf16")\n'
    "    model, batches = engine.prepare(model, batches)\n"
    "    for batch in batches:\n        loss = model(batch)\n        engine.backward(loss)\n"
)
NOTED_DIFF = """\
+from kit import Engine, connect
+
 def train(model, batches):
+    connect("localhost")
+    engine = Engine(precision="bf16")  # (1)!
+    model, batches = engine.prepare(model, batches)
     for batch in batches:  # (2)!
         loss = model(batch)
-        loss.backward()
+        engine.backward(loss)  # (3)!"""
NOTES = """\
1. Chooses the **hardware**. See [the reference](../docs/{reference}).
2. The loop stays as it is.
3. Scales the loss when precision is mixed, so that small gradients do not round to zero.

    A second paragraph, with `code`.

Nothing else changes."""


def _script(new):
    lines = [f"# Copyright {2026 if new else 2021}", "import os", ""]
    for number in range(25):
        changed = new and number % 2 == 0 and number > 5
        lines += [
            f"def stage_{number}(optimizer, scheduler, configuration, evaluation_loader):",
            f"    total = configuration.gradient_accumulation_steps * {number}",
            *(['    if os.environ.get("MOCKED"):', "        total = 2"] if new and number == 2 else []),
            "    for batch in evaluation_loader:",
            "        predictions, references = configuration.gather_for_metrics((batch.predictions, batch.references), "
            + ("use_objects=True)" if changed else "flatten=False)"),
            "        total += len(predictions) + len(references)",
            "    optimizer.step()",
            *(["    scheduler.step(optimizer)"] if changed else []),
            "    return total",
            "",
            "",
        ]
    return "\n".join([*lines, "print(os.name)", ""])


SCRIPT, SCRIPT_AFTER = _script(new=False), _script(new=True)
_VIEWS = "".join(f"def view_{number}(request):\n    return {number}\n\n\n" for number in range(20))
APP = {
    "app/main.py": "from app import models\n\nprint(models.User)\n",
    "app/models.py": "class User:\n    name = ''\n",
    "app/old_name.py": "SIZE = 10\nCOLOUR = 'red'\n",
    "app/legacy.py": "def gone():\n    pass\n",
    "config.yaml": "debug: true\nport: 80\n",
}
APP_AFTER = {
    "app/main.py": "from app import models, views\n\nprint(models.User, views.view_1)\n",
    "app/models.py": "class User:\n    name = ''\n    email = ''\n",
    "app/new_name.py": APP["app/old_name.py"],
    "app/views.py": _VIEWS.rstrip() + "\n",
    "app/templates/accounts/registration/confirm_email.html": "<h1>Welcome</h1>\n",
    "config.yaml": "debug: false\nport: 80\n",
}
WINDOWS, WINDOWS_AFTER = "\ufeffa = 1\r\nb = 2", "\ufeffa = 1\r\nb = 3\r\n"
TABLE = """\
| Precision | Throughput | Memory | Setting | Remark |
|---|---|---|---|---|
| bfloat16 | 1234567.89 | 40960 | `gradient_accumulation_steps` | Recommended wherever the hardware has it |
"""
SPACED = "import os \nsteps = 1\nschedule = optimizer.linear_schedule(warmup=steps, cycles=1)\n"
MARKED = "import os  # (1)!\nsteps = 2\nschedule = optimizer.linear_schedule(warmup=steps, cycles=3)  # (2)!\n"
FILES = {
    "examples/pair.md": "---\nbefore: a/nlp_example.py\nafter: b/gradient_accumulation.py\n---\nTwo names.\n",
    "examples/a/nlp_example.py": SPACED,
    "examples/b/gradient_accumulation.py": MARKED,
    "examples/fresh.md": example("+first()\n\n+second()", info="gutter=0"),
    "examples/gone.md": example("-first()", info="gutter=0"),
    "lib/kit/__init__.py": KIT,
    "lib/kit/core.py": KIT_CORE,
    "examples/train.py": PLAIN,
    "examples/script.md": "---\nbefore: a/script.py\nafter: b/script.py\nhide: [Copyright, MOCKED]\n"
    'notes: {"def stage_4(": "An unchanged line.", "use_objects": "The end of a long line."}\n---\nA long script.\n\n'
    + TABLE,
    "examples/a/script.py": SCRIPT,
    "examples/b/script.py": SCRIPT_AFTER,
    "examples/windows.md": "---\nbefore: a/win.py\nafter: b/win.py\n---\nSaved on Windows.\n",
    "examples/a/win.py": WINDOWS,
    "examples/b/win.py": WINDOWS_AFTER,
    "examples/start.md": "---\ntitle: The start\nafter: _v1\n---\nFirst.\n",
    "examples/accounts.md": "---\ntitle: Accounts\nbase: start\nafter: _v2\n---\nUsers can now sign up.\n",
    "examples/last.md": example("+ print(1)", info="title=app/main.py", base="accounts", title="The end"),
    **{f"examples/_v1/{name}": text for name, text in APP.items()},
    **{f"examples/_v2/{name}": text for name, text in APP_AFTER.items()},
    "examples/_v2/logo.png": b"\x89PNG\r\n\x1a\n\0\0",
}
SHOWN = {
    "index": ["noted", "windows"],
    "script": ["script"],
    "steps": ["start", "accounts", "last"],
    "sides": ["pair", "fresh", "gone"],
}
FENCES = """# Fences

```diff title="train.py"
  from kit import Engine
- Engine()  # (2)!
+ Engine(steps=2)  # (1)!
```

1. The *new* call. See [the steps](steps.md).
2. The old call.

!!! note

    ```diff lang=js
    + go(); // (1)!
    ```
    1. In an admonition.

```diff
+ stays = 1  # (1)!
```

No list follows.
"""
ZENSICAL = """[project]
site_name = "Test"
site_url = "{url}"
watch = ["examples"]
[project.theme]
font = false
features = ["navigation.instant", "navigation.top", "content.code.annotate"]
[project.plugins.mkdocstrings.handlers.python]
paths = ["lib"]
[project.markdown_extensions]
admonition = {{}}
tables = {{}}
accelerate_diff = {{api = ["kit"], fences = true}}
"""
# It holds `connect`, which the site's own reference leaves out.
INVENTORY = "# Sphinx inventory version 1\n# Project: kit\n# Version: 1\nkit.connect function net.html\n"


def _noted(reference):
    notes = NOTES.format(reference=reference)
    return {"examples/noted.md": example(NOTED_DIFF, notes, "gutter=1", base="train.py", title="Train anywhere")}


def build_reading_site(folder, host, url, themes):
    folder.write(FILES)
    if host not in (*themes, "zensical"):
        return _build_with_sphinx(folder, host, url)
    for page, names in SHOWN.items():
        shown = "".join(f"<accelerate-example: {name}>\n\n" for name in names)
        folder.write({f"docs/{page}.md": f"# {page.title()}\n\n{shown}"})
    reference = "# Reference\n\n::: kit.Engine\n    options: {show_root_heading: true}\n"
    folder.write({**_noted("reference.md"), "docs/reference.md": reference, "docs/fences.md": FENCES})
    if host == "zensical":
        return folder.write({"zensical.toml": ZENSICAL.format(url=url)}).build(host="zensical")
    features = [*themes[host].get("features", []), "content.code.annotate", "search.highlight"]
    plugins = ["search", {"accelerate-diff": {"api": ["kit"], "fences": True}}, "mkdocstrings"]
    theme = themes[host] | ({"features": features} if host == "material" else {})
    return folder.configure(theme=theme, plugins=plugins, markdown_extensions=["admonition"], site_url=url).build()


def _build_with_sphinx(folder, theme, url):
    for page, names in SHOWN.items():
        shown = "".join(f".. accelerate-example:: {name}\n\n" for name in names)
        tree = ".. toctree::\n   :glob:\n\n   *\n" * (page == "index")
        folder.write({f"docs/{page}.rst": f"{page.title()}\n======\n\n{shown}{tree}"})
    conf = (
        'extensions = ["mkdocs_accelerate_diff", "myst_parser", "sphinx.ext.autodoc", "sphinx.ext.intersphinx"]\n'
        f'html_theme = "{theme}"\naccelerate_diff_examples_dir = "../examples"\naccelerate_diff_api = ["kit"]\n'
        f'intersphinx_mapping = {{"kit": ("{url}other/", "kit.inv")}}\n'
    )
    reference = "Reference\n=========\n\n.. autoclass:: kit.Engine\n   :members:\n"
    folder.write({"docs/conf.py": conf, "docs/kit.inv": INVENTORY, "docs/reference.rst": reference})
    return sphinx_build(folder.write(_noted("reference.rst")))
