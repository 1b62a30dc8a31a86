"""Edits whose true result is known: from a repository's history, from two releases, or by mutating files."""

import ast
import difflib
import subprocess
import warnings
from collections import defaultdict
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import yaml

SUFFIXES = {".py": "py", ".yml": "yml", ".yaml": "yml", ".js": "js"}
MAX_CHANGED_LINES = 30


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


def hunks(suffix, old, new, chance):
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(2):
        steps = [step for at, step in enumerate(group) if step[0] != "equal" or 0 < at < len(group) - 1]
        parts = [
            (i, [(" ", x, x) for x in old[i:i_end]] if tag == "equal" else changed(old[i:i_end], new[j:j_end]))
            for tag, i, i_end, j, j_end in steps
        ]
        whole = [row for _, rows in parts for row in rows]
        # A long hunk is taken one change at a time.
        for start, rows in [(parts[0][0], whole)] if len(whole) <= MAX_CHANGED_LINES else parts[::2]:
            if len(rows) <= MAX_CHANGED_LINES:
                yield in_context(suffix, old, start, rows, chance)


def releases(old_folder, new_folder, chance):
    for path in files_in(old_folder):
        if (twin := new_folder / path.relative_to(old_folder)).is_file():
            yield from hunks(SUFFIXES[path.suffix], lines_of(path), lines_of(twin), chance)


def history(repository, chance):
    def git(*arguments):
        return subprocess.check_output(["git", "-C", repository, *arguments], encoding="utf-8", errors="replace")

    for row in git("log", "--raw", "--no-abbrev", "--format=", "-M", "--diff-filter=MR").splitlines():
        if suffix := SUFFIXES.get(Path(row.rpartition("\t")[2]).suffix):
            old, new = (git("show", blob).removesuffix("\n").split("\n") for blob in row.split()[2:4])
            yield from hunks(suffix, old, new, chance)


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
        if suffix == "js" and block[0].lstrip().startswith(("case ", "default:", "else")):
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


def keeps_its_file_valid(edit):
    """No parser of JavaScript is at hand, but one change of several may open a brace that only another closes."""
    old, new = ("".join(edit.side(index)) for index in (1, 2))
    is_balanced = edit.suffix != "js" or old.count("{") - old.count("}") == new.count("{") - new.count("}")
    return is_balanced and is_valid(edit.suffix, edit.old) and is_valid(edit.suffix, edit.new)


def sample(edits, count, chance):
    """As many in each language as there are, up to an equal share."""
    by_language = defaultdict(list)
    for edit in edits:
        by_language[edit.suffix].append(edit)
    for own in by_language.values():
        chance.shuffle(own)
        yield from islice(filter(keeps_its_file_valid, own), count // len(by_language))
