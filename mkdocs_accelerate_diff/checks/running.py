"""Running the jobs of one build, with ty where they name packages."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..caching import Memo
from ..model import (
    Card,
    Example,
    Location,
    PageCode,
    Problem,
)
from .api.checker import TypeChecker
from .api.server import TyError
from .api.target import Target
from .jobs import Job, PageReader, outcomes_of
from .pipeline import Outcome


class JobRunner:
    """Finds the packages, keeps outcomes in the memo, and notes whatever kept a comparison from being made."""

    def __init__(self, config_file: Path, api_path: tuple[Path, ...], memo: Memo, checker: TypeChecker) -> None:
        self.config_file = config_file
        self.api_path = api_path
        self.memo = memo
        self.checker = checker
        self.has_compared = False
        self.is_complete = True
        """False once something could not be checked against its packages."""
        self.failure: Problem | None = None
        """Set once ty has failed."""

    def target(self, wanted: Sequence[str], with_cards: bool = False) -> Target:
        self.has_compared |= bool(wanted)
        return self.checker.target(self.api_path, wanted, with_cards)

    def old_version(self, folder: Path, wanted: Sequence[str]) -> Target:
        """The packages as they are in `folder`, for an example's starting code."""
        target = self.checker.target((folder, *self.api_path), wanted)
        return target._replace(packages=tuple(one for one in target.packages if one.roots[0].is_relative_to(folder)))

    def missing(self, wanted: Sequence[str]) -> list[str]:
        """Those of the packages that are not installed."""
        found = self.target(wanted).names
        missing = [name for name in dict.fromkeys(name.partition(".")[0] for name in wanted) if name not in found]
        self.is_complete &= not missing
        return missing

    def outcomes(self, jobs: Sequence[Job], read_page: PageReader = lambda _: ()) -> list[Outcome]:
        """Once ty has failed, it is not tried again until the next build, and the other checks still run."""
        compute = partial(outcomes_of, read_page=read_page, memo=self.memo)
        found: dict[Job, Outcome] = {}
        for library in dict.fromkeys(job.target.library for job in jobs):
            own = [job for job in jobs if job.target.library is library]
            try:
                outcomes = [] if self.failure else self.memo.each(own, compute)
            except TyError as error:
                self.fail(error, own[0].subject[0])
            if self.failure:
                outcomes = self.memo.each([job._replace(target=Target(None)) for job in own], compute)
            found |= zip(own, outcomes, strict=True)
        return [found[job] for job in jobs]

    def fail(self, error: TyError, subject: object) -> None:
        """Notes that ty has failed, as one problem for the whole build."""
        path = subject.path if isinstance(subject, Example | PageCode) else self.config_file
        message = (
            f"ty failed, so not all was checked against `api`: {str(error).rstrip('.')}. Reinstall it, and try again."
        )
        self.failure = Problem(Location(self.config_file if os.path.isfile(self.config_file) else path), "api", message)
        self.is_complete = False

    def card_of(self, dotted: str) -> Card | None:
        """The card of a full name such as `kit.Engine.start`. None if there is no such name, or ty cannot tell."""
        target = self.target([dotted])
        if self.failure or not target.library or not target.packages:
            return None
        try:
            with target.library.session():
                return target.card_of(dotted)
        except TyError:
            return None
