"""Messages about files that may not be published. Their names go to the log, and never into a problem."""

from collections.abc import Iterable
from pathlib import Path

from ..formats.draft import format_of, was_meant_as_example
from ..model import short_path
from ..sources.checkout import Checkout
from ..sources.privacy import Reason

_MOST_NAMED = 20


def is_example(path: Path) -> bool:
    return not path.name.startswith(".") and bool(format_of(path)) and was_meant_as_example(path)


def dot_files_note(top: Path, names: Iterable[str], checkout: Checkout, mend: str) -> list[str]:
    """Returns a log message that lists the dot-files among the withheld `names` below `top`, if there are any."""
    hidden = [short_path(top / name) for name in sorted(names) if "/." in f"/{name}"]
    if not hidden:
        return []
    listed = ", ".join(hidden[:_MOST_NAMED]) + f" and {len(hidden) - _MOST_NAMED} more" * (len(hidden) > _MOST_NAMED)
    cause = "git cannot say here what it tracks" if checkout.is_unreadable else "git does not track them"
    return [f"These dot-files are left out, as {cause}: {listed}. To publish one, {mend}."]


def why_nothing_is_left(reasons: Iterable[Reason], checkout: Checkout) -> str:
    """Returns why the files are withheld, as the end of a sentence, such as "git ignores them"."""
    causes = {"ignored": "git ignores them", "hidden": "they are dot-files that git does not track"}
    doubt = " (git cannot say here what it tracks)" * checkout.is_unreadable
    return ", or ".join(causes[reason] for reason in sorted(set(reasons), reverse=True)) + doubt


def private_link(link: Path, reason: Reason) -> str:
    target = "what git ignores" if reason == "ignored" else "a dot-file or dot-folder that git does not track"
    return f"The link {link.name} leads to {target}, so it is not published. Name its target, or `git add` that."
