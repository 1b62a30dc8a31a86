"""The one stylesheet and the one script, each joined from its parts in `static/`."""

from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

STYLESHEET = "accelerate-diff.css"
SCRIPT = "accelerate-diff.js"

_STYLES = ("diff.css", "explorer.css", "output.css")
_SCRIPTS = ("page.js", "diff.js", "popups.js", "explorer.js")


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((Path(__file__).with_name("static") / name).read_text("utf-8") for name in names)


def assets() -> dict[str, str]:
    """Their texts, by file name."""
    script = jsmin(f"(() => {{\n{_joined(_SCRIPTS)}}})();")
    # The minifier keeps the last semicolon of a block, which ends by itself.
    return {STYLESHEET: cssmin(_joined(_STYLES)), SCRIPT: script.replace(";}", "}")}


def write_assets(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    return [_write(folder / name, text.encode()) for name, text in assets().items()]


def _write(path: Path, content: bytes) -> Path:
    # A file that keeps its time is not copied or reloaded again.
    if not path.is_file() or path.read_bytes() != content:
        path.write_bytes(content)
    return path


def is_served_from(docs: Path, path: Path) -> bool:
    """Whether a site built from `docs` has the file. Builders leave out hidden folders, such as that of the records."""
    return path.is_relative_to(docs) and not any(part.startswith(".") for part in path.relative_to(docs).parts[:-1])


def inline_assets() -> str:
    """For a host that cannot add files to its site."""
    texts = assets()
    return f"<style>{texts[STYLESHEET]}</style>\n<script>{texts[SCRIPT]}</script>"
