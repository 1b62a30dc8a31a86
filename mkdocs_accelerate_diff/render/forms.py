"""The two forms in which a page holds a diff."""

from functools import cached_property

from ..config.labels import Labels
from .diff import diff_html
from .nodes import Code
from .plain import plain_html


class Forms:
    """A diff's plain and coloured HTML. Each is made once, when it is first asked for."""

    def __init__(self, code: Code, labels: Labels) -> None:
        self._code, self._labels = code, labels
        self._html = ""

    @cached_property
    def plain(self) -> str:
        return plain_html(self._code)

    def html(self) -> str:
        self._html = self._html or diff_html(self._code, self._labels)
        return self._html
