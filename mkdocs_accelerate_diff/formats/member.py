"""Making the draft of a series' member from the series' file, the member's source, and any file that adds to it."""

from dataclasses import replace
from pathlib import Path

from ..model import Diff, InputError, Prose, refusal
from .draft import Draft, Member, read_text_of_example
from .settings import Settings

_OF_THE_SERIES = ("each", "commits", "after", "files", "repo")


def member_draft(series: Draft, member: Member, addition: tuple[Path, str] | None, default_language: str) -> Draft:
    if member.problems:
        raise InputError(*member.problems)
    values = series.settings.values
    # The series' title names the group, as a folder's name would.
    inherited = {"title": "", "summary": "", "category": values.category or values.title or series.title}
    draft = Draft(series.path, Settings(values.model_copy(update=inherited), series.settings.places), "", ())
    if addition:
        draft = read_text_of_example(*addition, draft.settings, default_language)
        for key in (*_OF_THE_SERIES, *(("before", "base") if member.is_commit else ())):
            if (key,) in draft.settings.places and draft.settings.where(key).path == draft.path:
                name = series.path.name
                raise refusal(draft.settings.where(key), f"A member gets its code from {name}. Remove `{key}`.")
    # What the series' file says opens a line of commits, and holds for each of a set of files.
    opening = series.parts if member.is_commit and member.position == 1 else ()
    shared: tuple[Diff | Prose, ...] = () if member.is_commit else series.parts
    parts = (*opening, *member.explanation, *draft.parts, *shared)
    return replace(draft, title=draft.title or member.title, parts=parts, member=member, advice=series.advice)
