"""The package as a user installs it, in a new environment outside the checkout."""

import shutil
import subprocess
import sys
import venv

import pytest
from support import ENV, REPOSITORY, code_of, manual_blocks

PINS = str(REPOSITORY / "constraints.txt")
# As variables, they also reach the environments in which the package is built.
PINNED = {**ENV, "PIP_CONSTRAINT": PINS, "PIP_BUILD_CONSTRAINT": PINS}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=PINNED, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_two_file_site_builds(folder, tmp_path_factory, source):
    scratch = tmp_path_factory.mktemp("install")
    clone = shutil.copytree(
        REPOSITORY, scratch / "clone", ignore=shutil.ignore_patterns(".venv*", ".git", ".*cache", "site")
    )
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", scratch, clone)
        [requirement] = scratch.glob("*.whl")
    else:
        for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm Start"):
            run("git", *command.split(), cwd=clone)
        requirement = f"git+{clone.as_uri()}"
    venv.create(scratch / "env")
    run(sys.executable, "-m", "pip", "--python", scratch / "env/bin/python", "install", "--no-compile", requirement)
    shutil.rmtree(clone)
    folder.write(
        {
            "mkdocs.yml": manual_blocks("hosts/mkdocs.md")["mkdocs.yml"],
            "docs/index.md": "<accelerate-example: checkpointing>",
        }
    )
    run(scratch / "env/bin/mkdocs", "build", "--strict", cwd=folder.root)
    assert "save_state" in code_of(folder.page())
    assert len(folder.page("features/index.html").select(".adiff-feature")) >= 20
