"""Copies of the project, and the installed programs that work on them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from bs4 import BeautifulSoup

HERE = Path(__file__).parent
BUILDS = {
    "mkdocs": (["markdown"], "mkdocs build --strict"),
    "properdocs": (["markdown"], "properdocs build --strict -f mkdocs.yml -t material"),
    "extension": (["markdown"], "mkdocs build --strict -f extension.yml"),
    "zensical": (["markdown", "zensical"], "zensical build --clean"),
    "sphinx": (["sphinx"], "sphinx-build -W docs site"),
}


class Project:
    def __init__(self, root, *overlays):
        self.root = root.resolve()
        for folder in ("project", *overlays):
            shutil.copytree(HERE / folder, root, dirs_exist_ok=True)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def run(self, line, status=0, **env):
        program, *arguments = line.split()
        done = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": str(self.root / "lib"), "NO_COLOR": "1", **env},
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        done.output = done.stdout + done.stderr
        assert done.returncode == status and "Traceback" not in done.output, done.output
        return done

    def command(self, line, status=0, **env):
        return self.run(f"accelerate-diff {line}", status, **env).stdout

    def report(self, line="", status=0, **env):
        return json.loads(self.command(f"check --format json {line}", status, **env))

    def problems(self, line="", **env):
        return sorted(
            (found["path"], found["line"], found["code"]) for found in self.report(line, 1, **env)["problems"]
        )

    def page(self, name):
        return BeautifulSoup(self.read(f"site/{name}.html"), "html.parser")


def built(root, host):
    overlays, line = BUILDS[host]
    project = Project(root, *overlays)
    project.host, project.log = host, project.run(line).output
    return project


def boxes(element):
    """The examples in `element`, by name."""
    return {box["data-example"]: box for box in element.select(".admonition.accelerate-example")}


def changes(element):
    """The removed lines, and the added ones."""
    return [[line.get_text().rstrip("\n") for line in element.select(kind)] for kind in (".adiff-del", ".adiff-add")]
