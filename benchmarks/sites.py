"""Generated Material sites that show the same examples in different ways."""

import random
import shutil
import subprocess
import sysconfig
import textwrap
from collections.abc import Sequence
from pathlib import Path

import yaml

PER_PAGE = 10
_WORDS = ["model", "batch", "loss", "step", "cache", "shard", "rate", "state", "token", "score", "device", "frame"]
_STATEMENTS = [
    "{a} = {b}.forward({c}, scale={n}.5)",
    '{a} = load("{b}/{n}.bin", strict=True)',
    "{a} += {b}[{n}] * len({c})  # keep the {b} in step",
    'print(f"{a} {{{b}:.3f}}", file={c})',
    "{a} = [item.{b} for item in {c} if item is not None]",
]
_PLUGIN_OPTIONS = {
    "ours": {"checks": False, "index_page": False},
    "checks": {"index_page": False},
    "index": {},
    "api": {"index_page": False, "api": ["library"], "api_path": ["src"], "api_cards": True},
}
STEPS, FILES_PER_STEP = 100, 10


def diff_lines(number: int) -> list[str]:
    """A distinct 40-line diff of sound Python: 30 lines unchanged, 4 removed and 6 added."""
    chance = random.Random(number)

    def statement(indent: int) -> str:
        a, b, c = chance.sample(_WORDS, 3)
        return " " * indent + chance.choice(_STATEMENTS).format(a=a, b=b, c=c, n=chance.randrange(1000))

    lines = [" import os", f"+from library import feature_{number}", " ", f" def train_{number}({', '.join(_WORDS)}):"]
    for block in range(4):
        old = statement(8)
        lines += [" " + statement(4), f"     for index in range({chance.randrange(99)}):", " " + statement(8)]
        lines += ["-" + old, "+" + old.replace("(", f"(feature_{number}, ", 1).replace("[item.", "[item.new.")]
        lines += [" " + statement(8), " " + statement(4), " " + statement(4) if block % 2 else " "]
    return [*lines, "+" + statement(4), " " + statement(4), " " + statement(4), "     return loss"]


def explanation(number: int) -> str:
    return (
        f"`feature_{number}` wraps each step so that the **state** stays in one place. Pass it wherever the loop "
        f"reads a batch, and keep the rest of the code as it is.\n\n- [Guide](https://example.org/{number})"
    )


def example_file(number: int, more: Sequence[str] = ()) -> str:
    diff = "\n".join([*diff_lines(number), *more])
    return (
        f"---\ntitle: Feature {number}\ncategory: Group {number % 10}\n---\n\n```diff\n{diff}\n"
        f"```\n\n{explanation(number)}\n"
    )


def _python_fence(lines: list[str], other_sign: str) -> str:
    side = [line for line in lines if line[0] != other_sign]
    marked = " ".join(str(number) for number, line in enumerate(side, 1) if line[0] != " ")
    return "\n".join([f'```python hl_lines="{marked}"', *(line[1:] for line in side), "```"])


def _on_page(kind: str, number: int) -> str:
    if kind in _PLUGIN_OPTIONS:
        return f"<accelerate-example: feature_{number}>"
    lines = diff_lines(number)
    tabs = [
        f'=== "{name}"\n\n' + textwrap.indent(_python_fence(lines, sign), "    ")
        for name, sign in (("Before", "+"), ("After", "-"))
    ]
    code = {
        "baseline": _python_fence(lines, "-"),
        "diff": "\n".join(["```diff", *lines, "```"]),
        "tabs": "\n\n".join(tabs),
    }
    return f'!!! example "Feature {number}"\n\n' + textwrap.indent(f"{code[kind]}\n\n{explanation(number)}", "    ")


def write_site(root: Path, kind: str, count: int) -> Path:
    """The `empty` site has the same pages, each with only its heading."""
    folder = root / f"{kind}-{count}"
    (folder / "docs").mkdir(parents=True)
    (folder / "examples").mkdir()
    for first in range(0, count, PER_PAGE):
        shown = [_on_page(kind, number) for number in range(first, first + PER_PAGE) if kind != "empty"]
        (folder / "docs" / f"page{first}.md").write_text("\n\n".join([f"# Page {first}", *shown]) + "\n")
    for number in range(count) if kind in _PLUGIN_OPTIONS else ():
        (folder / "examples" / f"feature_{number}.md").write_text(example_file(number))
    if kind == "api":
        (folder / "src" / "library").mkdir(parents=True)
        (folder / "src" / "library" / "__init__.py").write_text("\n\n".join(map(_library_function, range(count))))
    return _configured(folder, _PLUGIN_OPTIONS.get(kind))


def _library_function(number: int) -> str:
    return f'def feature_{number}(step: int, *, shared: bool = False) -> int:\n    """Wrap it."""\n    return step\n'


def write_output_sites(root: Path, count: int) -> dict[str, Path]:
    """The same examples with and without `output`. Each prints twelve lines, of which its change alters three."""
    sites = {kind: write_site(root / kind, "checks", count) for kind in ("without", "with")}
    for folder in sites.values():
        (folder / "src").mkdir()
        (folder / "src" / "library.py").write_text("\n\n".join(map(_library_function, range(count))))
        for number in range(count):
            printing = [
                " for step in range(12):",
                f"-    loss = {number + 1} / (step + 1)",
                f"+    loss = {number + 1} / (step + 1) / (1 + step // 9)",
                f'     print(f"feature {number}, step {{step}}: loss {{loss:.4f}}")',
            ]
            (folder / "examples" / f"feature_{number}.md").write_text(example_file(number, printing))
        _configured(folder, {**_PLUGIN_OPTIONS["checks"], "api_path": ["src"]})
    (sites["with"] / "examples" / ".meta.yml").write_text("output: true\n")
    command = Path(sysconfig.get_path("scripts"), "accelerate-diff")
    subprocess.run([command, "record"], cwd=sites["with"], check=True, capture_output=True)
    return sites


def write_histories(root: Path) -> dict[str, Path]:
    """Sites from commits and from git's patches of those: each built on the last, alone, or holding whole files."""
    folders = repository, chained, patches, whole = [root / name for name in ("commits", "chained", "patches", "whole")]
    for folder in folders:
        (folder / "docs").mkdir(parents=True)
        (folder / "examples").mkdir()
        (folder / "docs" / "index.md").write_text("# Home\n")

    def git(*args: str) -> None:
        identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
        subprocess.run(["git", *identity, *args], cwd=repository, check=True, capture_output=True)

    git("init")
    (repository / "app").mkdir()
    for step in range(STEPS + 1):
        for number in range(FILES_PER_STEP):
            lines = [line[1:] for line in diff_lines(number) if line[0] != "-"]
            lines.insert(-1, f"    loss += {step}")
            (repository / "app" / f"part_{number}.py").write_text("\n".join(lines) + "\n")
        git("add", "app")
        git("commit", "-m", f"Step {step}", "-m", "Each part counts one more.")
        if not step:
            shutil.copytree(repository / "app", chained / "start" / "app")
    git("format-patch", f"-{STEPS}", "-o", str(patches / "examples"))
    git("format-patch", f"-{STEPS}", "--unified=999", "-o", str(whole / "examples"))
    base = "start"
    (chained / "examples" / "start.md").write_text("---\nafter: ../start\ngiven: [load]\n---\n")
    for patch in sorted((patches / "examples").iterdir()):
        (chained / "examples" / patch.name).write_text(f"---\nbase: {base}\n---\n{patch.read_text()}")
        base = patch.stem
    (repository / "examples" / "history.md").write_text(f"---\ncommits: HEAD~{STEPS}..HEAD\n---\n")
    return {folder.name: _configured(folder, {}) for folder in folders}


def _configured(folder: Path, options: dict[str, object] | None) -> Path:
    config = {
        "site_name": "Benchmark",
        "theme": "material",
        "plugins": ["search", *([] if options is None else [{"accelerate-diff": options}])],
        "markdown_extensions": [
            "admonition",
            "pymdownx.highlight",
            "pymdownx.superfences",
            {"pymdownx.tabbed": {"alternate_style": True}},
        ],
    }
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config))
    return folder
