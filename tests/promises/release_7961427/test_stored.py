"""Files that the release itself wrote: `ci/baseline.json`, and the folder `expanded` with its record."""

import pytest

from .garden import Garden

BLOCKS = "--blocks docs/old.md"
EXAMPLES = "faults --examples-dir faults --strict"
OLD_FAULTS = {
    BLOCKS: [
        *(("docs/old.md", line, "api") for line in (6, 10, 14, 18, 22, 26, 30, 31)),
        ("docs/old.md", 36, "name"),
        *(("docs/old.md", line, "syntax") for line in (40, 45, 49, 53, 58)),
    ],
    EXAMPLES: [
        ("faults/api.md", 3, "api"),
        ("faults/before.md", 7, "api"),
        ("faults/deprecated.md", 2, "deprecated"),
        ("faults/link.md", 5, "link"),
        ("faults/name.md", 7, "name"),
        ("faults/syntax.md", 3, "syntax"),
    ],
}


@pytest.fixture
def garden(tmp_path):
    return Garden(tmp_path)


@pytest.mark.parametrize("call", OLD_FAULTS, ids=["blocks", "examples"])
def test_the_baseline_silences_faults_that_are_still_found(garden, call):
    stored = garden.read("ci/baseline.json")
    assert garden.report(call)["problems"] == []
    assert garden.read("ci/baseline.json") == stored
    garden.write("none.json", "[]\n")
    assert garden.problems(f"{call} --baseline none.json") == OLD_FAULTS[call]


def test_entries_follow_lines_that_move_and_excuse_no_further_fault(garden):
    moved = "Two more\nlines.\n" + garden.read("docs/old.md")
    garden.write("docs/old.md", moved + "\n```python\nplot.water(1, gently=True)\n```\n")
    assert garden.problems(BLOCKS) == [("docs/old.md", moved.count("\n") + 3, "api")]


def test_an_update_adds_and_removes_and_keeps_the_entries_of_other_files(garden):
    page = garden.read("docs/old.md")
    garden.write("docs/old.md", page.replace("Greenhouse", "Orchard"))
    garden.command(f"check {BLOCKS} --baseline ci/baseline.json --update-baseline")
    garden.write("docs/old.md", page + "\n```python\nfrom garden import Orchard\n```\n")
    assert garden.problems(f"{BLOCKS} sphinx/index.rst") == [("docs/old.md", 22, "api")]


def test_expand_replaces_what_the_release_wrote_and_nothing_else(garden):
    garden.write("expanded/mine.md", "Mine.\n")
    garden.write("plain/index.md", "<accelerate-example: water>\n\n<accelerate-example: next_file>\n")
    (garden.root / "plain/retired.md").unlink()
    sources = garden.files("plain")
    garden.command("expand plain -o expanded")
    written = garden.files("expanded")
    assert {"```diff", "+bed.water(2)", "+days: 3", "-rows = 1", "+rows = 2"} <= set(written["index.md"].splitlines())
    assert all(text in written["index.md"] for text in ("Water the bed", "are *plenty*.", "Plants are thirsty."))
    assert "retired.md" not in written and written["mine.md"] == "Mine.\n"
    assert garden.files("plain") == sources


def test_expand_overwrites_no_file_that_the_record_lacks(garden):
    garden.write("expanded/mine.md", "Mine.\n")
    garden.write("plain/mine.md", "Theirs.\n")
    garden.command("expand plain -o expanded", status=1)
    assert garden.read("expanded/mine.md") == "Mine.\n"
