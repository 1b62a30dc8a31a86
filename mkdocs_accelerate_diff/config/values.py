"""Option values as people type them: a word for a switch, commas for a list."""

from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator

from ..languages import language_named
from ..model import ProblemCode
from ..suggest import hint

# Front matter and command lines give these as text.
_SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def as_switch(value: Any) -> bool | None:
    return _SWITCH.get(str(value).lower())


def listed(value: Any) -> Any:
    if isinstance(value, str):
        value = value.split(",")
    if isinstance(value, list | tuple):
        return [item.strip() if isinstance(item, str) else item for item in value if item not in (None, "", " ")]
    return value


def one_of(literal: Any) -> BeforeValidator:
    def choose(value: Any) -> str:
        if (choice := str(value).strip().lower()) not in get_args(literal):
            raise ValueError(f"'{value}' is not allowed. {hint(choice, get_args(literal))}")
        return choice

    return BeforeValidator(choose)


def _package(name: str) -> str:
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"'{name}' cannot be imported. Give the name that follows `import`.")
    return name


Language = Annotated[str, AfterValidator(language_named)]
ValidProblemCode = Annotated[ProblemCode, one_of(ProblemCode)]
Words = Annotated[tuple[str, ...], BeforeValidator(listed, json_schema_input_type=list[str] | str)]
PackageNames = Annotated[
    tuple[Annotated[str, AfterValidator(_package)], ...],
    BeforeValidator(listed, json_schema_input_type=list[str] | str),
]
