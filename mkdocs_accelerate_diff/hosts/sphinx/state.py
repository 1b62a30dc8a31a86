"""What a Sphinx build keeps between documents and between runs."""

from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ...model import Problem
from ...usage import Usage

logger = logging.getLogger(__name__)


def usage_of(env: BuildEnvironment) -> Usage:
    """The record of which pages show which examples. Sphinx saves it with the environment, for the next build."""
    usage: Usage = vars(env).setdefault("accelerate_diff_usage", Usage())
    return usage


def warn(problem: Problem) -> None:
    path, line, _ = problem.location
    logger.warning("%s", problem.message, location=f"{path}:{line}", type="accelerate_diff", subtype=problem.code)
