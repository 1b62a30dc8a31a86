"""Fuzzes the readers, checks and renderer with atheris: `make fuzz`. Turn each find into a case."""

import sys
import tempfile
from pathlib import Path

SUFFIXES = [".md", ".txt", ".patch"]


def exercise(suffix, data):
    """The problems of a folder that holds `data` as an example."""
    from mkdocs_accelerate_diff.config.site import SiteOptions
    from mkdocs_accelerate_diff.formats.page_fence import read_page
    from mkdocs_accelerate_diff.model import Example
    from mkdocs_accelerate_diff.project import Project
    from mkdocs_accelerate_diff.render.nodes import Code

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"a{suffix}")
        path.write_bytes(data)
        path.with_name("s.py").write_text("import os\ndef f():\n    x = 1\n")
        project = Project(path.with_name("mkdocs.yml"), SiteOptions(examples_dir="."))
        fences = [fence for fence in read_page(path, "python") if isinstance(fence, Example)]
        for example in (*project.catalog.examples.values(), *fences):
            for diff in example.diffs:
                project.html_of(Code(diff)).encode()
        return [
            *project.problems(),
            *(p for verdict in project.checks.verdicts(fences).values() for p in verdict.problems),
        ]


def write_seeds(folder):
    import yaml

    here = Path(__file__).parent
    cases = [case for path in here.glob("*/*.yml") for case in yaml.safe_load(path.read_text("utf-8")).values()]
    for number, case in enumerate(case for case in cases if isinstance(case, dict)):
        name, text = next(iter(case["files"].items())) if "files" in case else ("a.md", f"```diff\n{case['body']}```\n")
        kind = {".md": 0, ".patch": 2, ".diff": 2}.get(Path(name).suffix, 1)
        Path(folder, str(number)).write_bytes(bytes([kind]) + text.encode())


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["mkdocs_accelerate_diff"]):
        exercise(".md", b"")
    corpus = tempfile.mkdtemp(prefix="accelerate-diff-fuzz-")
    write_seeds(corpus)
    atheris.Setup(
        [*sys.argv, f"-artifact_prefix={corpus}/", "-timeout=10", corpus],
        lambda data: data and exercise(SUFFIXES[data[0] % 3], data[1:]),
    )
    atheris.Fuzz()
