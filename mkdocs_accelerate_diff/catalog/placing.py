"""Deciding which of the base's files each diff of an example changes, and building the step from that."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from posixpath import basename

from ..diff.compute import compute
from ..diff.unified import file_patch, patch_name, with_patch
from ..formats.regions import without_base_markers
from ..languages import language_of_file
from ..model import (
    Action,
    Change,
    Diff,
    Doubt,
    Example,
    File,
    InputError,
    Kind,
    Location,
    Problem,
    Saved,
    Step,
    Template,
    as_unchanged,
    is_elision,
)
from ..syntax import python
from ..syntax.data import DATA_LANGUAGES, data_fault
from ..syntax.guess import guess_language
from .fitting import fitted, require_sure, typed_text

_AS_A_NEW_FILE = "If it is a new file, open the fence with the lines `--- /dev/null` and `+++ b/{}`."


def place(diffs: Sequence[Diff], base: Example | Template | None, real: Step | None = None) -> Step:
    """Returns the step that the diffs make from the base, after the changes in `real` that its real files made.

    Raises InputError if the first diff does not fit the base.
    """
    start = real or (Step(base.step.after, base.step.after, (), base.step.store) if base else Step())
    placing = _Placing(diffs, base, start)
    for diff in diffs:
        placing.add(diff)
    # The next example's first diff goes where this one's went, unless it names another file.
    first = placing.changes[0].diff.file.name if placing.changes else None
    after = sorted(placing.files, key=lambda file: file.name != first)
    return replace(start, after=tuple(after), changes=tuple(placing.changes))


class _Placing:
    def __init__(self, diffs: Sequence[Diff], base: Example | Template | None, start: Step) -> None:
        self.diffs = diffs
        self.base = base
        self.files = list(start.after)
        self.inherited = set(self.files)
        self.changes = list(start.changes)

    def add(self, diff: Diff) -> None:
        file = self.named_by(diff)
        if file in self.inherited:
            require_sure(file, diff.location)
        deletes_a_known_file = diff.is_whole and diff.file.action == "delete" and file and file.made_by.is_whole
        if file and deletes_a_known_file and self.is_anchored_in(diff, file):
            self.record(self.applied(diff, file), file)
        elif diff.is_whole or diff.file.is_opaque or diff.selected_from or diff.file.action == "create":
            self.stand_alone(diff, file if file and file.name == (diff.file.old_name) else None)
        elif diff.file.copied_from and self.add_copy(diff):
            pass
        elif self.changes:
            self.add_later(diff, file)
        elif file:
            self.record(self.applied(diff, file), file)
        elif not (self.files and self.add_unmatched_first(diff)):
            self.stand_alone(diff, None)

    def add_copy(self, diff: Diff) -> bool:
        """Records git's copy of a file as a new file, and returns whether its source was found.

        The source is taken as it was before the commit, as git does.
        """
        for source in (*self.inherited, *self.files):
            if source.name == diff.file.copied_from and source.made_by.is_whole:
                require_sure(source, diff.location)
                with suppress(InputError):
                    copy = fitted(diff, source, diff.file.name, source.name)
                    lines = tuple(line._replace(kind=Kind.ADDED, was="") for line in copy.after)
                    self.record(
                        with_patch(
                            replace(copy, lines=lines, file=copy.file._replace(action="create", patched_as="")), Saved()
                        ),
                        None,
                    )
                    return True
        return False

    def named_by(self, diff: Diff) -> File | None:
        name = diff.file.old_name
        if same := next((file for file in self.files if name and file.name == name), None):
            return same
        # Within one example, two paths are two files.
        namesakes = [file for file in self.files if file in self.inherited and basename(file.name) == basename(name)]
        if not name or len(namesakes) != 1 or self.is_claimed(namesakes[0]):
            return None
        short, long = sorted((name, namesakes[0].name), key=len)
        # `tests/__init__.py` is not `app/__init__.py`, unless its lines say so.
        return namesakes[0] if long.endswith(f"/{short}") or self.is_anchored_in(diff, namesakes[0]) else None

    def is_claimed(self, file: File) -> bool:
        return bool(file.name) and any(diff.file.old_name == file.name for diff in self.diffs)

    def is_anchored_in(self, diff: Diff, file: File) -> bool:
        with suppress(InputError):
            return _has_anchors(diff) and bool(self.applied(diff, file))
        return False

    def add_unmatched_first(self, diff: Diff) -> bool:
        """Applies a first diff that names none of the base's files to the one that it fits, or else to the first.

        Returns False, and records nothing, if the diff is plainly for another file.
        """
        first = self.files[0]
        # An untitled diff may belong to any file, and its unchanged lines tell which.
        file = next(
            (file for file in self.files[: 1 if diff.file.name else None] if self.is_anchored_in(diff, file)), None
        )
        is_another = _languages_differ(diff, first) or (diff.file.name and self.is_claimed(first))
        if not file and (is_another or not diff.lines):
            return False
        require_sure(file or first, diff.location)
        self.record(self.applied(diff, file or first), file or first)
        return True

    def add_later(self, diff: Diff, file: File | None) -> None:
        if not file:
            self.stand_alone(diff, None)
        elif file.extent == "hunks":
            self.stand_alone(diff, file)
        elif file.doubted_at or (
            file not in self.inherited and not file.made_by.is_whole and not file.made_by.reading.based
        ):
            self.add_loose(diff)
        else:
            try:
                applied = self.applied(diff, file)
            except InputError as error:
                self.add_misfit(diff, file, error.problems[0].location, error.problems[0].message)
                return
            if not _has_anchors(diff) and not _parses(applied) and _parses(diff) and _parses(file.made_by):
                cause = "Its lines cannot stand at the end. Show an unchanged line by them."
                self.add_misfit(diff, file, diff.location, cause)
            else:
                self.record(applied, file)

    def applied(self, diff: Diff, file: File) -> Diff:
        is_shortened = diff.file.action != "rename" and (not diff.file.name or file.name.endswith(f"/{diff.file.name}"))
        base_name = self.base.name if self.base and len(self.files) == 1 else file.name or "example"
        applied = fitted(diff, file, file.name if is_shortened else diff.file.name, base_name)
        is_guess = (
            isinstance(self.base, Example) and file.name not in ("", applied.file.name) and diff.file.action == "edit"
        )
        if is_guess and not _has_anchors(diff):
            question = (
                f"The base has no {diff.file.name}, so these lines may be a new file, or the end of its {file.name}."
            )
            typed = [x._replace(kind=Kind.ADDED) if x.text.startswith("+") else x for x in typed_text(diff).lines]
            doubt = Doubt(frozenset({"before", "after"}), tuple(typed), is_about_a_file=True)
            remedy = f"{_AS_A_NEW_FILE.format(diff.file.name)} If not, show an unchanged line."
            return _advised(
                replace(applied, reading=applied.reading._replace(doubt=doubt)), diff.location, f"{question} {remedy}"
            )
        return applied

    def stand_alone(self, diff: Diff, replaced: File | None) -> None:
        if not diff.file.name and self.changes:
            self.add_loose(diff)
            return
        if diff.extent == "fragment" and not diff.selected_from:
            diff = _as_whole_if_it_can_be(diff)
        if diff.file.action == "create" and diff.is_whole and replaced and replaced.made_by.is_whole:
            diff = _overwriting(diff, replaced)
        self.record(diff, replaced, applied=False)

    def add_loose(self, diff: Diff) -> None:
        """Records the diff as a fragment that no later step builds on."""
        self.changes.append(Change(diff, None, File(diff)))

    def add_misfit(self, diff: Diff, file: File, location: Location, cause: str) -> None:
        """Records a diff that does not fit its file as a fragment with advice, and marks that file as in doubt."""
        diff = _advised(
            diff, location, f"This diff does not fit {diff.file.name}, so it is shown as a fragment. {cause}"
        )
        self.add_loose(
            replace(diff, reading=diff.reading._replace(doubt=diff.reading.doubt._replace(is_about_a_file=True)))
        )
        unknown = replace(
            file.made_by,
            reading=file.made_by.reading._replace(doubt=Doubt(frozenset({"after"})), advice=diff.reading.advice[-1:]),
        )
        self.files[self.files.index(file)] = File(unknown)

    def record(self, diff: Diff, old: File | None, applied: bool = True) -> None:
        new = None if diff.file.action == "delete" else File(diff)
        self.changes.append(Change(without_base_markers(diff), old if applied else None, new))
        at = self.files.index(old) if old else len(self.files)
        self.files[at : at + 1] = [new] if new else []


def _advised(diff: Diff, location: Location, message: str) -> Diff:
    return replace(
        diff, reading=diff.reading._replace(advice=(*diff.reading.advice, Problem(location, "unclear", message)))
    )


def _overwriting(diff: Diff, file: File) -> Diff:
    """Returns the diff of a new file with a patch that edits `file`, since git refuses to create a file that exists."""
    old, name = file.made_by.selected_from or file.made_by, file.patched_as or patch_name(diff)
    lines = compute(as_unchanged(old.after), as_unchanged(diff.after))
    return replace(
        diff,
        patch=file_patch(lines, name, name, file.saved, diff.file.saved),
        file=diff.file._replace(patched_as=file.patched_as),
    )


def _has_anchors(diff: Diff) -> bool:
    return any(line.kind is not Kind.ADDED and line.text.strip() and not is_elision(line.text) for line in diff.lines)


def _as_whole_if_it_can_be(diff: Diff) -> Diff:
    """Returns a diff of only added lines as a new file, and a deletion as a whole file. Any other stays as it is."""
    kind = Kind.REMOVED if diff.file.action == "delete" else Kind.ADDED
    code = [line for line in diff.lines if line.text.strip()]
    if diff.file.action == "rename" or not code or any(line.kind is not kind for line in code):
        return diff
    if diff.file.action == "edit" and code[0].text[0] in " \t":
        return diff
    lines = tuple(line._replace(kind=kind) for line in diff.lines)
    action: Action = "delete" if kind is Kind.REMOVED else "create"
    doubt = diff.reading.doubt._replace(is_about_a_file=not diff.offers("after"))
    return with_patch(
        replace(
            diff,
            lines=lines,
            extent="presumed",
            file=diff.file._replace(action=action),
            reading=diff.reading._replace(doubt=doubt),
        ),
        Saved(),
    )


def _languages_differ(diff: Diff, file: File) -> bool:
    theirs = file.language
    if file.made_by.language_from == "default":
        looks_like = guess_language([line.text for line in file.lines], theirs)
        if looks_like != theirs and not language_of_file(diff.file.name):
            return False
    if named := language_of_file(diff.file.name):
        return named != theirs
    # Data also parses as Python, and `lang=text` only asks for no colour.
    is_plain = diff.states_language or (diff.language_from == "guess" and diff.language not in DATA_LANGUAGES)
    ours, theirs = (_family(language) for language in (diff.language, theirs))
    return is_plain and "text" not in (diff.language, file.language) and ours != theirs


def _family(language: str) -> str:
    return "python" if language.startswith(("py", "ipython")) else language if language in DATA_LANGUAGES else ""


def _parses(diff: Diff) -> bool:
    if diff.language == "python":
        return isinstance(python.parse(diff.after), python.Parsed)
    return diff.language not in DATA_LANGUAGES or not data_fault(diff.language, [x.text for x in diff.after], True)
