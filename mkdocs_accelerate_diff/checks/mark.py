"""Whether an example may say that it was checked against its packages."""

import re
from collections.abc import Iterator, Sequence

from ..markup.fences import markdown_document
from ..model import Example, Problem, Skipped
from .pipeline import Outcome

_PYTHON = re.compile(r"i?py(?:thon|con)?3?\b")
_BESIDE_THE_CODE = ("link", "unclear", "deprecated")


def mark_of(example: Example, outcome: Outcome, problems: Sequence[Problem]) -> tuple[str, ...]:
    """The packages that it names. `problems` are all of the example's, with those that a baseline excuses."""
    if not outcome.used:
        return ()
    has_fault = not outcome.is_sound or any(problem.code not in _BESIDE_THE_CODE for problem in problems)
    is_in_part = bool(outcome.skipped) or any(unchecked_python(example))
    is_a_guess = any(diff.reading.doubt.is_about_a_file or not diff.offers("after") for diff in example.diffs)
    return () if has_fault or is_in_part or is_a_guess or "api" in example.ignore else outcome.used


def unchecked_python(example: Example) -> Iterator[Skipped]:
    """Readers would take the mark to cover the code in an explanation too."""
    for prose in (prose for prose in example.prose if "```" in prose.markdown or "~~~" in prose.markdown):
        for block in markdown_document(prose.markdown, prose.location).blocks:
            is_session = not block.language and any(text.lstrip().startswith(">>>") for text in block.body)
            if is_session or _PYTHON.match(block.language):
                yield Skipped(
                    block.location, "api: Python in an explanation is not checked, so the example has no mark"
                )
