"""Parsing YAML, JSON and TOML, whole or as fragments."""

import json
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

import yaml

from ..model import is_elision
from .masking import CLOSERS, depth_of, mask, unmatched_brackets
from .python import Unparsable

YamlLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
_MAX_FLOW_DEPTH = 200


def describe_yaml_error(error: yaml.YAMLError, text: str) -> Unparsable:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return Unparsable(text.count("\n", 0, getattr(error, "position", 0)), str(error).partition("\n")[0])
    unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    cause = " ".join(filter(None, (error.problem, error.context)))
    return Unparsable(min(mark.line, text.rstrip("\n").count("\n")), cause)


def _yaml_fault(text: str) -> Unparsable | None:
    try:
        # Events only: nothing is built, so custom tags and aliases cost nothing.
        depth = 0
        for event in yaml.parse(text, YamlLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_FLOW_DEPTH:
                return Unparsable(0, "it is nested too deeply")
    except yaml.YAMLError as error:
        return describe_yaml_error(error, text)
    return None


def _json_fault(text: str) -> Unparsable | None:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        # A missing or extra comma shows only at the next token.
        position = len(text[: error.pos].rstrip()) if "delimiter" in error.msg else error.pos
        return Unparsable(text.count("\n", 0, position), error.msg.lower())
    except RecursionError:
        return Unparsable(0, "it is nested too deeply")
    return None


def _toml_fault(text: str) -> Unparsable | None:
    import tomli  # Late, since most builds read no TOML.

    try:
        tomli.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        return Unparsable(int(line[1]) - 1 if line else text.count("\n"), str(error).partition(" (at ")[0].lower())
    return None


def _yaml_completions(text: str) -> Iterator[str]:
    lines = text.split("\n")
    # Give parents to a fragment that starts deeper than it ends. Flow style keeps them on one line each.
    depths = [depth_of(line) for line in lines if line.strip() and not line.lstrip().startswith("#")]
    parents: list[int] = []
    for depth in depths:
        if depth < min(parents, default=depths[0]):
            parents.append(depth)
    above = "".join(" " * depth + "_:\n" for depth in reversed(parents))
    yield above + text
    if depths:
        yield above + " " * depths[0] + "_:\n" + text
    if parents:
        yield "".join(" " * depth + "- _:\n" for depth in parents[-1:]) + text


def _bracket_completions(text: str, json_like: bool) -> Iterator[str]:
    text = re.sub(r",?[ \t]*\.\.\.(?=[ \t]*[\]}])", "", text).rstrip().removesuffix(",")
    closers, openers = unmatched_brackets(mask(text.split("\n")))
    end = "".join(CLOSERS[bracket] for _, bracket in reversed(openers))
    starts = [_OPENERS[bracket] + ('"":' if bracket == "}" else "") for _, bracket in reversed(closers)]
    start = "".join(starts).removesuffix('"":')
    if json_like:
        yield from (
            start + text + end,
            '{"":' * bool(start) + (start or "{") + text + end + "}",
            f"[{start}{text}{end}]",
        )
    else:
        yield from (("_ = " + start if start else "") + text + "\n" + end, f"_ = [{text}\n]")


_FAULTS: dict[str, Callable[[str], Unparsable | None]] = {"yaml": _yaml_fault, "json": _json_fault, "toml": _toml_fault}
DATA_LANGUAGES = tuple(_FAULTS)


def data_fault(language: str, texts: Sequence[str], fragment: bool) -> Unparsable | None:
    """The first syntax error in the lines, or None. Each run between elisions is parsed as a fragment of its own."""
    gaps = [at for at, text in enumerate(texts) if is_elision(text.strip().rstrip(",").removeprefix("//").strip())]
    for start, end in zip([0, *(gap + 1 for gap in gaps)], [*gaps, len(texts)], strict=True):
        text = "\n".join(texts[start:end])
        if text.strip() and (fault := _piece_fault(language, text, fragment or bool(gaps))):
            return Unparsable(start + max(min(fault.at, end - start - 1), 0), fault.message)
    return None


def _piece_fault(language: str, text: str, fragment: bool) -> Unparsable | None:
    fault = _FAULTS[language](text)
    if not (fault and fragment):
        return fault
    text = textwrap.dedent(text)
    faults = [fault]
    for completed in _yaml_completions(text) if language == "yaml" else _bracket_completions(text, language == "json"):
        if not (fault := _FAULTS[language](completed)):
            return None
        faults.append(fault._replace(at=fault.at - (completed.count("_:\n") - text.count("_:\n"))))
    return max(faults, key=lambda fault: fault.at)
