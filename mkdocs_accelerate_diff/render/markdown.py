"""An example as plain Markdown, for builders that take no plugins."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import shorten

from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..model import Diff, Kind, Line, Prose, Showing, text_of
from .diff import remarks_on
from .example import link_destination
from .pictures import figures_of
from .plain import trimmed_diff
from .printed import plain_run, versions_of

Convert = Callable[[Prose], str]
"""Gives an author's Markdown as it must be written on the page."""
Publish = Callable[[Path], str]
"""Gives the URL of a file, as seen from the page."""


def example_markdown(
    showing: Showing, options: ExampleOptions, labels: Labels, convert: Convert, publish: Publish
) -> str:
    """Without its title."""
    blocks = []
    diffs = [part for part in showing.parts if isinstance(part, Diff)]
    for part in showing.parts:
        if isinstance(part, Diff):
            blocks += [_caption(part, labels), _code(part, options)]
            blocks += ["\n".join(_notes(part, convert))] if options.explanation else []
            blocks += _output(showing, options, labels, publish) if part is diffs[-1] else []
        elif options.explanation:
            blocks.append(convert(part))
    links = [
        "- " + convert(Prose(f"[{escaped(link.text)}]({link_destination(link.target)})", link.location))
        for link in showing.example.links
        if options.explanation
    ]
    # Without a comment between them, two lists would be read as one.
    if links and blocks and re.match(r"\s*[-*+] ", blocks[-1].rpartition("\n\n")[2]):
        blocks.append("<!-- -->")
    return "\n\n".join(filter(None, [*blocks, "\n".join(links)]))


def escaped(text: str) -> str:
    """As text in any dialect, and still readable as source."""
    text = re.sub(r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|^[#+-]|#$", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"[<>{}|~$]|&(?=#?\w+;)", lambda mark: f"&#{ord(mark[0])};", text)


def _caption(diff: Diff, labels: Labels) -> str:
    hidden = sum(line.hidden and line.kind is not Kind.SAME for line in diff.lines)
    remarks = [*remarks_on(diff, labels), labels.hidden.replace("{n}", str(hidden)) if hidden else ""]
    remark = ", ".join(filter(None, remarks))
    return " ".join(filter(None, [diff.title and _span(diff.title), remark and f"({escaped(remark)})"]))


def _code(diff: Diff, options: ExampleOptions) -> str:
    if options.view in ("before", "after") and diff.offers(options.view):
        code, language = text_of(diff.after if options.view == "after" else diff.before)[:-1], diff.language
    else:
        code, language = (
            "" if diff.file.action == "delete" and diff.file.name else trimmed_diff(diff, options.context),
            "diff",
        )
    return _fence(code, language)


def _fence(code: str, language: str) -> str:
    marks = _marks(code, 3)
    return f"{marks}{language}\n{code}\n{marks}" if code else ""


def _output(showing: Showing, options: ExampleOptions, labels: Labels, publish: Publish) -> Iterator[str]:
    output = showing.output
    runs = [run for run in output.runs if run.before or options.view != "before"] if output else []
    if output and runs:
        versions = versions_of(output, labels)
        yield f"**{escaped(labels.output)}**" + f" ({escaped(versions)})" * bool(versions)
    other_side = {"before": "after", "after": "before"}.get(options.view, "")
    for run in runs:
        command, remarks, text, language = plain_run(run, labels, options.view, options.context)
        yield " ".join([_span(command), *(f"({escaped(remark)})" for remark in remarks)])
        yield _fence(text, language)
        for pair in figures_of(run, options.title or showing.example.title, labels):
            for caption, image, side in pair:
                if side != other_side:
                    yield escaped(caption)
                    yield f"![{escaped(image.alt)}]({publish(image.path)})" if image else ""


def _notes(diff: Diff, convert: Convert) -> Iterator[str]:
    """Each quotes its line, since a mark in the code would be copied with it."""
    quotes = {line.origin: _quote_of(line, bool(diff.reading.doubt.typed)) for line in diff.shown_lines}
    for number, note in enumerate(diff.notes, 1):
        code = quotes.get(note.line)
        text = convert(note.text).replace("\n", "\n    ").replace("    \n", "\n")
        yield f"{number}. {_span(code)}: {text}" if code else f"{number}. {text}"


def _quote_of(line: Line, has_marker: bool) -> str:
    return "- " * (line.kind is Kind.REMOVED and not has_marker) + shorten(line.text, 60, placeholder=" …")


def _span(code: str) -> str:
    marks, gap = _marks(code, 1), " " * ("`" in code)
    return f"{marks}{gap}{' '.join(code.split())}{gap}{marks}"


def _marks(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])
