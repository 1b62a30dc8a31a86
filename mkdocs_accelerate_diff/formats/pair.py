"""File pairs: the diff of two real files, or of one part of them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ..diff.compute import compute
from ..diff.unified import file_patch
from ..files import Source, code_lines
from ..fragments import python
from ..languages import language_of_file
from ..model import Diff, Line, indent_of, refusal
from ..suggest import hint
from .settings import Settings

_REGION_MARK = re.compile(r"-+8<-+\s+\[\s*(start|end)\s*:\s*([\w-]+)\s*\]")


def read_pair(before: Source, after: Source, settings: Settings, default_language: str) -> Diff:
    old, new = code_lines(before.text, before.location), code_lines(after.text, after.location)
    old_name, new_name = before.location.path.name, after.location.path.name
    own = settings.is_own("language", settings.where("after").path)
    stated = (own and settings.values.language) or language_of_file(new_name) or settings.values.language
    lines = compute(old, new)
    whole = Diff(
        lines,
        after.location,
        stated or default_language,
        title=new_name if old_name == new_name else f"{old_name} → {new_name}",
        name=new_name,
        extent="whole",
        start=(1, 1),
        saved=after.saved,
        patch=file_patch(lines, old_name, old_name, before.saved, after.saved),
    )
    if not settings.values.select:
        return whole

    old_part, new_part = _select(old, old_name, settings), _select(new, new_name, settings)
    patched = [*old[: old_part.start], *compute(old[old_part], new[new_part]), *old[old_part.stop :]]
    shown = [[line for line in side if not _REGION_MARK.search(line.text)] for side in (old[old_part], new[new_part])]
    numbered = list(map(len, shown)) == [len(old[old_part]), len(new[new_part])]
    margin = min((len(indent_of(line.text)) for side in shown for line in side if line.text.strip()), default=0)
    old, new = ([line._replace(text=line.text[margin:]) for line in side] for side in shown)
    return replace(
        whole,
        lines=compute(old, new),
        extent="fragment",
        start=(old_part.start + 1, new_part.start + 1) if numbered else None,
        patch=file_patch(patched, old_name, old_name, before.saved, before.saved),
        selected_from=whole,
    )


def _select(lines: list[Line], file_name: str, settings: Settings) -> slice:
    name, where = settings.values.select, settings.where("select")
    marks = {found.groups(): at for at, line in enumerate(lines) if (found := _REGION_MARK.search(line.text))}
    if ("start", name) in marks:
        if marks.get(("end", name), -1) < marks["start", name]:
            raise refusal(lines[marks["start", name]].origin, f"This region never ends. Add `--8<-- [end:{name}]`.")
        return slice(marks["start", name] + 1, marks["end", name])
    parts: dict[str, slice] = {}
    if language_of_file(file_name) in ("python", None):
        parsed = python.parse(lines, fragment=False)
        if isinstance(parsed, python.Unparsable):
            message = f"'{name}' cannot be selected, because {file_name} does not parse: {parsed.message}."
            raise refusal(lines[parsed.at].origin, message, "syntax")
        # A property's getter and setter share a name, as do overloads.
        for key, part in _definitions(parsed.tree, ""):
            parts[key] = slice(parts.get(key, part).start, part.stop)
    if name not in parts:
        advice = hint(name, [*parts, *(region for _, region in marks)], "Name a part that both files have.")
        raise refusal(where, f"{file_name} has no function, class or region '{name}'. {advice}")
    return parts[name]


def _definitions(parent: ast.AST, prefix: str) -> Iterator[tuple[str, slice]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            yield prefix + node.name, slice(first - 1, node.end_lineno)
            yield from _definitions(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            yield from _definitions(node, prefix)
