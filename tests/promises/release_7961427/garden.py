"""A copy of the project, as a git repository with a short history."""

import os
import shutil
import subprocess
from pathlib import Path

from release_0_1.programs import Project

HERE = Path(__file__).parent
HISTORY = [
    ("v0", "Start", {"app/plan.py": "beds = 1\n"}),
    ("v1", "Dig a bed\n\nA List<Bed> grows.\n\nSigned-off-by: Test <test@example.org>", {"app/plan.py": "beds = 2\n"}),
    ("v2", "Keep a diary", {"diary.txt": "Rain.\n"}),
    ("v3", "Add paths", {"app/plan.py": "beds = 3\n", "app/paths.py": "paths = 2\n"}),
]


class Garden(Project):
    def __init__(self, root):
        self.root = root.resolve()
        shutil.copytree(HERE / "project", root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
        self.git("init", "--initial-branch=main")
        for tag, message, files in HISTORY:
            for name, text in files.items():
                self.write(name, text)
            self.git("add", *files)
            self.git("commit", "-m", message)
            self.git("tag", tag)
        self.git("add", ".")
        self.git("commit", "-m", "Write the docs")

    def git(self, *arguments, folder=".", stdin=""):
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        subprocess.run(
            ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments],
            cwd=self.root / folder,
            env={**env, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"},
            input=stdin.encode(),
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def files(self, folder):
        top = self.root / folder
        return {path.relative_to(top).as_posix(): path.read_text("utf-8") for path in top.rglob("*") if path.is_file()}


def places(found):
    """The file, line and code of each problem in a JSON report's list."""
    return sorted((problem["path"], problem["line"], problem["code"]) for problem in found)
