"""An example as an admonition."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from ..diff.compute import as_unchanged, compute
from ..diff.unified import unified_patch
from ..model import Diff, Example, Location, Problem, Prose, Template, name_key, refusal, short_path
from ..options import ExampleOptions, Labels
from ..read.assemble import patch_name
from ..suggest import hint
from .nodes import Box, Code, Explanation, Node
from .text import markdown_text


def example_box(
    example: Example, options: ExampleOptions, labels: Labels, checked_against: Sequence[str], asked_at: Location
) -> Box:
    parts = list(example.parts)
    if options.since:
        parts[parts.index(example.diff)] = _changes_since(example, _ancestor(example, options.since, asked_at))
    children: list[Node] = [
        Box("summary" if options.collapsed else "p", {"class": "admonition-title"}, [options.title or example.title])
    ]
    for part in parts:
        if isinstance(part, Diff):
            children.append(Code(part, options.view, options.context))
        elif options.explanation:
            children.append(Box("div", {"class": "adiff-prose"}, [Explanation(example, part)]))
    if options.explanation and example.links:
        children.append(Box("div", {"class": "adiff-links"}, list(_links(example))))
    if checked_against:
        children.append(
            Box("p", {"class": "adiff-checked"}, [labels.checked.replace("{packages}", ", ".join(checked_against))])
        )
    attributes = {"class": "admonition accelerate-example", "data-example": example.name}
    return Box("details" if options.collapsed else "div", attributes, children)


def error_box(problems: Iterable[Problem], labels: Labels, root: Path) -> Box:
    """Paths start from the project, so that the page gives away nothing of the machine."""
    lines = [
        Box("p", {}, [f"{short_path(path, root) if path.is_relative_to(root) else path.name}:{line}: {message}"])
        for (path, line), _, message in problems
    ]
    title = Box("p", {"class": "admonition-title"}, [labels.error])
    return Box("div", {"class": "admonition adiff-error"}, [title, Box("div", {"class": "adiff-prose"}, lines)])


def markdown_link(text: str, target: str) -> str:
    destination = re.sub(r"[\s<>()\\\"'`*\[\]\x00-\x1f]", lambda mark: quote(mark[0]), target)
    return f"[{markdown_text(text)}]({destination})"


def _links(example: Example) -> Iterator[Explanation]:
    for location, links in groupby(example.links, lambda link: Location(link.location.path)):
        items = "\n".join(f"- {markdown_link(link.text, link.target)}" for link in links)
        yield Explanation(example, Prose(items, location))


def _ancestor(example: Example, written: str, asked_at: Location) -> Example | Template:
    key = "/" + name_key(written).lstrip("./")
    for base in example.ancestors():
        if any(name_key(path.as_posix()).endswith(key) for path in (base.path, base.path.with_suffix(""))):
            return base
    names = [base.name for base in example.ancestors()]
    advice = hint(written, names) if names else "It has no `base`, so remove `from`."
    raise refusal(asked_at, f"'{written}' is not in the chain of bases of '{example.name}'. {advice}")


def _changes_since(example: Example, ancestor: Example | Template) -> Diff:
    diff = example.diff
    if ancestor is example.base:
        return diff
    lines = compute(as_unchanged(ancestor.diff.after), as_unchanged(diff.after))
    patch = unified_patch(lines, patch_name(diff), ancestor.diff.final_newline) if diff.extent == "whole" else ""
    return replace(diff, lines=lines, patch=patch)
