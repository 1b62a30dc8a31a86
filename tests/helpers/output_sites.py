"""Examples whose output is recorded by the real `record`, set up on any host."""

import shutil
from functools import cache

from sites import sphinx_build
from support import Folder, example, manual_blocks

MARKUP = "<script>window.ran = 1</script> <b>&amp;</b> {: .x } *a* ```"
PLOT = """def plot(name, colour):
    with open(name, "w") as file:
        file.write(
            '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="240"><script>top.ran = 1</script>'
            f'<path d="M20 220 200 90 400 140 620 20" fill="none" stroke-width="6" stroke="{colour}"/></svg>'
        )
"""
COLOURS = r"""others = [1, 2, 7, "38;5;226", "38;2;0;0;139", "33;43"]
for code in [*range(30, 38), *range(90, 98), *range(40, 48), *others]:
    print(f"\x1b[{code}m{code}\x1b[0m", end=" ")
"""
EXAMPLES = {
    "lib/kit/__init__.py": PLOT,
    "lib/kit-1.2.dist-info/METADATA": "Metadata-Version: 2.1\nName: kit\nVersion: 1.2\n",
    "lib/kit-1.2.dist-info/top_level.txt": "kit\n",
    "examples/greet.md": example(
        " for step in range(12):\n     print('step', step)\n-print('Hello', 'reader')\n+print('Goodbye', 'reader')",
        output=True,
    ),
    "examples/tidy.md": example(
        "-for n in range(20):\n-    print(n)\n+print(*range(20), sep='\\n')", output=True, title="Tidy up"
    ),
    "examples/mend.md": example("-print(int('1.5'))\n+print(float('1.5'))", output=True),
    "examples/ask.md": example(
        " import sys\n+if input('Sure? ') != 'yes':\n+    sys.exit(3)\n print('Deleted', sys.argv[1])",
        output=True,
        run=[{"args": ["old notes"], "stdin": "yes\n"}, {"args": ["root"], "stdin": "no\n", "exit": 3}],
    ),
    "examples/plot.md": example(
        " import kit\n kit.plot('axes.svg', 'grey')\n-kit.plot('loss.svg', 'red')\n+kit.plot('loss.svg', 'blue')\n"
        "+kit.plot('new.svg', 'green')",
        output=True,
        api=["kit"],
    ),
    "examples/colours.py": COLOURS,
    "examples/paint.md": example(
        f"+print()\n+print({MARKUP!r})\n+print('\\x1b[31m<i>red</i>\\x1b[0m')", base="colours.py", output="after"
    ),
    "examples/files.md": "---\nbefore: ../steps/old\nafter: ../steps/new\noutput: true\n---\n",
    "steps/old/main.py": "import words\n\nprint(words.FIRST)\n",
    "steps/old/words.py": "FIRST = 'one'\n",
    "steps/new/main.py": "import words\n\nprint(words.FIRST, 'more')\n",
    "steps/new/words.py": "FIRST = 'two'\n",
}
NAMES = ["greet", "tidy", "mend", "ask", "plot", "paint", "files"]


def recorder(tmp_path_factory):
    """A function that fills a folder with the examples and their records, which are made only once."""

    @cache
    def original():
        folder = Folder(tmp_path_factory.mktemp("records").resolve())
        folder.write({**EXAMPLES, "docs/index.md": "# Home\n"}).configure({"api_path": ["lib"]})
        folder.run("accelerate-diff", "record")
        return folder.root

    def copy_records(folder):
        shutil.copytree(original(), folder.root, dirs_exist_ok=True)
        return folder

    return copy_records


def build_site(folder, host, theme="", zensical_theme="", sphinx_builder="dirhtml"):
    """A folder that has its records, with every example on the page `guide/all`."""
    if host == "sphinx":
        page = "# All\n\n" + "".join(f"```{{accelerate-example}} {name}\n```\n\n" for name in NAMES)
        conf = manual_blocks("hosts/sphinx.md")["docs/conf.py"] + "extensions.append('myst_parser')\n"
        conf += f"accelerate_diff_api_path = ['../lib']\nhtml_theme = {theme or 'alabaster'!r}\n"
        index = "# Home\n\n```{toctree}\nguide/all\n```\n"
        folder.write({"docs/conf.py": conf, "docs/index.md": index, "docs/guide/all.md": page})
        sphinx_build(folder, builder=sphinx_builder)
        return folder
    folder.write({"docs/guide/all.md": "# All\n\n" + "".join(f"<accelerate-example: {name}>\n\n" for name in NAMES)})
    if host == "zensical":
        config = manual_blocks("hosts/zensical.md")["zensical.toml"] + 'api_path = ["lib"]\n' + zensical_theme
        folder.write({"zensical.toml": config})
    else:
        folder.configure({"api_path": ["lib"]}, theme=theme or "material")
        (folder.root / "mkdocs.yml").rename(folder.root / f"{host}.yml")
    folder.build(host=host)
    return folder
