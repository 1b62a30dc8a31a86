"""Teach a library's features as diffs. The public interface is the directives, the options and the command."""

from typing import Any

__all__ = ["setup"]


def setup(app: Any) -> dict[str, Any]:
    """The Sphinx entry point. It imports late, because Sphinx is an extra."""
    from .hosts.sphinx.events import register

    return register(app)
