"""What the checks found of an example or a page."""

from typing import NamedTuple

from ..model import ApiName, Problem, Skipped


class Verdict(NamedTuple):
    problems: tuple[Problem, ...] = ()
    advice: tuple[Problem, ...] = ()
    """What fails nothing."""
    skipped: tuple[Skipped, ...] = ()
    checked_against: tuple[str, ...] = ()
    """The packages, with their versions, that the example uses and agrees with."""
    missing: tuple[str, ...] = ()
    """The packages in `api` that are not installed."""
    names: tuple[ApiName, ...] = ()
    checked: int = 0
    """How many of a page's blocks were checked in full. One that was skipped, even in part, is not among them."""
