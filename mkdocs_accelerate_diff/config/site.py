"""A site's options."""

from pathlib import PurePath, PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..model import FAULTS, ProblemCode
from .declared import Declared
from .locales import LocalLabels
from .values import Language, PackageNames, ValidProblemCode, Words, as_switch, listed


def _page_path(value: Any) -> Any:
    if (switch := as_switch(value)) is not None:
        return switch and "features.md"
    path = PurePosixPath(str(value).strip().replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or path.suffix != ".md":
        raise ValueError("give a .md path inside the docs folder, such as features.md, or false.")
    return str(path)


def _switch_or_list(value: Any) -> Any:
    if (switch := as_switch(value)) is not None:
        return FAULTS if switch else ()
    return listed(value)


def _switch_or_paths(value: Any) -> Any:
    if (switch := as_switch(value)) is not None:
        return switch
    paths = listed(value)
    if not isinstance(paths, list) or not all(isinstance(path, str | PurePath) for path in paths):
        raise ValueError("give true, false, or a list of paths such as [docs, README.md].")
    return list(map(str, paths))


class SiteOptions(Declared):
    """Options of mkdocs-accelerate-diff."""

    examples_dir: str | None = Field(
        None,
        description="The examples folder, relative to the config file. Unset: `examples`, or the bundled "
        "Accelerate gallery if there is no such folder.",
    )
    index_page: Annotated[str | Literal[False], BeforeValidator(_page_path, json_schema_input_type=str | bool)] = Field(
        "features.md", description="The index page that MkDocs and ProperDocs generate; `false` for none."
    )
    language: Language = Field("python", description="The language of diffs that state none.")
    checks: Annotated[
        tuple[ValidProblemCode, ...], BeforeValidator(_switch_or_list, json_schema_input_type=bool | list[ProblemCode])
    ] = Field(
        True,
        validate_default=True,
        description="Static checks during the build: `true`, `false`, or a list of problem codes to run. "
        "Advice whose code is listed becomes a problem.",
    )
    api: PackageNames = Field(
        (),
        description="Installed packages that code is checked against. Unset: none in a build, while the command "
        "finds them. `[]` takes none.",
    )
    api_path: Words = Field(
        (), description="Folders that are searched first for `api` packages, such as `src`. They then need no install."
    )
    api_cards: bool = Field(
        True, description="Give the names from `api` packages a card, and a link where there is one."
    )
    blocks: Annotated[
        bool | tuple[str, ...], BeforeValidator(_switch_or_paths, json_schema_input_type=bool | list[str] | str)
    ] = Field(
        False,
        description="Also check every Python, YAML, JSON and TOML block: `true` for those of every page, or a list of "
        "files and folders, relative to the config file.",
    )
    prelude: str | None = Field(None, description="A Python file whose names any block or fragment may use.")
    baseline: str | None = Field(None, description="A file of known problems, which fail nothing.")
    fences: bool = Field(False, description="Also render and check every ordinary `diff` fence on a Markdown site.")
    labels: LocalLabels = Field(
        default_factory=LocalLabels, description="Replacements for the words of the interface, also under a locale."
    )
