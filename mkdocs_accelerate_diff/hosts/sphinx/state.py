"""What a Sphinx build keeps between documents and between runs."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ...model import Problem
from ...project import Project

log = logging.getLogger(__name__)

# Kept outside the environment, which is pickled. Parallel readers are forked, and so inherit it.
projects: "WeakKeyDictionary[BuildEnvironment, Project]" = WeakKeyDictionary()


@dataclass
class Record:
    """What a document's directives show."""

    examples: set[str] = field(default_factory=set)
    features: set[str] = field(default_factory=set)
    """The examples in its indexes."""
    ids: set[str] = field(default_factory=set)


def records(env: BuildEnvironment) -> dict[str, Record]:
    found: dict[str, Record] = vars(env).setdefault("accelerate_diff_records", {})
    return found


def warn(problem: Problem) -> None:
    path, line = problem.location
    log.warning("%s", problem.message, location=f"{path}:{line}", type="accelerate_diff", subtype=problem.code)
