"""The work of `record`: choosing examples, running them, and saying what changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Event
from typing import NamedTuple

import click

from ..catalog.lookup import Catalog
from ..model import Example, InputError, Location, Problem, Run, Skipped, name_key, refusal, short_path
from ..project import Project
from ..records.reading import record_path
from ..records.writing import recorded_names, remove_record
from ..run.recording import Taken, current_stamp, runs_to_take, save, take
from ..run.scratch import Bench
from .packages import packages_for
from .report import counted, in_order
from .running import bench_for, in_parallel
from .scope import Scope
from .selection import Workspace, absolute, names_under


@dataclass
class Tally:
    changes: list[tuple[str, Path]] = field(default_factory=list)
    """What became of each record that is not as it was."""
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        yield from (f"{what} {short_path(path)}" for what, path in self.changes)
        yield from self.notes
        yield from (f"Skipped {short_path(skip.location.path)}: {skip.reason}." for skip in self.skipped)
        yield from map(str, problems := in_order(self.problems))
        yield (
            f"{counted(len(self.changes), 'record')} changed, {self.unchanged} unchanged, "
            f"{counted(len(problems), 'problem')}, {len(self.skipped)} skipped."
        )


class _Task(NamedTuple):
    project: Project
    example: Example
    runs: dict[int, Run]
    stamp: str


def record_examples(workspace: Workspace, paths: Sequence[Path], again: bool) -> Tally:
    tally = Tally()
    scope, named = _scope_of(workspace, paths)
    # `check` finds its packages in the same way, so that `check --run` runs the same code.
    packages = packages_for(scope)
    scope = scope.with_options(api=packages.api, api_path=packages.api_path)
    tasks = []
    for project, names in scope.names.items():
        tally.problems += (problem for name in names for problem in project.catalog.broken.get(name, ()))
        if not paths:
            _remove_leftovers(project.catalog, tally)
        for example in scope.examples(project):
            try:
                if example.output and not (example.output.fault or again or paths):
                    tally.unchanged += 1
                elif example.output:
                    runs = runs_to_take(example, project.folder, example in named)
                    if isinstance(runs, Skipped):
                        tally.skipped.append(runs)
                    else:
                        tasks.append(_Task(project, example, runs, current_stamp(example)))
                elif example in named:
                    message = "This example has no output to record. Add `output: true` to its front matter."
                    raise refusal(Location(example.path), message, "output")
            except InputError as error:
                tally.problems += error.problems
    _record(tasks, tally)
    return tally


def _scope_of(workspace: Workspace, paths: Sequence[Path]) -> tuple[Scope, set[Example]]:
    """The scope that the paths cover, and those of its examples that were given by their own file or name."""
    scope, named, site = Scope(workspace, "all"), set(), workspace.site()
    for written in paths or [site.own_folder]:
        path = absolute(written)
        if not path.exists() and site.is_bundled:
            raise click.UsageError("There is no examples folder here. Give the path of your examples.")
        project = workspace.project_of(path) if path.exists() else site
        catalog = project.catalog
        if project.is_bundled:
            raise click.UsageError("The bundled gallery comes with its records. Give the path of your examples.")
        names = names_under(project, path) if path.exists() else [catalog.name_for(written.as_posix(), Location(path))]
        if paths and not names:
            raise click.UsageError(f"{written} holds no example.")
        scope.names[project] = list(dict.fromkeys([*scope.names.get(project, ()), *names]))
        is_own_file = {name: catalog.paths[name] == path or not path.exists() for name in names}
        named |= {catalog.examples[name] for name in names if is_own_file[name] and name in catalog.examples}
    return scope, named


def _remove_leftovers(catalog: Catalog, tally: Tally) -> None:
    """Removes the records that no example needs. One stays while its example, or its series, cannot be read."""
    wanted = [record_path(catalog.folder, name) for name, example in catalog.examples.items() if example.output]
    # A file system may find a record under another case, or another form of its accents.
    kept = {path.stat().st_ino for path in wanted if path.exists()}
    unread = tuple(f"{name_key(name)}/" for name in catalog.broken)
    unread_folders = [stray.location.path for stray in catalog.strays if stray.location.path.is_dir()]
    for name in list(recorded_names(catalog.folder)):
        path = record_path(catalog.folder, name)
        may_be_wanted = f"{name_key(name)}/".startswith(unread) or any(
            map((catalog.folder / name).is_relative_to, unread_folders)
        )
        if path.stat().st_ino not in kept and not may_be_wanted:
            remove_record(catalog.folder, name)
            tally.changes.append(("Removed", path))


def _record(tasks: Sequence[_Task], tally: Tally) -> None:
    stop = Event()
    jobs = [
        partial(_taken_or_refused, task.example, run, bench_for(task.project, stop))
        for task in tasks
        for run in task.runs.values()
    ]
    with in_parallel(jobs, "Recording", stop) as outcomes:
        for project, example, runs, stamp in tasks:
            own = dict(zip(runs, islice(outcomes, len(runs)), strict=True))
            tally.problems += (p for one in own.values() if isinstance(one, InputError) for p in one.problems)
            taken = {number: one for number, one in own.items() if isinstance(one, Taken)}
            if len(taken) == len(runs):
                path = record_path(project.folder, example.name)
                what = "Updated" if path.exists() else "Created"
                if save(example, project.folder, taken, stamp):
                    tally.changes.append((what, path))
                    tally.notes += _failing_starts(example, taken.values())
                else:
                    tally.unchanged += 1
        # The bar counts a result when the next is asked for.
        next(outcomes, None)


def _failing_starts(example: Example, taken: Iterable[Taken]) -> Iterator[str]:
    """A note for each run whose starting code fails, unless the result ends with the same status.

    That may be the lesson, but it must not reach the page unnoticed.
    """
    for command, before, after in taken:
        if before and before.printed.status not in (0, after.printed.status):
            ending = f"exits with status {before.printed.status} under `{command}`"
            yield f"{short_path(example.path)}: the starting code {ending}. The page will show that."


def _taken_or_refused(example: Example, run: Run, bench: Bench) -> Taken | InputError:
    try:
        return take(example, run, bench)
    except InputError as error:
        return error
