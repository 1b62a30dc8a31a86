"""Placing a translation's text around the example's diffs."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from ..markup.fences import markdown_document
from ..markup.prose import prose_of
from ..model import Diff, Prose, refusal

DIFF_MARK = "<!-- diff -->"
_MARK = re.compile(r"<!--\s*diff\s*-->\s*$", re.IGNORECASE)
_ITEM = re.compile(r"[-*+] |\d+[.)] ")
_DEFINITION = re.compile(r"\*?\[[^\]]+\]:")


def paragraphs_of(prose: Prose) -> list[Prose]:
    """Splits the text into its top-level blocks. A list, a fence, an admonition and a diff mark are one each."""
    document = markdown_document(prose.markdown)
    lines = document.lines
    fenced = {at for span in map(document.span_of, document.blocks) for at in range(span.start + 1, span.stop)}
    starts = [0]
    for at, (above, line) in enumerate(pairwise(lines), 1):
        if at in fenced or not line[:1].strip():
            continue
        is_next_item = _ITEM.match(line) and _ITEM.match(lines[starts[-1]])
        is_apart = not above.strip() and not is_next_item and not _DEFINITION.match(line)
        if is_apart or _MARK.match(line) or _MARK.match(above) or above.startswith("#"):
            starts.append(at)
    spans = pairwise([*starts, len(lines)])
    return [own for start, end in spans for own in prose_of(lines[start:end], prose.location.below(start))]


def interleaved(parts: Sequence[Diff | Prose], paragraphs: list[Prose]) -> list[Diff | Prose] | None:
    """The diffs of `parts`, with the translated paragraphs in place of its prose. None if their places are unknown."""
    diffs = [part for part in parts if isinstance(part, Diff)]
    groups: list[Sequence[Diff]] = []
    sizes = [0]
    for is_diff, group in groupby(parts, lambda part: isinstance(part, Diff)):
        own = list(group)
        if is_diff:
            groups.append([part for part in own if isinstance(part, Diff)])
            sizes.append(0)
        else:
            sizes[-1] = sum(len(paragraphs_of(part)) for part in own if isinstance(part, Prose))
    marks = [at for at, paragraph in enumerate(paragraphs) if _MARK.match(paragraph.markdown)]
    if marks:
        if len(marks) not in (len(groups), len(diffs)):
            counts = f"The example has {len(diffs)} diff fences, and this text marks {len(marks)}."
            raise refusal(paragraphs[marks[0]].location, f"{counts} Write {DIFF_MARK} once for each.")
        groups = groups if len(marks) == len(groups) else [[diff] for diff in diffs]
        pieces = [paragraphs[above + 1 : below] for above, below in pairwise([-1, *marks, len(paragraphs)])]
    elif sum(sizes) == len(paragraphs):
        pieces = [paragraphs[start:end] for start, end in pairwise([0, *accumulate(sizes)])]
    elif sum(map(bool, sizes)) <= 1:
        place = next((at for at, size in enumerate(sizes) if size), len(groups))
        pieces = [paragraphs if at == place else [] for at in range(len(sizes))]
    else:
        return None
    placed: list[Diff | Prose] = []
    for piece, below in zip(pieces, [*groups, []], strict=True):
        placed += [*joined(piece), *below]
    return placed


def joined(paragraphs: Sequence[Prose]) -> Iterator[Prose]:
    """The paragraphs as one text, in which each keeps its line number. Nothing if there are none."""
    if paragraphs:
        start, lines = paragraphs[0].location, list[str]()
        for paragraph in paragraphs:
            lines += [""] * (paragraph.location.line - start.line - len(lines)) + paragraph.markdown.split("\n")
        yield Prose("\n".join(lines), start)
