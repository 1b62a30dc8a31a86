"""Scratch projects, and the real programs that build them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml
from bs4 import BeautifulSoup
from click.testing import CliRunner

from mkdocs_accelerate_diff.cli.commands import main

REPOSITORY = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
ENV = {**os.environ, "NO_MKDOCS_2_WARNING": "1", "DISABLE_MKDOCS_2_WARNING": "true", "NO_COLOR": "1"}
PIXEL = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'


def example(diff, prose="Why.", info="", **front_matter):
    head = f"---\n{yaml.safe_dump(front_matter, sort_keys=False)}---\n" if front_matter else ""
    return f"{head}```diff{' ' * bool(info)}{info}\n{diff}\n```\n\n{prose}\n"


def code_of(element, side="after"):
    """One side of the first diff in `element`, read from its HTML."""
    other = ("adiff-del", "adiff-lost") if side == "after" else ("adiff-add", "adiff-gained")
    texts = element.select_one(".adiff-rows").select(".adiff-line")
    kept = [text for line in texts for text in line.find_all(string=True) if not text.find_parent(class_=other)]
    return "".join(kept)


def soup(html):
    return BeautifulSoup(html, "html.parser")


class Folder:
    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def configure(self, options=None, **config):
        config = {"site_name": "Test", "plugins": ["search", {"accelerate-diff": options or {}}], **config}
        return self.write({"mkdocs.yml": yaml.safe_dump(config, sort_keys=False)})

    def run(self, program, *args, ok=True):
        """The program's output. It must succeed, or with `ok=False` fail, and never with a traceback."""
        command = [BIN / program, *args]
        env = {**ENV, "PYTHONPATH": str(self.root / "lib")}
        done = subprocess.run(command, cwd=self.root, env=env, capture_output=True, encoding="utf-8", timeout=300)
        output = done.stdout + done.stderr
        assert "Traceback" not in output, output
        assert (done.returncode == 0) == ok, output
        return output

    def build(self, ok=True, host="mkdocs"):
        return self.run(host, "build", "--strict", ok=ok)

    def page(self, path="index.html"):
        return soup((self.root / "site" / path).read_text("utf-8"))

    def command(self, *args):
        previous = Path.cwd()
        os.chdir(self.root)
        sys.path.insert(0, str(self.root / "lib"))
        try:
            return CliRunner().invoke(main, args, catch_exceptions=False)
        finally:
            sys.path.remove(str(self.root / "lib"))
            os.chdir(previous)

    def show(self, *args):
        result = self.command("show", *args)
        assert result.exit_code == 0, result.output
        return result.stdout

    def check(self, *args):
        result = self.command("check", "--format", "json", *args)
        report = json.loads(result.stdout)
        assert result.exit_code == bool(report["problems"])
        return report

    def problems(self, *args):
        return [f"{p['path']}:{p['line']}:{p['code']}" for p in self.check(*args)["problems"]]


def git_apply(folder, name, text, patch):
    """What git makes of `text` with the patch."""
    (folder / name).write_bytes(text.encode())
    subprocess.run(["git", "apply", "--whitespace=nowarn", "-"], cwd=folder, input=patch.encode(), check=True)
    return (folder / name).read_bytes().decode()


def manual_blocks(page):
    """The titled code blocks of a page of the manual, by title."""
    text = (REPOSITORY / "docs" / page).read_text("utf-8")
    return {title: body for _, title, body in re.findall(r'(?ms)^(```+)\w+ title="([^"]+)"\n(.*?)^\1$', text)}
