"""What a check may consult besides its unit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..caching import Memo
from ..model import Problem
from .api.target import Target
from .units import Program, Unit

if TYPE_CHECKING:
    from .api.scripts import TyScript


@dataclass(eq=False)
class Context:
    program: Program
    target: Target
    memo: Memo
    scripts: dict[Unit, TyScript]
    """The units that use a package in `api`, as ty was given them."""
    problems: list[Problem] = field(default_factory=list)
    """What the checks have found in the program so far."""
    explained: set[str] = field(default_factory=set)
    """The undefined names whose cause has been reported."""
