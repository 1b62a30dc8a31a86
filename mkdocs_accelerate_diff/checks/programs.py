"""Examples and pages as programs for the checks."""

from collections.abc import Sequence
from dataclasses import replace

from ..caching import Memo
from ..diff.net import histories
from ..model import Diff, Example, File, Kind, Line, Location, PageCode, ProblemCode, Snippet
from .modules import is_module
from .units import Program, Unit

API_CODES: frozenset[ProblemCode] = frozenset({"api", "deprecated"})


def example_programs(
    example: Example, codes: frozenset[ProblemCode], prelude: tuple[Line, ...], memo: Memo, needs_trees: bool = False
) -> list[Program]:
    """One for each diff. A selection is judged within its whole file, which holds its imports."""
    changes = [change for change in example.step.changes if change.after and change.diff.lines]
    history_of = {change.diff: history for history in histories(changes) for change in history}
    units: dict[Diff, Unit] = {}
    programs = []
    for shown, _, _ in changes:
        diff = shown.selected_from or shown
        in_view = frozenset(line.origin for line in shown.after) if shown.selected_from else None
        earlier = (other for other in units if history_of[other] is not history_of[shown])
        pieces = [units[other] for other in earlier if other.language == "python" and _share_a_script(shown, other)]
        is_guessed = diff.language_from == "guess"
        units[shown] = Unit(
            diff.language,
            diff.after,
            codes,
            diff,
            in_view,
            is_guessed=is_guessed,
            needs_tree=needs_trees,
        )
        given = [memo(_plain, lines) for lines in (prelude if diff.extent != "whole" else (), example.setup) if lines]
        others = [file for file in example.step.after if is_module(file) and not _share_a_script(shown, file.made_by)]
        programs.append(Program([units[shown]], [*given, *pieces], example, diff.file.name, others))
    return programs


def _share_a_script(diff: Diff, other: Diff) -> bool:
    """A diff that names no module continues the code above it."""
    return diff.file.name == other.file.name or not (is_module(diff) and is_module(other))


def _plain(lines: tuple[Line, ...]) -> Unit:
    return Unit("python", lines)


def setup_program(lines: tuple[Line, ...]) -> Program:
    return Program([Unit("python", lines, frozenset({"syntax"}))])


def starting_program(program: Program, codes: frozenset[ProblemCode], any_indent: bool = False) -> Program:
    """The code that an example's program starts from, after the same earlier pieces."""
    [unit] = program.units
    assert unit.diff and program.example
    before = Unit(unit.language, unit.diff.before, codes, is_guessed=unit.is_guessed, any_indent=any_indent)
    others = [file for file in program.example.step.before if is_module(file) and file.name != program.file_name]
    return replace(program, units=[before], others=others)


def old_programs(example: Example, prelude: tuple[Line, ...], memo: Memo) -> list[Program]:
    """The starting code alone, to compare with an old version of the packages."""
    programs = example_programs(example, frozenset(), prelude, memo)
    starts = {each.units[0]: starting_program(each, frozenset({"api"}), any_indent=True) for each in programs}
    old = {unit: start.units[0] for unit, start in starts.items()}
    return [replace(start, given=[old.get(unit, unit) for unit in start.given]) for start in starts.values()]


def file_program(file: File, imported: Sequence[File]) -> Program:
    """For the names in a file that a step leaves alone."""
    return Program([Unit("python", file.lines)], file_name=file.name, others=imported)


def page_programs(page: PageCode, codes: frozenset[ProblemCode]) -> list[Program]:
    """One for the page, or for each docstring."""
    return [
        Program([_block(snippet, codes) for snippet in document], is_page=True, module_names=page.module_names)
        for document in page.documents
    ]


def _block(snippet: Snippet, codes: frozenset[ProblemCode]) -> Unit:
    # A diff fence is also checked as an example. Among the blocks, it only gains their names.
    own = (codes & API_CODES if snippet.is_diff else codes).difference(snippet.ignore)
    is_code = snippet.is_whole or snippet.is_diff
    return Unit(snippet.language, snippet.lines, own, None, None, snippet.failing, is_code, snippet.is_guessed)


def surroundings(page: PageCode, module: str, prelude: tuple[Line, ...], memo: Memo) -> list[Unit]:
    """What runs before a page. For docstrings that is their file, unless it can be imported as `module`."""
    given = [memo(_plain, prelude)] if prelude else []
    if page.module and not module:
        given.append(_plain(tuple(Line(Kind.SAME, text, Location(page.path)) for text in page.module.split("\n"))))
    return given
