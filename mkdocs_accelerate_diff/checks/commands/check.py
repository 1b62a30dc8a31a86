"""The `command` check of a page or an example."""

from collections.abc import Iterator, Sequence

from ...markup.shell import SESSIONS, SHELLS, typed_into_shell
from ...model import Diff, Example, File, Line, Location, PageCode, Problem, ProblemCode, Skipped, Snippet, text_of
from ..blame import blamed
from ..verdict import Verdict
from .following import OTHER_PROGRAM, Follower
from .programs import Programs
from .scripts import Whereabouts
from .shell import ShellCommand, read_script

# These only set the scene for the commands below them.
_SCENERY = ("cd", "%cd", "pushd", "popd", "echo", "set", "mkdir", "...", "…")


def check_page(page: PageCode, programs: Programs) -> Verdict:
    problems: list[Problem] = []
    skipped: list[Skipped] = []
    checked = 0
    for document in page.shell:
        whereabouts = Whereabouts(programs.tree, page.path, page.named_scripts)
        for snippet in document:
            found = _check_block(snippet, Follower(programs, whereabouts, {}, not snippet.is_guessed))
            if "command" in snippet.ignore:
                skipped += [Skipped(snippet.lines[0].origin, "a comment silences a block")] * (not snippet.is_inline)
                continue
            problems += found.problems
            # A block that was not written as shell is not held to have commands of ours.
            own = [skip for skip in found.skipped if not (snippet.is_inline and skip.reason == OTHER_PROGRAM)]
            skipped += own
            checked += -bool(own and _is_among_python(snippet, page)) if snippet.is_inline else found.checked
    return Verdict(tuple(problems), skipped=tuple(skipped), checked=checked)


def _is_among_python(shell: Snippet, page: PageCode) -> bool:
    """Whether the shell lines are part of a Python block, which has been counted as checked already."""
    first = shell.lines[0].origin
    return any(line.origin == first for document in page.documents for snippet in document for line in snippet.lines)


def check_example(example: Example, programs: Programs) -> Verdict:
    """Checks an example's shell diffs, and the shell files that it leaves alone, which a changed script may break."""
    problems: list[Problem] = []
    skipped: list[Skipped] = []
    for diff in filter(_is_shell, example.diffs):
        whole = diff.selected_from or diff
        found = _check_file(whole.after, whole, example, example.step.after, programs)
        shown = {line.origin for line in diff.after}

        def in_base(diff: Diff = whole) -> set[tuple[Location, ProblemCode]]:
            old = _check_file(diff.before, diff, example, example.step.before, programs)
            return {(problem.location, problem.code) for problem in old.problems}

        problems += blamed(example, diff, [one for one in found.problems if one.location in shown], in_base)
        # As with a diff in any other language, an example loses nothing by using other programs.
        skipped += (skip for skip in found.skipped if skip.location in shown and skip.reason != OTHER_PROGRAM)
    for file in example.step.after:
        if file in example.step.before and _is_shell(file.made_by) and example.diffs:
            problems += _newly_broken(file, example, programs)
    return Verdict(tuple(problems), skipped=tuple(skipped))


def _is_shell(diff: Diff) -> bool:
    return diff.language in (*SHELLS, *SESSIONS) and bool(diff.lines)


def _newly_broken(file: File, example: Example, programs: Programs) -> Iterator[Problem]:
    steps = (example.step.before, example.step.after)
    old, new = (_check_file(file.lines, file.made_by, example, files, programs).problems for files in steps)
    places = {(problem.location, problem.span) for problem in old}
    for problem in (problem for problem in new if (problem.location, problem.span) not in places):
        yield Problem(example.diffs[0].location, "command", f"{problem.message} This is in {file.name} of the base.")


def _check_file(
    lines: Sequence[Line], diff: Diff, example: Example, files: Sequence[File], programs: Programs
) -> Verdict:
    folder = example.path.parent
    in_part = {folder / one.file.name: "" for one in example.diffs if one.file.name}
    written = in_part | {folder / file.name: text_of(file.lines) * file.made_by.is_whole for file in files if file.name}
    typed, failing = typed_into_shell(lines)
    snippet = Snippet("bash", typed, failing=failing, is_whole=diff.is_whole)
    whereabouts = Whereabouts(programs.tree, example.path, written=written)
    return _check_block(snippet, Follower(programs, whereabouts, written))


def _check_block(snippet: Snippet, follower: Follower) -> Verdict:
    script = follower.programs.files.memo(read_script, snippet.lines, snippet.is_whole)
    follower.whereabouts.is_away = False
    found: list[Problem | Skipped] = [*script.problems]
    commands = [command for command in script.commands if _is_to_check(command)]
    for command in script.commands:
        if command in commands and command.words[0].line.origin in snippet.failing:
            found.append(Skipped(command.words[0].line.origin, "command: it is shown to fail"))
        elif command in commands:
            found += follower.findings(command)
        follower.whereabouts.follow(command)
    if not commands and snippet.lines:
        found.append(Skipped(snippet.lines[0].origin, OTHER_PROGRAM))
    # One skip of each kind tells as much of a block as one for each command.
    skipped = {entry.reason: entry for entry in reversed(found) if isinstance(entry, Skipped)}
    problems = tuple(entry for entry in found if isinstance(entry, Problem))
    return Verdict(problems, skipped=tuple(sorted(skipped.values())), checked=int(not skipped))


def _is_to_check(command: ShellCommand) -> bool:
    return command.words[0].text not in _SCENERY and not command.words[0].text.startswith("-")
