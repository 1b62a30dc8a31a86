"""The bundled Accelerate gallery, which a site uses until it has an examples folder."""

from pathlib import Path

from ..records.stamp import FOLDER as RECORDS

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the gallery inside the package; a checkout, beside it.
GALLERY = _PACKAGE / "gallery" if (_PACKAGE / "gallery").is_dir() else _PACKAGE.parent / "examples"


def gallery_names() -> list[str]:
    return [path.relative_to(GALLERY).with_suffix("").as_posix() for path in GALLERY.rglob("*.md")]


def how_to_keep_gallery(folder: Path, may_name_paths: bool = False) -> str:
    """Advice for a site whose own examples are in `folder`. What a page may show must not name this machine's paths."""
    is_installed = GALLERY.parent == _PACKAGE
    described = f"{_PACKAGE.name}/gallery in site-packages" if is_installed else "examples in the plugin's clone"
    return (
        f"To keep both, copy the folder {GALLERY if may_name_paths else described} to {folder.name}/gallery, "
        f"and its subfolder {RECORDS} to {folder.name}/{RECORDS}/gallery."
    )
