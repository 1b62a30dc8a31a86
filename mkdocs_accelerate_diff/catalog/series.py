"""`each` and `commits`: one file that stands for many examples."""

import glob
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path, PurePosixPath

from ..formats.draft import Member
from ..formats.plain_text import as_markdown
from ..formats.settings import Settings
from ..formats.trailers import without_joined_trailers, without_trailers
from ..markup.prose import prose_of
from ..model import InputError, Location, Prose, name_key, refusal
from ..sources.git import Repository
from ..sources.privacy import Naming
from ..sources.trees import git_tree
from ..suggest import hint
from .references import References, blamed_on, path_named
from .withheld import why_nothing_is_left

MAX_MEMBERS = 500


def members_of(settings: Settings, references: References) -> dict[str, Member]:
    """Returns the series' members in order, keyed by their names within it."""
    key = "each" if settings.values.each else "commits"
    with blamed_on(settings.where(key)):
        found = list(_files(settings, references) if key == "each" else _commits(settings, references))
    members: dict[str, Member] = {}
    taken: set[str] = set()
    for stem, member in found:
        stem = unicodedata.normalize("NFC", stem)
        spellings = (f"{stem}-{number}" if number > 1 else stem for number in range(1, len(found) + 2))
        name = next(name for name in spellings if name_key(name) not in taken)
        taken.add(name_key(name))
        members[name] = member._replace(position=len(members) + 1)
    return members


def _limit(count: int, where: Location) -> None:
    if count > MAX_MEMBERS:
        raise refusal(where, f"A series may have {MAX_MEMBERS} members, and this has more. Divide it.", "limit")


def _files(settings: Settings, references: References) -> Iterator[tuple[str, Member]]:
    where, written = settings.where("each"), settings.values.each
    steps = PurePosixPath(written.replace("\\", "/")).parts
    fixed = list(takewhile(lambda step: not re.search(r"[*?\[]", step), steps[:-1]))
    top, pattern = Path(os.path.normpath(where.path.parent.joinpath(*fixed))), "/".join(steps[len(fixed) :])
    references.watch(references.named(top, where), "/" in pattern or "**" in pattern)
    if pattern and not re.search(r"[*?\[]", pattern) and os.path.isdir(top / pattern):
        raise refusal(where, f"'{written}' is a folder. Give a pattern, such as '{written.rstrip('/')}/*.py'.")
    start = path_named(settings, "before") if settings.values.before else None
    matches = (top / name for name in glob.iglob(pattern, root_dir=top, recursive=True))
    wanted = (path for path in matches if path != start and not _is_litter(path.relative_to(top), path, where.path))
    paths = sorted(_public(wanted, top, pattern, settings, references))
    _limit(len(paths), where)
    # Beside files, a folder is only what holds more of them.
    if not (start and os.path.isdir(start)) and any(map(os.path.isfile, paths)):
        paths = [path for path in paths if not os.path.isdir(path)]
    if not paths:
        advice = "Give a pattern from this file, such as ../scripts/*.py."
        if not os.path.isdir(top):
            advice = hint("/".join(fixed), references.neighbours(top, "/".join(fixed)), advice)
        raise refusal(where, f"Nothing matches '{written}'. {advice}")
    is_one_name = len(paths) > 1 and len({path.name for path in paths}) == 1
    shared = _shared_folders([path.relative_to(top) for path in paths]) if is_one_name else 0
    for path in paths:
        name = path.relative_to(top)
        name = name.parent if is_one_name else name if path.is_dir() else name.with_suffix("")
        try:
            member = _file_member(references.inside(path, where), settings, references)
            yield name.as_posix(), member._replace(shared_folders=shared)
        except InputError as error:
            yield name.as_posix(), Member(None, problems=error.problems)


def _shared_folders(names: list[Path]) -> int:
    """How many folders directly above the files are named alike for all. The topmost never counts."""
    levels = zip(*(reversed(name.parts[1:-1]) for name in names), strict=False)
    return len(list(takewhile(lambda level: len(set(level)) == 1, levels)))


def _public(paths: Iterable[Path], top: Path, pattern: str, settings: Settings, references: References) -> list[Path]:
    """Returns the matches that may be published. Raises InputError, with the reason, if none may be."""
    names, naming = {path.relative_to(top).as_posix(): path for path in paths}, Naming((pattern,))
    withheld = {name: reason for name in names if (reason := references.privacy.why_withheld(top, name, naming))}
    references.note_dot_files(top, withheld, "`git add` it")
    if withheld and len(withheld) == len(names):
        cause = why_nothing_is_left(withheld.values(), references.privacy.checkouts.holding(top))
        advice = "Add them with `git add -f`, or name each in the `after` of an example of its own."
        raise refusal(settings.where("each"), f"No match of '{settings.values.each}' is published: {cause}. {advice}")
    return [path for name, path in names.items() if name not in withheld]


def _is_litter(name: Path, path: Path, series: Path) -> bool:
    is_addition = path.suffix == ".md" and path.is_relative_to(series.with_suffix(""))
    return (
        path == series
        or is_addition
        or "__pycache__" in name.parts
        or name.name == "__init__.py"
        or name.name.endswith("~")
    )


def _file_member(path: Path, settings: Settings, references: References) -> Member:
    if path.is_dir():
        return Member(references.folder(path, settings, "each"))
    return Member(references.read(path))


def _prose(text: str, start: Location) -> tuple[Prose, ...]:
    return tuple(prose_of(as_markdown(text).split("\n"), start))


def _commits(settings: Settings, references: References) -> Iterator[tuple[str, Member]]:
    where, written, memo = settings.where("commits"), settings.values.commits, references.memo
    repository = references.repository(settings, "commits")
    if "..." in written:
        raise refusal(where, f"'{written}' is no line of commits. Write two dots, as in v0..v23.")
    since, dots, until = (part.strip().removeprefix("git:") for part in written.rpartition(".."))
    ends = [references.commit_id(repository, end or "HEAD", where) if dots or end else "" for end in (since, until)]
    history = memo(Repository.history, repository, ends[0], ends[1], MAX_MEMBERS + 1)
    _limit(len(history), where)
    count = 0
    for commit in (memo(Repository.commit, repository, commit_id) for commit_id in history):
        parent = memo(Repository.commit, repository, commit.parent) if commit.parent else None
        before, after = (
            side and git_tree(repository, f"git:{side.id[:7]}:", side.tree, settings.values.files, memo)
            for side in (parent, commit)
        )
        if after and after.entries != (before.entries if before else ()):
            count += 1
            subject, _, body = commit.message.replace("\r\n", "\n").strip().partition("\n\n")
            subject = without_joined_trailers(subject)
            explanation = memo(_prose, without_trailers(body), Location(after.place("message"), 3))
            slug = "-".join(re.findall(r"[^\W_]+", subject.lower().replace("'", ""))[:12]) or commit.id[:7]
            yield slug, Member(after, before, " ".join(subject.split()), explanation, is_commit=True)
    if not count:
        cause = "change none of the `files`" if history else "are none: the older revision goes first"
        raise refusal(where, f"The commits in '{written}' {cause}. Give a range such as v0..v23.")
