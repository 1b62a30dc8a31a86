"""A package with jobs and a deprecation, and a block that misuses it."""

KIT = """\
from typing_extensions import deprecated

from .tools import run

class Job:
    def wait(self, seconds): ...

class Engine:
    def __init__(self, size=0):
        self.job = Job()
    def start(self) -> Job: ...
    @deprecated("Call start instead.")
    def go(self): ...
"""
FAULT = "from kit import Engine\nEngine().strat()"


def fence(code, language="python"):
    return f"```{language}\n{code}\n```\n\n"
