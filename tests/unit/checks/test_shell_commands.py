"""The `command` check: shell, launchers, scripts, and where it applies."""

import json

import pytest
from checking import mended, problems_of, project_of

from mkdocs_accelerate_diff.cli.layout import readmes_below

TRAIN = """\
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--epochs", "-e", type=int)
parser.add_argument("--precision", choices=["half", "full"])
parser.add_argument("--quiet", "-q", action="store_true")
parser.parse_args()
"""
KIT = {
    "pyproject.toml": '[project]\nname = "kit"\n[project.scripts]\nkit = "kit.cli:main"\n'
    "[project.optional-dependencies]\nfast_io = []\n",
    "lib/kit/__init__.py": "class Engine:\n    def start(self): ...\n",
    "lib/kit/cli.py": "def main():\n" + "".join(f"    {line}\n" for line in TRAIN.splitlines()),
    "lib/kit/tool.py": TRAIN,
    "tools/fit.py": TRAIN,
    "tools/train.py": TRAIN,
    "tools/plain.py": "print(1)\n",
}


def verdict_of(folder, text, name="p.md", **files):
    project = project_of(folder.write({**KIT, name: text, **files}), ["kit"])
    return project.checks.page_verdicts([project.page_code(folder.root / name)])[0]


def shell(folder, commands, language="bash"):
    return verdict_of(folder, f"```{language}\n{commands}\n```\n")


@pytest.mark.parametrize(
    ("commands", "line", "words"),
    [
        ("A=1 python -u tools/fit.py \\\n  --seed 3", 2, "tools/fit.py has no flag '--seed'"),
        ("uv run --with x python tools/fit.py --seed", 1, "no flag"),
        ("deepspeed --num_gpus 2 tools/fit.py --seed", 1, "no flag"),
        ("python -m torch.distributed.run --nnodes=1 -m kit.tool --seed", 1, "kit.tool has no flag"),
        ("ls | ./tools/fit.py > log --seed", 1, "no flag"),
        ("python fit.py --seed", 1, "tools/fit.py has no flag"),
        ("git clone https://example.org/a/kit.git\ncd kit/tools\npython train.py --seed", 3, "no flag"),
        ("kit -e <number> [a | b] --precision=double", 1, "no choice 'double'"),
        ("kit –epochs 3", 1, "Did you mean '--epochs'?"),
        ("torchrun tools/fit.py --nproc_per_node 2", 1, "put it before the script"),
        ("accelerate launch tools/plain.py --num_processes 2", 1, "put it before the script"),
        ("python tools/old/fit.py", 1, "Did you mean 'tools/fit.py'?"),
        ("python scripts/fit.py", 1, "Did you mean 'tools/fit.py'?"),
        ("cd tools\npython export.py", 2, "There is no script"),
        ("bash tools/export.sh", 1, "There is no script"),
        ("python -m kit.gone", 1, "kit has no module 'gone'"),
        ("python -m pip install -U 'kit[fast-io,gpu]>=1'", 1, "no extra 'gpu'"),
        ("docker run \\ # once\n  image", 1, "A comment after"),
        ("kit \\ \n  -q", 1, "A blank after"),
        ("kit \\\n  # -e 3 \\\n  -q", 2, "This comment ends"),
        ("kit \\\n\n  -q", 1, "The blank line"),
        ("kit \\\n  -e 3\n  --quiet", 2, "End this line"),
        ("kit -q \\", 1, "The block ends"),
    ],
)
def test_a_fault_is_found_at_its_line(folder, commands, line, words):
    [problem] = shell(folder, commands).problems
    assert (problem.code, problem.location.line - 1) == ("command", line)
    assert words in problem.message


@pytest.mark.parametrize(
    "commands",
    [
        "kit --prec half -qe3 --epochs=$N --precision {half,full} --precision PRECISION --arg1 ...",
        "kit [--seed N] -- --seed",
        "--seed 3 \\\n--other 4 \\",
        "kit --help\n  --seed SEED  The seed",
        "python my_script.py --seed\npython path/to/fit.py --seed\npython src/main.py",
        "python train.py --seed 3",
        "git clone https://example.org/a/other\ncd other\npython tools/gone.py\npython fit.py --seed",
        "wget https://example.org/fit.py\npython fit.py --seed",
        "cat <<EOF\nkit --seed \\ # text\nEOF",
        "echo 'a \\ \nkit --seed'",
        "kit \\ # (1)!\n  -q",
        "kit \\\n  `# quietly` -q",
        "pip install 'kit[gpu]==0.1' other[gpu] kit[<extra>]",
        "$ kit --seed\nerror: unrecognized arguments",
        "(venv) $ kit \\\n> -q\nkit --seed is printed",
    ],
)
def test_what_is_no_fault(folder, commands):
    assert not shell(folder, commands).problems


def test_a_block_counts_as_checked_only_if_all_of_it_was_followed(folder):
    whole, partial = shell(folder, "cd tools\nkit -q"), shell(folder, "kit -q\nmake docs")
    assert (whole.checked, whole.skipped) == (1, ())
    assert (partial.checked, [skip.location.line for skip in partial.skipped]) == (0, [3])


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("kit --precison=half", "kit --precision=half"),
        ("kit --precision 'hlaf'", "kit --precision 'half'"),
        ("python tools/trian.py", "python tools/train.py"),
        ("pip install kit[fsat_io]", "pip install kit[fast_io]"),
        ("kit --seed", None),
    ],
)
def test_a_slip_has_a_mend(folder, wrong, right):
    assert [mended(problem) for problem in shell(folder, wrong).problems] == [right]


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]})


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("p.rst", "Run::\n\n    $ kit --seed\n", 3),
        ("p.rst", ".. code-block:: console\n\n    $ kit --seed\n", 3),
        ("p.py", '"""Run it.\n\n```sh\nkit \\\\\n  --seed\n```\n"""\n', 5),
        ("p.ipynb", notebook("x = 1\n!kit -e {x} \\\n  --seed"), 3),
        ("p.ipynb", notebook("%%bash\nkit --seed"), 2),
        ("p.md", "```diff lang=bash\n- kit --old\n+ kit --seed\n```\n", 3),
    ],
)
def test_each_kind_of_page_is_read(folder, name, text, line):
    assert [(one.code, one.location.line) for one in verdict_of(folder, text, name).problems] == [("command", line)]


def test_a_readme_names_a_script_that_has_left_its_folder(folder):
    [problem] = verdict_of(folder, "```sh\npython export.py\n```\n", "tools/README.md").problems
    assert "There is no script 'export.py'" in problem.message


def test_a_prefix_of_several_flags_is_a_fault(folder):
    script = TRAIN.replace("--quiet", "--prefetch")
    [problem] = verdict_of(folder, "```sh\npython a.py --pre\n```\n", **{"a.py": script}).problems
    assert "--precision, --prefetch" in problem.message


def test_a_comment_silences_it(folder):
    assert not verdict_of(folder, "<!-- accelerate-diff: ignore command -->\n```sh\nkit --seed\n```\n").problems


def test_a_changed_script_is_read_again_in_the_next_build(folder):
    first = project_of(folder.write({**KIT, "p.md": "```sh\npython tools/fit.py --quiet\n```\n"}))
    assert not first.checks.page_verdicts([first.page_code(folder.root / "p.md")])[0].problems
    assert folder.root / "tools/fit.py" in first.checks.own_files()
    second = project_of(folder.write({"tools/fit.py": TRAIN.replace("quiet", "muted")}), memo=first.memo)
    assert second.checks.page_verdicts([second.page_code(folder.root / "p.md")])[0].problems


def test_an_example_is_held_to_its_own_script(folder):
    added = "".join(f"+{line}\n" for line in TRAIN.splitlines())
    start = f'```diff title="job.py"\n{added}```\n\n```diff title="go.sh"\n+python job.py --quiet\n```\n'
    line = 'parser.add_argument("--{}", "-q", action="store_true")'
    rename = f'---\nbase: a\n---\n```diff title="job.py"\n-{line.format("quiet")}\n+{line.format("muted")}\n```\n'
    [problem] = problems_of(project_of(folder.write({"examples/a.md": start, "examples/b.md": rename})))
    assert problem.location.path.name == "b.md"
    assert "job.py has no flag '--quiet'" in problem.message


LAUNCHER = """\
import argparse
def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    launch = parser.add_subparsers().add_parser("launch")
    for flag in {flags}:
        launch.add_argument(flag)
    launch.add_argument("script")
    launch.add_argument("rest", nargs=argparse.REMAINDER)
    parser.parse_args()
"""


def test_the_gallery_fails_against_a_launcher_that_has_lost_a_flag(folder):
    files = {
        "lib/accelerate/__init__.py": "",
        "lib/accelerate/cli.py": LAUNCHER.format(flags=["--config_file"]),
        "lib/accelerate-1.dist-info/entry_points.txt": "[console_scripts]\naccelerate = accelerate.cli:main\n",
        "lib/accelerate-1.dist-info/METADATA": "Name: accelerate\nVersion: 1\n",
    }
    project = project_of(folder.write(files), ["accelerate"])
    [problem] = project.checks.commands.example_verdict(project.catalog.examples["deepspeed"]).problems
    assert problem.message.startswith("accelerate launch has no flag '--mixed_precision'")
    assert project.checks.commands.notes()[0].endswith("accelerate launch")


def test_a_dead_link_to_the_reference_is_found_and_mended(folder):
    page = (
        "[`Engine.start`], [`~kit.Engine`], [`dict`], [`numpy.ndarray`] and [`Engine.stop`](a.md).\n\n"
        "[`~Engine.strat`] and [`Motor`]\n\n```text\n[`Engine.stop`]\n```\n\n"
        "<!-- accelerate-diff: ignore api -->\n[`Engine.stop`]\n"
    )
    problems = verdict_of(folder, page).problems
    assert [(one.location.line, mended(one)) for one in problems] == [(3, "[`~Engine.start`] and [`Motor`]"), (3, None)]


def test_a_link_in_a_docstring_is_checked(folder):
    text = 'def f():\n    """Do it.\n\n    Args:\n        x ([`Engine.stop`]): It.\n    """\n# [`Engine.halt`]\n'
    assert [(one.code, one.location.line) for one in verdict_of(folder, text, "p.py").problems] == [("api", 5)]


def test_the_readmes_of_subfolders_are_found(folder):
    names = ["README.md", "tools/a/README.md", "tests/data/README.md", ".hidden/README.md", "tools/notes.md"]
    folder.write(dict.fromkeys(names, ""))
    assert readmes_below(folder.root) == [folder.root / name for name in names[:2]]
