"""Fuzzes the readers, checks and renderer with atheris: `make fuzz`. Turn each find into a case."""

import sys
import tempfile
from pathlib import Path

SUFFIXES = [".md", ".txt", ".patch", ".rst", ".py", ".json"]
SERIES = "---\nbefore: s.py\neach: '*.py'\n---\n"


def exercise(suffix, data):
    """The problems of a folder that holds `data` as an example, a page, a member of a series or a baseline."""
    from mkdocs_accelerate_diff.config.site import SiteOptions
    from mkdocs_accelerate_diff.model import InputError
    from mkdocs_accelerate_diff.presenter import Presenter
    from mkdocs_accelerate_diff.project import Project
    from mkdocs_accelerate_diff.render.nodes import Code
    from mkdocs_accelerate_diff.render.plain import trimmed_diff
    from mkdocs_accelerate_diff.reporting import example_messages

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"a{suffix}")
        path.write_bytes(data)
        path.with_name("s.py").write_text("import os\ndef f():\n    x = 1\n")
        if suffix == ".py":
            path.with_name("series.md").write_text(SERIES)
        options = SiteOptions(examples_dir=".", baseline=path.name if suffix == ".json" else None)
        try:
            project = Project(path.with_name("mkdocs.yml"), options)
        except InputError as error:
            return list(error.problems)
        page = project.page_code(path)
        for example in (*project.catalog.examples.values(), *page.fences):
            for diff in example.diffs:
                (Presenter(project).forms_of(Code(diff)).html() + trimmed_diff(diff)).encode()
        return [*example_messages(project).warnings, *project.checks.page_verdicts([page])[0].problems]


def write_seeds(folder):
    import yaml

    here = Path(__file__).parent
    cases = [case for path in here.glob("*/*.yml") for case in yaml.safe_load(path.read_text("utf-8")).values()]
    for number, case in enumerate(case for case in cases if isinstance(case, dict)):
        name, text = next(iter(case["files"].items())) if "files" in case else ("a.md", f"```diff\n{case['body']}```\n")
        suffix = Path(name).suffix.replace(".diff", ".patch")
        kind = SUFFIXES.index(suffix if suffix in SUFFIXES else ".txt")
        Path(folder, str(number)).write_bytes(bytes([kind]) + text.encode())


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["mkdocs_accelerate_diff"]):
        exercise(".md", b"")
    corpus = tempfile.mkdtemp(prefix="accelerate-diff-fuzz-")
    write_seeds(corpus)
    atheris.Setup(
        [*sys.argv, f"-artifact_prefix={corpus}/", "-timeout=10", corpus],
        lambda data: data and exercise(SUFFIXES[data[0] % len(SUFFIXES)], data[1:]),
    )
    atheris.Fuzz()
