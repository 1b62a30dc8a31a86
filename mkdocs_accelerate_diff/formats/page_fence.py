"""The `diff` fences of ordinary docs pages."""

from pathlib import Path

from ..languages import Languages
from ..markup.fences import markdown_document
from ..model import Block, Change, Example, File, Location, Step
from .typed import fence_diffs, is_diff


def diff_fences(text: str, page: Path) -> list[Block]:
    return list(filter(is_diff, markdown_document(text, Location(page)).blocks))


def fence_example(fence: Block, language: str) -> Example:
    """Returns a page's fence as an example. Its diffs stay fragments, even if all their lines are added."""
    diffs = tuple(fence_diffs(fence, Languages(None, language, wild=True)))
    step = Step(
        changes=tuple(Change(diff, None, None if diff.file.action == "delete" else File(diff)) for diff in diffs)
    )
    return Example(name="", path=fence.location.path, title="", parts=diffs, step=step)
