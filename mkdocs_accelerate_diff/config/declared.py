"""Declaring options once. Validation, the JSON Schemas, the manual's tables and the hosts' settings follow from it."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from ..model import InputError, Location, Problem
from ..suggest import hint

KeyPath = tuple[str | int, ...]


class Declared(BaseModel):
    model_config = ConfigDict(
        defer_build=True, extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        empty = {key for key, value in values.items() if value in (None, "")}
        dropped = empty and empty.intersection(cls.keys())
        return {key: value for key, value in values.items() if key not in dropped}

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]


Options = TypeVar("Options", bound=Declared)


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
        owner = _nested(model.model_fields[keys[0]].annotation) or model if len(keys) > 1 else model
        return f"Unknown key '{keys[-1]}'. {hint(keys[-1], owner.keys())}"
    if fault["type"] == "string_type" and isinstance(fault["input"], dict | list):
        return f"'{'.'.join(keys)}' must be text. Put quotes around a value that holds brackets or a colon."
    message = re.sub(r"^Value error, ", "", fault["msg"]).replace("valid tuple", "list").replace("Input", "the value")
    return f"Bad value for '{'.'.join(keys)}': {message}{'' if message.endswith(('.', '?')) else '.'}"


def _nested(annotation: Any) -> type[Declared] | None:
    if isinstance(annotation, type) and issubclass(annotation, Declared):
        return annotation
    return next(filter(None, map(_nested, get_args(annotation))), None)
