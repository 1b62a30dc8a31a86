"""How many of real docs' commands are followed, how many reports are right, and how many renamed flags are found.

    python benchmarks/commands.py PYTHON PROJECT...

Each PROJECT is a source tree. PYTHON has what they depend on, and runs their real parsers as the judge.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mkdocs_accelerate_diff.caching import Memo
from mkdocs_accelerate_diff.checks.commands.arguments import flag_in
from mkdocs_accelerate_diff.checks.commands.calls import call_of
from mkdocs_accelerate_diff.checks.commands.following import Follower
from mkdocs_accelerate_diff.checks.commands.programs import Programs
from mkdocs_accelerate_diff.checks.commands.scripts import Found, Whereabouts
from mkdocs_accelerate_diff.checks.commands.shell import read_script
from mkdocs_accelerate_diff.cli.layout import own_packages, pages_of_project, readmes_below
from mkdocs_accelerate_diff.formats.page_code import page_code
from mkdocs_accelerate_diff.markup.pages import BLOCK_SUFFIXES, distinct_files
from mkdocs_accelerate_diff.model import Problem

RENAMES = 20


def own_commands(pages, programs):
    """Each command that starts the project's code, with where it starts and what the check says of it."""
    for page in pages:
        for document in page.shell:
            where = Whereabouts(programs.tree, page.path, page.named_scripts)
            for snippet in document:
                follower, where.is_away = Follower(programs, where, {}, not snippet.is_guessed), False
                for command in programs.files.memo(read_script, snippet.lines, snippet.is_whole).commands:
                    call = call_of(command.words, programs.console_scripts)
                    start = call and command.words[0].line.origin not in snippet.failing and start_of(call, follower)
                    if start:
                        yield call, start, list(follower.findings(command))
                    where.follow(command)


def start_of(call, follower):
    if call.kind == "script":
        found = follower.whereabouts.find(call.target)
        return isinstance(found, Found) and not found.is_guess and found.path.suffix == ".py" and str(found.path)
    start, _ = follower.start_of(call)
    is_own = start and start.path.is_relative_to(follower.programs.top)
    return is_own and f"{start.module}:{start.function}"


def real_verdicts(python, folders, commands):
    """For each, "accepts", "refuses", or something else if its parser was not reached."""
    asked = [(start, [word.text for word in call.arguments]) for call, start, _ in commands]
    with tempfile.TemporaryDirectory() as scratch:
        environment = {"HOME": scratch, "PYTHONPATH": ":".join(folders), "PYTHONDONTWRITEBYTECODE": "1"}
        judge = [python, str(Path(__file__).resolve().with_name("real_parsers.py"))]
        done = subprocess.run(
            judge, input=json.dumps(asked), text=True, stdout=subprocess.PIPE, cwd=scratch, env=environment, check=True
        )
    return json.loads(done.stdout)


def flags_of(call):
    return {flag.text for flag in map(flag_in, call.arguments) if flag and flag.text.startswith("--")} - {"--help"}


def with_renamed(flag, text):
    """Where it is spelt out, and where a field or a parameter gives it its name."""
    name = flag[2:].replace("-", "_")
    text = re.sub(rf"""(?<=["'/]){re.escape(flag)}(?=["'/])""", f"--new-{flag[2:]}", text)
    return re.sub(rf"(?m)(^ +|\(|, ){re.escape(name)}(?=: [\w\"])", rf"\1new_{name}", text)


def renamed_flags(root, packages, pages, passing, sources, memo):
    """How many commands a rename breaks, and how many of those are reported."""
    flags = sorted({flag for call in passing for flag in flags_of(call)})
    affected = found = 0
    for flag in random.Random(0).sample(flags, min(RENAMES, len(flags))):
        programs, name = Programs(root, packages, memo), flag[2:]
        holders = {path: text for path, text in sources.items() if name in text or name.replace("-", "_") in text}
        programs.files.texts |= {path: with_renamed(flag, text) for path, text in holders.items()}
        if all(programs.files.texts[path] == text for path, text in holders.items()):
            continue
        for call, _, findings in own_commands(pages, programs):
            if flag in flags_of(call) and call in passing:
                affected += 1
                found += any(isinstance(one, Problem) and f"'{flag}'" in one.message for one in findings)
    return {"affected": affected, "found": found}


def measure(python, root):
    own, memo = own_packages(root), Memo()
    packages = {name: [path] for name, path in own.items()}
    # Dataclasses inherit their fields from it.
    packages |= {path.name: [path] for path in Path(python).parents[1].glob("lib/*/site-packages/transformers")}
    paths = distinct_files([*pages_of_project(root), *readmes_below(root), *own.values()], BLOCK_SUFFIXES)
    pages = [page for path in paths if (page := page_code(path, "python", True, (), memo)).shell]
    commands = list(own_commands(pages, Programs(root, packages, memo)))
    verdicts = real_verdicts(python, [str(path.parent) for path in own.values()], commands)
    counts, passing = Counter(commands=len(commands)), []
    for (call, _, findings), real in zip(commands, verdicts, strict=True):
        problems = [one for one in findings if isinstance(one, Problem)]
        ours = "faulted" if problems else "skipped" if findings else "passed"
        counts.update([ours, f"{ours}, parser {real}"])
        passing += [call] * (real == "accepts" and not problems)
        if problems or (ours, real) == ("passed", "refuses"):
            print(f"  {ours}, parser {real}: {problems[0] if problems else call.target.line.origin}", file=sys.stderr)
    sources = {path: path.read_text(errors="replace") for path in distinct_files([root], (".py",))}
    return counts + Counter(renamed_flags(root, packages, pages, passing, sources, memo))


if __name__ == "__main__":
    total = Counter()
    for folder in sys.argv[2:]:
        total += (counts := measure(sys.argv[1], Path(folder).resolve()))
        print(Path(folder).name, dict(sorted(counts.items())), flush=True)
    print("all", dict(sorted(total.items())))
