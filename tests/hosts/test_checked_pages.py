"""Builds and pre-commit check the blocks of pages."""

import subprocess
from textwrap import indent

import pytest
from engine_kit import FAULT, KIT, fence
from sites import sphinx_build
from support import BIN, REPOSITORY, example, manual_blocks


@pytest.fixture
def project(folder):
    return folder.write({"src/kit/__init__.py": KIT, "src/kit/tools.py": "def run(task, **options): ...\n"})


@pytest.mark.parametrize("host", ["mkdocs", "properdocs", "zensical", "sphinx"])
def test_builds_check_their_pages(project, host):
    project.write({"docs/index.md": "# Home\n\n" + fence(FAULT)})
    if host == "sphinx":
        conf = "extensions = ['mkdocs_accelerate_diff', 'myst_parser']\naccelerate_diff_blocks = True\n"
        conf += "accelerate_diff_api = ['kit']\naccelerate_diff_api_path = ['../src']\n"
        log = sphinx_build(project.write({"docs/conf.py": conf}), ok=False)
    elif host == "zensical":
        config = manual_blocks("hosts/zensical.md")["zensical.toml"]
        config += 'blocks = true\napi = ["kit"]\napi_path = ["src"]\n'
        log = project.write({"zensical.toml": config, "examples/.keep": ""}).build(host=host)
    else:
        project.configure({"blocks": True, "api": ["kit"], "api_path": ["src"]}, theme="material")
        log = project.run(host, "build", "--strict", "-f", "mkdocs.yml", ok=False)
        assert not (project.root / "site/features").exists()
    assert log.count("Did you mean 'start'?") == 1
    assert "index.md:5" in log


def test_the_hooks_under_real_pre_commit(project):
    """With this environment's command in place of the one that pre-commit would install."""
    hooks = (REPOSITORY / ".pre-commit-hooks.yaml").read_text().replace("language: python", "language: system")
    hooks = hooks.replace("entry: ", f"entry: {BIN}/")
    project.write(
        {
            ".pre-commit-config.yaml": "repos:\n- repo: local\n  hooks:\n" + indent(hooks, "  "),
            "pyproject.toml": '[tool.accelerate-diff]\napi = ["kit"]\napi_path = ["src"]\n',
            "examples/old.md": example("+ print 'old'", info="lang=python", ignore=["syntax"]),
            "a.mdx": fence("+ f(1 2)", "diff lang=python"),
            "b.rst": ">>> Engine(sise=1)\n",
            "c.py": '"""\n>>> Engine().strat()\n"""\n',
        }
    )
    for command in ("init", "add ."):
        subprocess.run(["git", *command.split()], cwd=project.root, check=True, capture_output=True)
    assert "Passed" in project.run("pre-commit", "run", "accelerate-diff", "--all-files")
    for hook, faulty in (("pages", ["a.mdx"]), ("blocks", ["a.mdx", "b.rst", "c.py"])):
        log = project.run("pre-commit", "run", f"accelerate-diff-{hook}", "--all-files", ok=False)
        assert [line.partition(":")[0] for line in log.splitlines() if ": [" in line] == faulty


def test_a_build_checks_the_paths_that_blocks_lists(folder):
    folder.configure({"blocks": ["README.md"]}).write({"README.md": fence("f(1 2)"), "docs/index.md": fence("f(1 2)")})
    log = folder.build(ok=False)
    assert "README.md:2: [syntax]" in log and "index.md:2" not in log


def test_a_sites_missing_package_fails_its_build_once(folder):
    folder.write({"docs/index.md": "<accelerate-example: a>", "examples/a.md": example("+ import absent")})
    assert folder.configure({"api": ["absent"]}).build(ok=False).count("The package absent") == 1
