"""The panel below an example's code, which shows what the change does."""

from collections.abc import Sequence

from markupsafe import Markup

from ..config.directive_options import ExampleOptions, View
from ..config.labels import Labels
from ..model import Diff, Output, Showing
from .diff import sections_html, views_of
from .folds import Section, Stretch, sections
from .nodes import Box, Code, Html, Node, Preview, Printout
from .pictures import picture_boxes
from .plain import plain_block
from .printed import differs, plain_run, printed_diff, prints_the_same, typed_lines, versions_of
from .rows import rows
from .terminal import terminal_tokens
from .text import html_text, templates

ONE_SWITCH = {"data-one-switch": ""}
"""Marks an element in which one view switch serves everything."""

_VIEWS: list[View] = ["diff", "split", "before", "after"]
# Output that stays the same is shown whole up to twice this length, and is otherwise folded past it.
_FIRST_LINES = 6
_FAULTS = {
    "missing": "The output of this example is not recorded yet.",
    "stale": "This example has changed since its output was recorded.",
    "damaged": "The record of this example's output is damaged.",
}


def follows_code(showing: Showing, codes: Sequence[Code]) -> bool:
    """Whether the code's view buttons switch the output too, which needs a single diff with all four views."""
    return bool(showing.output and showing.output.runs) and len(codes) == 1 and views_of(codes[0]) == _VIEWS


def output_panel(showing: Showing, options: ExampleOptions, labels: Labels, follows: bool) -> list[Node]:
    output = showing.output
    if output and output.fault:
        words = f"{_FAULTS[output.fault]} Run `accelerate-diff record`. Only a preview shows this note."
        return [Preview(Box("p", {"class": "adiff-unrecorded"}, [words]))]
    if not (output and output.runs):
        return []
    has_switch = not follows and any(map(differs, output.runs))
    children: list[Node] = [_heading(output, labels, options.view if has_switch else None)]
    for run in output.runs:
        pictures = picture_boxes(run, options.title or showing.example.title, labels)
        attributes = {"class": "adiff-run" if run.before else "adiff-run adiff-of-after"}
        children.append(Box("div", attributes, [Printout(run, options.context), *pictures]))
    attributes = {"class": "adiff-output", "role": "group", "aria-label": labels.output}
    return [Box("div", attributes | (ONE_SWITCH if has_switch else {}), children)]


def _heading(output: Output, labels: Labels, view: View | None) -> Box:
    """The panel's heading. Given a `view`, it has view buttons of its own, with that one chosen."""
    children: list[Node] = [Box("p", {"class": "adiff-heading"}, [labels.output])]
    if versions := versions_of(output, labels):
        children.append(Box("p", {"class": "adiff-versions"}, [versions]))
    if view:
        views = [(name, getattr(labels, name)) for name in _VIEWS]
        switch = templates.get_template("views.html").render(labels=labels, views=views, chosen=view)
        children.append(Html(f'<form autocomplete="off" data-search-exclude>{switch}</form>'))
    return Box("div", {"class": "adiff-bar"}, children)


def printout_html(printout: Printout, labels: Labels) -> str:
    run = printout.run
    diff, printed = printed_diff(run, labels)
    tokens = ([("t-remark", row.text)] if row.is_remark else terminal_tokens(row.text) for row in printed)
    is_unchanged = run.before and diff.lines and not diff.changes_lines
    parts = _first_lines(diff) if is_unchanged else list(sections(diff.lines, printout.context, ()))
    return templates.get_template("printout.html").render(
        labels=labels,
        command=run.command,
        typed=typed_lines(run),
        is_same=prints_the_same(run, diff),
        is_still=not diff.changes_lines,
        lines=Markup(sections_html(parts, rows(Code(diff), labels, tokens), labels)),
    )


def _first_lines(diff: Diff) -> list[Section]:
    size = len(diff.lines)
    if size <= 2 * _FIRST_LINES:
        return [Section([Stretch(0, size, False)], False)]
    return [Section([Stretch(0, _FIRST_LINES, False)], False), Section([Stretch(_FIRST_LINES, size, False)], True)]


def plain_printout(printout: Printout, labels: Labels) -> str:
    """A run's command line and output, as HTML that needs none of our styles."""
    command, remarks, text, language = plain_run(printout.run, labels, context=printout.context)
    caption = " ".join([f"<code>{html_text(command)}</code>", *(f"({html_text(words)})" for words in remarks)])
    return f"<p>{caption}</p>{plain_block(text, language)}"
