"""Types edits in every gutter style, with and without a base, and counts how they are read.

    python tests/typed_edits.py --edits 3000 --seed 1 OLD:NEW... FOLDER...

`OLD:NEW` are two versions of a project, whose differences are the edits. The files of a lone folder are mutated.
"""

import argparse
import ast
import difflib
import random
import textwrap
import warnings
from collections import Counter, defaultdict
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import yaml

from mkdocs_accelerate_diff.catalog.placing import place
from mkdocs_accelerate_diff.files import source_of
from mkdocs_accelerate_diff.formats.markdown import read_markdown
from mkdocs_accelerate_diff.formats.template import read_template
from mkdocs_accelerate_diff.languages import Languages
from mkdocs_accelerate_diff.model import InputError, Location

SUFFIXES = {".py": "py", ".yml": "yml", ".yaml": "yml", ".js": "js"}
MAX_CHANGED_LINES = 30
STYLES = {
    "2": lambda sign, text: f"{sign} {text}",
    "1": lambda sign, text: sign + text,
    "0": lambda sign, text: sign.strip() + text,
    "spaced": lambda sign, text: text if sign == " " else f"{sign} {text}",
    "overwrite": lambda sign, text: text if sign == " " else sign + text.removeprefix(" "),
    "git": None,
}


class Edit(NamedTuple):
    suffix: str
    old: list[str]
    start: int
    rows: list[tuple[str, str | None, str | None]]
    """From `start` on: each sign, with the line's old and new text."""

    def side(self, index):
        return [row[index] for row in self.rows if row[index] is not None]

    @property
    def new(self):
        return [*self.old[: self.start], *self.side(2), *self.old[self.start + len(self.side(1)) :]]


def is_valid(suffix, lines):
    try:
        with warnings.catch_warnings(action="ignore"):
            {"py": ast.parse, "yml": lambda text: list(yaml.parse(text, yaml.CSafeLoader)), "js": str}[suffix](
                "\n".join(lines)
            )
    except (SyntaxError, yaml.YAMLError):
        return False
    return True


def files_in(folder):
    paths = sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES and path.is_file())
    return [path for path in paths if 0 < path.stat().st_size < 60_000 and ".min." not in path.name]


def lines_of(path):
    return path.read_text("utf-8-sig", "replace").removesuffix("\n").split("\n")


def changed(old, new):
    return [("-", text, None) for text in old] + [("+", None, text) for text in new]


def in_context(suffix, old, start, rows, chance):
    """With one to three lines on each side that are not blank."""
    end = start + sum(row[1] is not None for row in rows)
    above = [at for at in range(start) if old[at].strip()][-chance.randint(1, 3) :]
    below = [at for at in range(end, len(old)) if old[at].strip()][: chance.randint(1, 3)]
    first, last = min([start, *above]), max([end - 1, *below])
    same = [[(" ", text, text) for text in part] for part in (old[first:start], old[end : last + 1])]
    return Edit(suffix, old, first, same[0] + rows + same[1])


def real_edits(old_folder, new_folder, chance):
    for path in files_in(old_folder):
        twin = new_folder / path.relative_to(old_folder)
        old, new = lines_of(path), lines_of(twin) if twin.is_file() else None
        for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(2) if new and new != old else ():
            steps = [step for at, step in enumerate(group) if step[0] != "equal" or 0 < at < len(group) - 1]
            rows = []
            for tag, i, i_end, j, j_end in steps:
                rows += [(" ", x, x) for x in old[i:i_end]] if tag == "equal" else changed(old[i:i_end], new[j:j_end])
            if len(rows) <= MAX_CHANGED_LINES:
                yield in_context(SUFFIXES[path.suffix], old, steps[0][1], rows, chance)


def depth(text):
    return len(text) - len(text.lstrip(" \t"))


@cache
def statement_lines(path):
    lines = lines_of(path)
    nodes = ast.walk(ast.parse("\n".join(lines))) if is_valid("py", lines) else ()
    return {node.lineno for node in nodes if isinstance(node, ast.stmt)}


@cache
def entry_lines(path):
    """Where a key or an item starts, unlike a line of text in a value."""
    lines = lines_of(path)
    tokens = yaml.scan("\n".join(lines), yaml.CSafeLoader) if is_valid("yml", lines) else ()
    return {token.start_mark.line for token in tokens if isinstance(token, yaml.KeyToken | yaml.BlockEntryToken)}


def is_open(lines):
    text = "".join(lines)
    return sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))


def mutation(path, chance):
    """One statement or entry, with all that is under it: removed, added, altered, wrapped or unwrapped."""
    suffix, old = SUFFIXES[path.suffix], lines_of(path)
    start = chance.randrange(len(old))
    margin, end = depth(old[start]), start + 1
    while end < len(old) and (depth(old[end]) > margin or not old[end].strip() or is_open(old[start:end])):
        end += 1
    while end > start and not old[end - 1].strip():
        end -= 1
    block, indent = old[start:end], old[start][:margin]
    if not 0 < len(block) <= MAX_CHANGED_LINES or not block[0].strip()[:1].strip(")]}*/#.\"'`?:"):
        return None
    if suffix == "py" and (start + 1 not in statement_lines(path) or '"""' in "".join(block)):
        return None
    if suffix == "yml" and start not in entry_lines(path):
        return None
    kind = chance.choice(["remove", "add", "alter", "wrap", "unwrap"])
    rows = changed(block, [])
    if kind == "add":
        old, rows = old[:start] + old[end:], changed([], block)
    elif kind == "alter":
        word = max(block[0].replace(":", " ").split(), key=len, default="")
        rows = changed(block[:1], [block[0].replace(word, word.swapcase(), 1)]) if word != word.swapcase() else rows
    elif kind != "remove":
        above = "".join(old[:start]).rstrip()
        if suffix == "js" and not (block[-1].endswith((";", "}")) and above.endswith((";", "}", ") {"))):
            return None
        head, step = {"py": ("with lock:", 4), "yml": ("wrapper:", 2), "js": ("if (ready) {", 0)}[suffix]
        step = step or min((depth(text) for text in old if depth(text) in (2, 4)), default=2)
        level = "\t" if any(text.startswith("\t") for text in old) else " " * step
        rows = [(" ", text, level + text if text.strip() else text) for text in block]
        rows = changed([], [indent + head]) + rows + changed([], [indent + "}"] * (suffix == "js"))
        if kind == "unwrap":
            old = Edit(suffix, old, start, rows).new
            rows = [({"+": "-"}.get(sign, sign), new, was) for sign, was, new in rows]
    return in_context(suffix, old, start, rows, chance)


def mutations(folder, count, chance):
    paths = files_in(folder)
    return filter(None, (mutation(chance.choice(paths), chance) for _ in range(count)))


def sample(edits, count, chance):
    """As many in each language as there are, up to an equal share. Both sides of each are valid."""
    by_language = defaultdict(list)
    for edit in edits:
        by_language[edit.suffix].append(edit)
    for own in by_language.values():
        chance.shuffle(own)
        valid = (edit for edit in own if is_valid(edit.suffix, edit.old) and is_valid(edit.suffix, edit.new))
        yield from islice(valid, count // len(by_language))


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


def outcome(edit, style, fence, has_base):
    """`right` or `wrong`, with `, unclear` if there was advice. `refused` and `no before` say so themselves."""
    name = f"f.{edit.suffix}"
    base = read_template(source_of("\n".join([*edit.old, ""]).encode(), Path(name)), "python") if has_base else None
    text = f"`````diff title={name}\n{fence}\n`````\n"
    try:
        (change,) = place(read_markdown(text, Location(Path("a.md")), Languages(None, "python")), base).changes
    except InputError:
        return "refused"
    diff = change.diff
    got = [[line.text for line in side] for side in (diff.before, diff.after)]
    truth = [edit.old, edit.new] if has_base else [edit.side(1), edit.side(2)]
    if style == "git" and not has_base:
        rows = [" ..." if row.startswith("@@") else row for row in fence.split("\n")[3:]]
        truth = [[row[1:] for row in rows if row[0] != other] for other in "+-"]
    is_right = comparable(*got[not diff.has_before :]) == comparable(*truth[not diff.has_before :])
    if has_base and style != "git" and diff.advice and fits_twice(edit):
        return "fits twice, unclear"
    return ("wrong" if not is_right else "right" if diff.has_before else "no before") + ", unclear" * bool(diff.advice)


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
    for folders in (list(map(Path, source.split(":"))) for source in arguments.sources):
        edits += real_edits(*folders, chance) if len(folders) > 1 else mutations(*folders, arguments.edits, chance)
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
