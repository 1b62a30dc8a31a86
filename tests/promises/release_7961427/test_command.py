"""Examples from folders and git, and the checks of ordinary blocks, through the command."""

import pytest
import yaml

from .garden import HERE, Garden, places


@pytest.fixture
def garden(tmp_path):
    return Garden(tmp_path)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "folders",
            {"main.py": "rows = 1\n", "gone.py": 'weeds = ["dock"]\n', "seeds.py": "beans = 10\npeas = 20\n"},
            {"main.py": "rows = 2\n", "fresh.toml": "shade = true\n", "packets.py": "beans = 10\npeas = 20\n"},
        ),
        ("revisions", {"app/plan.py": "beds = 1\n"}, {"app/plan.py": "beds = 3\n", "app/paths.py": "paths = 2\n"}),
    ],
)
def test_one_patch_changes_every_file_of_a_step(garden, tmp_path_factory, name, before, after):
    reader = tmp_path_factory.mktemp("reader")
    for file, text in before.items():
        garden.write(reader / file, text)
    garden.git("apply", folder=reader, stdin=garden.command(f"show {name} --patch"))
    assert garden.files(reader) == after


def test_show_picks_one_file(garden):
    assert garden.command("show soak --file rota.yml --after") == "days: 1\n"


def test_the_examples_pass_and_a_launcher_runs_any_language(garden):
    report = garden.report("examples --run")
    assert (report["problems"], report["advice"]) == ([], [])
    skipped = {skip["path"] for skip in report["skipped"]}
    assert "examples/water.md" in skipped and "examples/shell.md" not in skipped


def test_a_note_needs_its_line_and_a_launcher_must_succeed(garden):
    assert garden.problems("broken --run") == [("broken/note.md", 4, "format"), ("broken/run.md", 2, "run")]


def test_deprecation_is_advice(garden):
    garden.write("none.json", "[]\n")
    report = garden.report("faults/deprecated.md --baseline none.json")
    assert (report["problems"], places(report["advice"])) == ([], [("faults/deprecated.md", 2, "deprecated")])


def test_blocks_of_every_markup_are_checked_unless_a_comment_ignores_them(garden):
    (garden.root / "mkdocs.yml").unlink()
    assert garden.problems("--blocks pages --api garden --api-path src --prelude prelude.py") == [
        ("pages/docstring.py", 7, "api"),
        ("pages/page.md", 10, "api"),
        ("pages/page.md", 14, "api"),
        ("pages/page.mdx", 8, "syntax"),
        ("pages/page.qmd", 2, "syntax"),
        ("pages/page.rst", 9, "api"),
        ("pages/page.rst", 11, "api"),
    ]


def test_the_blocks_hook_keeps_its_id_and_names_place_and_code(garden):
    hooks = yaml.safe_load((HERE.parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8"))
    [entry] = [hook["entry"] for hook in hooks if hook["id"] == "accelerate-diff-blocks"]
    assert "pages/page.qmd:2: [syntax] " in garden.run(f"{entry} pages/page.qmd", status=1).stdout


def test_github_gets_an_annotation_at_the_line(garden):
    lines = garden.command("check --blocks pages/page.qmd --format github", status=1).splitlines()
    [properties] = [line.split("::")[1].removeprefix("error ") for line in lines if line.startswith("::error ")]
    assert {"file=pages/page.qmd", "line=2", "title=syntax"} <= set(properties.split(","))
