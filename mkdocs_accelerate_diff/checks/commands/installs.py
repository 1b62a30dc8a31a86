"""The extras that a command installs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model import Problem, Skipped
from .arguments import advice_and_mend, near_miss, one_of
from .calls import Call
from .distributions import Distribution, normal_name
from .shell import Word

_INSTALLS = re.compile(r"(?:%?pip[\d.]*|pipx|uv pip|uv tool)(?: -\S+)* install |(?:uv|poetry|pdm|rye) add ")
_REQUIREMENT = re.compile(r"([\w./-]+)(?:\[([^\]]*)\])?(.*)")


class Requirement(NamedTuple):
    name: str
    """The name of a distribution, or a folder."""
    extras: Sequence[Word]
    is_current: bool
    """False if it asks for some other version, which may have other extras."""


def requirements_of(call: Call) -> list[Requirement]:
    """The requirements that a call such as `pip install` names. Empty for any other call."""
    if not _INSTALLS.match(" ".join(word.text for word in (call.target, *call.arguments))):
        return []
    requirements = []
    for word in call.arguments:
        if found := _REQUIREMENT.fullmatch(word.text.replace("\\", "")):
            extras = list(re.finditer(r"[^,\s]+", found[2] or ""))
            parts = [
                word._replace(text=found[0]).part(found.start(2) + one.start(), found.start(2) + one.end())
                for one in extras
            ]
            requirements.append(Requirement(found[1], parts, not re.search(r"==|<|~=|@", found[3])))
    return requirements


def check_extras(requirement: Requirement, distribution: Distribution, is_sure: bool) -> Iterator[Problem | Skipped]:
    known = distribution.extras
    for extra in requirement.extras:
        is_placeholder = not re.fullmatch(r"[a-z\d][\w.-]*", extra.text) or re.fullmatch(
            r"(?:extra|feature|option|name)s?\d?|.*[_-]name", extra.text
        )
        if is_placeholder or normal_name(extra.text) in map(normal_name, known or ()):
            continue
        if known is None or not requirement.is_current or not (is_sure or near_miss(extra.text, known)):
            yield Skipped(extra.line.origin, "command: the extras of that version of a package are not known")
        else:
            advice, mend = advice_and_mend(extra.text, known, one_of(known, "Remove it."))
            yield extra.problem(f"{distribution.name} has no extra '{extra.text}'. {advice}", mend if is_sure else None)
