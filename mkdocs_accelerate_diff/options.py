"""Site options, front matter and directive options, declared once.

Validation, the JSON Schemas, the manual's tables and every host's settings come from these classes.
"""

import re
import shlex
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails
from pygments.lexers import find_lexer_class_by_name, get_all_lexers
from pygments.util import ClassNotFound

from .model import Code, InputError, Location, Problem
from .suggest import hint

KeyPath = tuple[str | int, ...]
View = Literal["diff", "split", "before", "after"]
# Front matter and command lines give these as text.
_SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def language_named(name: str) -> str:
    """The main Pygments alias of a language."""
    name = name.lower()
    name = {"yml": "yaml", "txt": "text", "plain": "text", "plaintext": "text", "none": "text"}.get(name, name)
    try:
        return find_lexer_class_by_name(name).aliases[0]
    except ClassNotFound:
        aliases = [alias for lexer in get_all_lexers() for alias in lexer[1]]
        raise ValueError(f"'{name}' is no language that Pygments knows. {hint(name, aliases, 'Use text.')}") from None


def _listed(value: Any) -> Any:
    if isinstance(value, str):
        value = value.split(",")
    if isinstance(value, list | tuple):
        return [item.strip() if isinstance(item, str) else item for item in value if item not in (None, "", " ")]
    return value


def _one_of(literal: Any) -> BeforeValidator:
    def choose(value: Any) -> str:
        if (choice := str(value).strip().lower()) not in get_args(literal):
            raise ValueError(f"'{value}' is not allowed. {hint(choice, get_args(literal))}")
        return choice

    return BeforeValidator(choose)


def _page_path(value: Any) -> Any:
    if (switch := _SWITCH.get(str(value).lower())) is not None:
        return switch and "features.md"
    path = PurePosixPath(str(value).strip().replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or path.suffix != ".md":
        raise ValueError("give a .md path inside the docs folder, such as features.md, or false.")
    return str(path)


def _package(name: str) -> str:
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"'{name}' cannot be imported. Give the name that follows `import`.")
    return name


def _command(text: str) -> str:
    shlex.split(text)
    return text


def _links(value: Any) -> Any:
    if isinstance(value, str):
        value = [value]
    if isinstance(value, list):
        entries = [item if isinstance(item, dict) else {str(item): item} for item in value]
        return {text: target for entry in entries for text, target in entry.items()}
    return value


def _runs(value: Any) -> Any:
    if isinstance(value, str | bool):
        switch = _SWITCH.get(str(value).lower())
        if switch is None:
            raise ValueError("give keys below it, such as `skip: needs a GPU`, `timeout: 120` or `launcher: ...`.")
        return [{} if switch else {"skip": "`run` is false"}]
    return [value] if isinstance(value, dict) else value


def _switch_or_list(value: Any) -> Any:
    if (switch := _SWITCH.get(str(value).lower())) is not None:
        return get_args(Code) if switch else ()
    return _listed(value)


Language = Annotated[str, AfterValidator(language_named)]
ProblemCode = Annotated[Code, _one_of(Code)]
Words = Annotated[tuple[str, ...], BeforeValidator(_listed, json_schema_input_type=list[str] | str)]
Packages = Annotated[
    tuple[Annotated[str, AfterValidator(_package)], ...],
    BeforeValidator(_listed, json_schema_input_type=list[str] | str),
]


class Declared(BaseModel):
    model_config = ConfigDict(
        defer_build=True, extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        keys = cls.keys()
        return {key: value for key, value in values.items() if value not in (None, "") or key not in keys}

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]


class Labels(Declared):
    """The words of the interface. `{n}` and `{packages}` are filled in."""

    diff: str = "Diff"
    split: str = "Split"
    before: str = "Before"
    after: str = "After"
    view: str = "View"
    code: str = "Code"
    copy_code: str = Field("Copy", alias="copy")
    copied: str = "Copied"
    copy_failed: str = "Copy failed"
    patch: str = "Patch"
    added: str = "added"
    removed: str = "removed"
    reindented: str = "re-indented"
    unchanged: str = "{n} unchanged lines"
    checked: str = "checked against {packages}"
    features: str = "Features"
    general: str = "General"
    filter: str = "Filter features"
    category: str = "Category"
    all_categories: str = "All categories"
    tag: str = "Tag"
    all_tags: str = "All tags"
    matches: str = "{n} shown"
    no_matches: str = "No feature matches."
    starting_code: str = "Starting code"
    builds_on: str = "Builds on"
    used_on: str = "Used on"
    all_features: str = "All features"
    error: str = "This example cannot be shown"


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
        tuple[ProblemCode, ...], BeforeValidator(_switch_or_list, json_schema_input_type=bool | list[Code])
    ] = Field(
        True,
        validate_default=True,
        description="Static checks during the build: `true`, `false`, or a list of problem codes to run.",
    )
    api: Packages = Field((), description="Installed packages that examples are checked against.")
    fences: bool = Field(False, description="Also render and check every ordinary `diff` fence on a Markdown site.")
    labels: Labels = Field(default_factory=Labels, description="Replacements for the words of the interface.")


class RunOptions(Declared):
    launcher: Annotated[str, AfterValidator(_command)] = Field(
        "python", description="The command that starts the script, whose path is added at the end."
    )
    timeout: float = Field(60, gt=0, le=86400, description="Seconds until the run and its children are ended.")
    env: dict[str, str] = Field({}, description="Environment variables to set.")
    assertions: str = Field(
        "", alias="assert", description="Python that runs after the example, with its variables, to test the outcome."
    )
    skip: str = Field("", description="Why the example cannot run here. It is reported as skipped.")


class FrontMatter(Declared):
    """Front matter of an example, and the keys of `.meta.yml`."""

    title: str = Field("", description="Unset: an opening `# Heading`, a patch's subject, or the file name.")
    summary: str = Field("", description="One line for the index. Unset: the explanation's first sentence.")
    category: str = Field("", description="The group in the index. Unset: the subfolder.")
    tags: Words = Field((), description="Words to filter the index by.")
    order: float | None = Field(
        None, allow_inf_nan=False, description="Position in the index: lower first, then the rest by title."
    )
    language: Language | None = Field(None, description="The language of this example's diffs.")
    links: Annotated[
        dict[str, str],
        BeforeValidator(_links, json_schema_input_type=dict[str, str] | list[str | dict[str, str]] | str),
    ] = Field({}, description="Further reading, as `text: address` pairs.")
    base: str = Field("", description="The code that the reader starts from: a template file or another example.")
    before: str = Field("", description="The old file of a file pair.")
    after: str = Field("", description="The new file of a file pair.")
    select: str = Field("", description="Narrows a pair to a function, class, `Class.method` or snippet region.")
    given: Words = Field((), description="Names that the reader's own code defines.")
    api: Packages = Field((), description="Packages to check against, besides the site's.")
    setup: str = Field("", description="A Python file that runs before the example. Its names are given.")
    run: Annotated[
        tuple[RunOptions, ...], BeforeValidator(_runs, json_schema_input_type=RunOptions | list[RunOptions] | bool)
    ] = Field((), description="How `check --run` runs the example. A list runs it once for each entry.")
    ignore: Annotated[tuple[ProblemCode, ...], BeforeValidator(_listed, json_schema_input_type=list[Code] | Code)] = (
        Field((), description="Problem codes not to report for this example.")
    )


class FenceOptions(Declared):
    title: str = Field("", description="Shown above the diff. A file name also gives the language.")
    lang: Language | None = Field(None, description="The language.")
    gutter: Annotated[Literal["0", "1", "2"], _one_of(Literal["0", "1", "2"])] | None = Field(
        None, description="`0`: marker in front, unchanged lines flush. `1`: as git writes. `2`: marker and a space."
    )


class ExampleOptions(Declared):
    title: str = Field("", description="Replaces the example's title.")
    view: Annotated[View, _one_of(View)] = Field(
        "diff", description="The view shown first: `diff`, `split`, `before` or `after`."
    )
    collapsed: bool = Field(False, description="Show only the title until the reader opens it.")
    explanation: bool = Field(True, description="`false` leaves out the explanation and links.")
    context: int | None = Field(None, ge=0, description="Unchanged lines kept around a change. Unset: about three.")
    since: str = Field(
        "", alias="from", description="An earlier example or template in the chain of bases: show all changes since."
    )


class IndexOptions(Declared):
    category: str = Field("", description="Only the features in this category.")
    tag: str = Field("", description="Only the features with this tag.")


Options = TypeVar("Options", bound=Declared)
_NESTED: dict[str | int, type[Declared]] = {"labels": Labels, "run": RunOptions}


def validate(model: type[Options], values: Any, locate: Callable[[KeyPath], Location]) -> Options:
    """`values` as `model`. `locate` says where a key was written."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = (Problem(locate(fault["loc"]), "format", _explain(model, fault)) for fault in error.errors())
        raise InputError(*dict.fromkeys(problems)) from None


def _explain(model: type[Declared], fault: ErrorDetails) -> str:
    keys = [key for key in fault["loc"] if isinstance(key, str)]
    if not keys:
        return "Expected `key: value` lines."
    if fault["type"] == "extra_forbidden":
        owner = _NESTED[keys[0]] if len(keys) > 1 else model
        return f"Unknown key '{keys[-1]}'. {hint(keys[-1], owner.keys())}"
    if fault["type"] == "string_type" and isinstance(fault["input"], dict | list):
        return f"'{'.'.join(keys)}' must be text. Put quotes around a value that holds brackets or a colon."
    message = re.sub(r"^Value error, ", "", fault["msg"]).replace("valid tuple", "list").replace("Input", "the value")
    return f"Bad value for '{'.'.join(keys)}': {message}{'' if message.endswith(('.', '?')) else '.'}"
