"""What is read of each kind of parser."""

import pytest
from checking import project_of

ARGPARSE = {
    "app/__init__.py": "",
    "app/__main__.py": "from .cli import main\nraise SystemExit(main())\n",
    "app/cli.py": """\
import argparse
from . import serve
def common():
    parent = argparse.ArgumentParser(add_help=False)
    for name in ("log_level", "colour"):
        parent.add_argument("--" + name.replace("_", "-"))
    return parent
class Cli:
    def __init__(self):
        self.parser = argparse.ArgumentParser(allow_abbrev=False)
        self.commands = self.parser.add_subparsers()
def main(argv=None):
    cli = Cli()
    for module in [serve]:
        module.register(cli.commands, parents=[common()])
    cli.parser.parse_args(argv)
""",
    "app/serve.py": """\
def register(commands, **options):
    group = commands.add_parser("serve", aliases=["s"], **options).add_argument_group("net")
    group.add_argument("--port")
""",
}
CLICK = {
    "app/__init__.py": "",
    "app/__main__.py": "from app.base import cli\nimport app.serve\ncli()\n",
    "app/base.py": """\
import click
@click.group()
@click.version_option()
def cli(): ...
def common(function):
    for option in [click.option("--log-level", type=click.Choice(["info"])), click.option("--colour/--no-colour")]:
        function = option(function)
    return function
""",
    "app/serve.py": """\
import click
from .base import cli, common
@cli.command()
@common
@click.option("--port")
@click.pass_context
def serve(context, **options): ...
""",
}
TYPER = {
    "app/__init__.py": "",
    "app/__main__.py": """\
import typer
from typing import Annotated
Level = Annotated[str, typer.Option("--log-level")]
app = typer.Typer()
@app.command()
def serve(level: Level = "info", port: int = typer.Option(80), colour: bool = True): ...
@app.command("stop")
def halt(): ...
if __name__ == "__main__":
    app()
""",
}
DATACLASSES = {
    "base.py": "from dataclasses import dataclass\n@dataclass\nclass Base:\n    log_level: str = ''\n",
    "job.py": """\
from dataclasses import dataclass, field
from typing import Literal
from transformers import HfArgumentParser
from base import Base
@dataclass
class Options(Base):
    cache: bool = field(default=True, metadata={"aliases": ["-c"]})
    mode: Literal["fast", "slow"] = "fast"
HfArgumentParser((Options,)).parse_args_into_dataclasses()
""",
}


def faults(folder, files, *commands):
    """The numbers of those that are at fault."""
    project = project_of(folder.write({**files, "p.md": "```sh\n" + "\n".join(commands) + "\n```\n"}))
    [verdict] = project.checks.page_verdicts([project.page_code(folder.root / "p.md")])
    return [problem.location.line - 1 for problem in verdict.problems]


@pytest.mark.parametrize("files", [ARGPARSE, CLICK, TYPER], ids=["argparse", "click", "typer"])
def test_a_parser_is_followed_through_helpers_and_modules(folder, files):
    calls = ["serve --port 1 --log-level info --colour", "serve --host a", "deploy", "--port 1 serve"]
    assert faults(folder, files, *(f"python -m app {call}" for call in calls)) == [2, 3, 4]


def test_fields_are_flags_and_are_inherited(folder):
    calls = ["--log-level a --log_level a --no_cache -c --mode slow", "--seed 1", "--mode medium"]
    assert faults(folder, DATACLASSES, *(f"python job.py {call}" for call in calls)) == [2, 3]


def test_a_module_may_add_to_a_parser_by_being_imported(folder):
    files = {
        "base.py": "import argparse\nparser = argparse.ArgumentParser()\n",
        "seeding.py": "from base import parser\nparser.add_argument('--seed')\n",
        "job.py": "import seeding\nfrom base import parser\nparser.parse_args()\n",
    }
    assert faults(folder, files, "python job.py --seed 1", "python job.py --rate 1") == [2]


START = "import argparse, sys, other\nparser = argparse.ArgumentParser()\nparser.add_argument('--precision')\n"


@pytest.mark.parametrize(
    "script",
    [
        START + "other.extend(parser)\nparser.parse_args()",
        START + "for name in other.NAMES:\n    parser.add_argument(f'--{name}')\nparser.parse_args()",
        START + "parser.parse_known_args()",
        START + "parser.parse_args(other.expand(sys.argv))",
        START + "sys.argv.remove(other.FLAG)\nparser.parse_args()",
        "import click, other\n@click.command()\n@other.options\n@click.option('--precision')\ndef f(): ...\nf()",
        "import typer, other\ndef f(precision: str = '', more: other.More = 1): ...\ntyper.run(f)",
        "from transformers import HfArgumentParser, TrainingArguments\nclass A:\n    precision: str\n"
        "HfArgumentParser((A, TrainingArguments)).parse_args_into_dataclasses()",
    ],
)
def test_a_parser_that_is_not_read_in_full_refuses_only_a_near_miss(folder, script):
    assert faults(folder, {"job.py": script}, "python job.py --seed 1", "python job.py --precison a") == [2]


@pytest.mark.parametrize(
    "rest",
    [
        "if other.ON:\n    parser.add_argument('--seed')\nparser.parse_args()",
        "if '--seed' in sys.argv:\n    other.go()\nparser.parse_args()",
        "parser.parse_known_args()\nlast = argparse.ArgumentParser()\nlast.add_argument('--seed')\nlast.parse_args()",
        "if sys.argv[1:2] == ['--seed']:\n    other.go()\nparser.parse_args()",
        "if any(word.startswith('--seed=') for word in sys.argv):\n    other.go()\nparser.parse_args()",
        "def f():\n    f()\nf()\nwhile True: pass",
        "def (",
    ],
)
def test_what_any_path_through_a_script_accepts_is_no_fault(folder, rest):
    assert not faults(folder, {"job.py": START + rest}, "python job.py --seed 1")


CHOOSE = "parser.add_argument('--mode', choices={})\n"


@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        (f"MODES = ['fast']\n{CHOOSE.format('MODES')}MODES.append('slow')", [2]),
        (f"MODES = {{'fast': 1}}\n{CHOOSE.format('MODES')}MODES['slow'] = 2", [2]),
        (f"class Job:\n    MODES = ['fast']\nJob.MODES = ['fast', 'slow']\n{CHOOSE.format('Job.MODES')}", [2]),
        (f"MODES = ['fast']\ndef more(modes):\n    modes += ['slow']\nmore(MODES)\n{CHOOSE.format('MODES')}", [2]),
        (f"MODES = {{'fast'}}\nsame = MODES\nsame |= {{'slow'}}\n{CHOOSE.format('MODES')}", []),
        (f"MODES = ['fast']\n{CHOOSE.format('MODES')}other.extend(MODES)", []),
    ],
)
def test_choices_are_those_at_the_time_of_parsing(folder, lines, wrong):
    files = {"job.py": f"{START}{lines}\nparser.parse_args()"}
    assert faults(folder, files, "python job.py --mode slow", "python job.py --mode medium") == wrong
