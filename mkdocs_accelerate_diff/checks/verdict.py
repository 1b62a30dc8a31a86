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
    """The packages that are not installed, where that is only a reason to skip."""
    names: tuple[ApiName, ...] = ()
    checked: int = 0
    """How many of a page's blocks were checked in full, or 1 for such an example. A skip in one leaves it out."""
