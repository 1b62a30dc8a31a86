"""An example's front matter."""

import html
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from ..model import ProblemCode
from .commands import split_command
from .declared import Declared
from .values import Language, PackageNames, ValidProblemCode, Words, as_switch, listed


def _command(text: str) -> str:
    split_command(text)
    return text


def _pattern(text: str) -> str:
    try:
        matches_all = re.search(text, "")
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"'{text}' is no regular expression: {error}. Put \\ before a literal bracket") from None
    if matches_all:
        raise ValueError(f"'{text}' matches every line. Give some text that the lines hold")
    return text


def _one_or_more(value: Any) -> Any:
    """For entries that may hold commas."""
    return listed([value] if isinstance(value, str) else value)


def runs_script(address: str) -> bool:
    """As a browser reads it, which skips blanks and control characters."""
    bare = re.sub(r"[\x00-\x20\\]", "", html.unescape(address)).lower()
    return bare.startswith(("javascript:", "vbscript:", "data:text/html"))


def _address(text: str) -> str:
    if runs_script(text):
        raise ValueError("this address would run a script. Give a web address, or a path from this file")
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
        switch = as_switch(value)
        if switch is None:
            raise ValueError("give keys below it, such as `skip: needs a GPU`, `timeout: 120` or `launcher: ...`.")
        return [{} if switch else {"skip": "`run` is false"}]
    return [value] if isinstance(value, dict) else value


def _arguments(value: Any) -> Any:
    return split_command(value) if isinstance(value, str) else value


def _typed_input(value: Any) -> Any:
    """Each line is ended, as by the Enter key."""
    if isinstance(value, list) and all(isinstance(line, str | None) for line in value):
        return "".join(f"{line or ''}\n" for line in value)
    return value.removesuffix("\n") + "\n" if isinstance(value, str) else value


def _patterns(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _output(value: Any) -> Any:
    if str(value).strip().lower() == "after":
        return "after"
    if (switch := as_switch(value)) is None:
        raise ValueError("give true for the output of both sides, `after` for only the result's, or false")
    return switch


_Verbatim = Annotated[str, StringConstraints(strip_whitespace=False)]


class RunOptions(Declared):
    launcher: Annotated[str, AfterValidator(_command)] = Field(
        "python",
        description="The command that starts the script, whose path is added at the end. "
        "In an example's own front matter, it may be for any language.",
    )
    args: Annotated[
        tuple[_Verbatim, ...], BeforeValidator(_arguments, json_schema_input_type=list[str | float | bool] | str)
    ] = Field((), description="The script's arguments: a list, or text that is split as a shell would.")
    stdin: Annotated[_Verbatim, BeforeValidator(_typed_input, json_schema_input_type=list[str] | str)] = Field(
        "", description="What is typed into the script: text, or a list of lines."
    )
    exit: int = Field(0, ge=0, le=255, description="The status that the result must end with.")
    timeout: float = Field(60, gt=0, le=86400, description="Seconds until the run and its children are ended.")
    env: dict[str, str] = Field({}, description="Environment variables to set.")
    assertions: str = Field(
        "",
        alias="assert",
        description="Python that runs after the example, with its variables, to test the outcome. "
        "A bare condition such as `x == 2` is asserted.",
    )
    skip: str = Field("", description="Why the example cannot run here. It is reported as skipped.")
    varies: Annotated[
        tuple[Annotated[_Verbatim, AfterValidator(_pattern)], ...],
        BeforeValidator(_patterns, json_schema_input_type=list[str] | str),
    ] = Field((), description="Regular expressions for output that differs from run to run, such as times.")
    record: bool = Field(True, description="`false` keeps this run out of the example's `output`. It is still checked.")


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
        dict[str, Annotated[str, AfterValidator(_address)]],
        BeforeValidator(_links, json_schema_input_type=dict[str, str] | list[str | dict[str, str]] | str),
    ] = Field({}, description="Further reading, as `text: address` pairs.")
    base: str = Field("", description="The code that the reader starts from: a template file or another example.")
    before: str = Field("", description="The old file, folder, or `git:REV` or `git:REV:PATH`.")
    after: str = Field(
        "", description="The new file, folder or revision. With no `before`, it is compared with `base`, or is new."
    )
    each: str = Field("", description="A glob pattern: makes an example of each match, as if it were `after`.")
    commits: str = Field("", description="A range such as `v0..v23`: makes an example of each commit.")
    repo: str = Field("", description="The folder of the git repository. Unset: the one that holds this file.")
    files: Words = Field((), description="Glob patterns that narrow folders and revisions. `!` leaves files out.")
    select: Words = Field(
        (), description="Narrows real files to these functions, classes, `Class.method`s or snippet regions."
    )
    hide: Annotated[
        tuple[Annotated[str, AfterValidator(_pattern)], ...],
        BeforeValidator(_one_or_more, json_schema_input_type=list[str] | str),
    ] = Field((), description="Regular expressions. A changed statement or comment that holds a match is folded away.")
    notes: dict[str, str] = Field({}, description="Notes on lines, as `piece of code: Markdown` pairs.")
    given: Words = Field((), description="Names that the reader's own code defines.")
    api: PackageNames = Field((), description="Packages to check against, besides the site's.")
    api_path_before: str = Field(
        "",
        description="A folder that holds the old version of the `api` packages for the starting code.",
    )
    setup: str = Field("", description="A Python file that runs before the example. Its names are given.")
    run: Annotated[
        tuple[RunOptions, ...], BeforeValidator(_runs, json_schema_input_type=RunOptions | list[RunOptions] | bool)
    ] = Field((), description="How `check --run` and `record` run the example. A list runs it once for each entry.")
    output: Annotated[
        bool | Literal["after"], BeforeValidator(_output, json_schema_input_type=bool | Literal["after"])
    ] = Field(False, description="Show what `record` saved: `true` for both sides' output, `after` for the result's.")
    ignore: Annotated[
        tuple[ValidProblemCode, ...], BeforeValidator(listed, json_schema_input_type=list[ProblemCode] | ProblemCode)
    ] = Field((), description="Problem codes not to report for this example.")
