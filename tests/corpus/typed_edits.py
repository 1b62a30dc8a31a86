"""Types edits in every gutter style, with and without a base, and counts how they are read.

    python tests/corpus/typed_edits.py --edits 3000 --seed 1 git:REPOSITORY... OLD:NEW... FOLDER...

The edits are a repository's commits, the differences of two versions of a project, or mutations of a folder's files.
"""

import argparse
import difflib
import io
import random
import textwrap
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

from edit_sources import history, mutations, releases, sample
from unidiff import PatchSet

from mkdocs_accelerate_diff.catalog.placing import place
from mkdocs_accelerate_diff.diff.withholding import without_guesses
from mkdocs_accelerate_diff.files import source_of
from mkdocs_accelerate_diff.formats.markdown import read_markdown
from mkdocs_accelerate_diff.formats.template import read_template
from mkdocs_accelerate_diff.languages import Languages
from mkdocs_accelerate_diff.model import InputError, Location

STYLES = {
    "2": lambda sign, text: f"{sign} {text}",
    "1": lambda sign, text: sign + text,
    "0": lambda sign, text: sign.strip() + text,
    "spaced": lambda sign, text: text if sign == " " else f"{sign} {text}",
    "overwrite": lambda sign, text: text if sign == " " else sign + text.removeprefix(" "),
    "git": None,
}


def typed(edit, style, flush_left):
    if style == "git":
        return "\n".join(
            difflib.unified_diff(edit.old, edit.new, f"a/f.{edit.suffix}", f"b/f.{edit.suffix}", lineterm="")
        )
    texts = [old if sign == "-" else new for sign, old, new in edit.rows]
    # Only the indentation that all lines share can go: a tab is not a space.
    whole = [text for text in edit.side(1) + edit.side(2) if text.strip()] or [""]
    margin = (len(whole[0]) - len(textwrap.dedent("\n".join(whole)).split("\n")[0])) * flush_left
    return "\n".join(STYLES[style](row[0], text[margin:]).rstrip() for row, text in zip(edit.rows, texts, strict=True))


def comparable(*sides):
    """A fragment's margin is not part of its code, nor are spaces at the end of a line."""
    joined = textwrap.dedent(
        "\n\0".join("\n".join(text.rstrip() for text in side) for side in sides).replace("\0", "\n")
    )
    return joined, list(map(len, sides))


def fits_twice(edit):
    """Whether the file has the edit's old lines in two places. Nothing can then tell which was meant."""
    shown, whole = ([text for text in side if text.strip()] for side in (edit.side(1), edit.old))
    starts = (at for at, text in enumerate(whole) if shown and text.strip() == shown[0].strip())
    return sum(comparable(whole[at : at + len(shown)]) == comparable(shown) for at in starts) > 1


def patched(lines, patch):
    lines = list(lines)
    for hunk in reversed(PatchSet(io.StringIO(patch))[0]):
        start = hunk.source_start - bool(hunk.source_length)
        lines[start : start + hunk.source_length] = [line.value.removesuffix("\n") for line in hunk.target_lines()]
    return lines


def outcome(edit, style, fence, has_base):
    """`wrong` if any side or patch that is offered is wrong. Otherwise `right`, `refused`, or what is withheld."""
    name = f"f.{edit.suffix}"
    base = read_template(source_of("\n".join([*edit.old, ""]).encode(), Path(name)), "python") if has_base else None
    text = f"`````diff title={name}\n{fence}\n`````\n"
    try:
        (change,) = place(read_markdown(text, Location(Path("a.md")), Languages(None, "python")), base).changes
    except InputError:
        return "refused"
    diff = without_guesses(change.diff)
    got = [[line.text for line in side] for side in (diff.before, diff.after)]
    truth = [edit.old, edit.new] if has_base else [edit.side(1), edit.side(2)]
    if style == "git" and not has_base:
        rows = [" ..." if row.startswith("@@") else row for row in fence.split("\n")[3:]]
        truth = [[row[1:] for row in rows if row[0] != other] for other in "+-"]
    offered = [at for at, side in enumerate(("before", "after")) if diff.offers(side)]
    if comparable(*(got[at] for at in offered)) != comparable(*(truth[at] for at in offered)):
        return "wrong"
    if has_base and diff.patch and comparable(patched(edit.old, diff.patch.text)) != comparable(edit.new):
        return "wrong"
    if diff.offers("after"):
        return "right" if diff.offers("before") else "no before"
    return "no copy, fits twice" if has_base and fits_twice(edit) else "no copy"


def readings(edits):
    """Every other edit is moved flush left, as authors often do."""
    for edit, flush_left in zip(edits, cycle((False, True))):
        for style in STYLES:
            fence = typed(edit, style, flush_left)
            for has_base in (False, True):
                yield edit, style, has_base, fence, outcome(edit, style, fence, has_base)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--edits", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", default="wrong", help="Print each fence with this outcome.")
    arguments = parser.parse_args()
    chance, edits = random.Random(arguments.seed), []
    for source in arguments.sources:
        match source.split(":"):
            case ["git", repository]:
                edits += history(repository, chance)
            case [old, new]:
                edits += releases(Path(old), Path(new), chance)
            case _:
                edits += mutations(Path(source), arguments.edits, chance)
    counts = defaultdict(Counter)
    for edit, style, has_base, fence, result in readings(sample(edits, arguments.edits, chance)):
        based = "base" if has_base else "no base"
        for group in ("all", f"{edit.suffix}, {based}", f"gutter {style}"):
            counts[group][result] += 1
        if result == arguments.show:
            print(f"=== {edit.suffix}, {based}, gutter {style}\n{fence}")
    for group, own in sorted(counts.items()):
        print(f"{group:17}{own.total():7}  " + "; ".join(f"{result}: {count}" for result, count in sorted(own.items())))


if __name__ == "__main__":
    main()
