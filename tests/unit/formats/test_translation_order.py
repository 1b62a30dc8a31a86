"""Where a translation's text stands among the example's diffs."""

import pytest
from lessons import catalog_of

from mkdocs_accelerate_diff.model import Diff

FIRST, SECOND = (f'```diff title="{name}.py"\n+ {name} = 1\n```\n' for name in "ab")
NARRATED = f"One.\n\n{FIRST}\nTwo.\n\n- x\n\n- y\n\n{SECOND}\nThree.\n"


def german(folder, original, translation):
    return catalog_of(folder.write({"examples/a.md": original, "examples/a.de.md": translation}), "de")


def order(catalog):
    return [part.file.name if isinstance(part, Diff) else part.markdown for part in catalog.examples["a"].parts]


@pytest.mark.parametrize(
    ("original", "translation", "parts"),
    [
        (NARRATED, "Eins.\n\nZwei.\n\n- x\n- y\n\nDrei.\n", ["Eins.", "a.py", "Zwei.\n\n- x\n- y", "b.py", "Drei."]),
        (NARRATED, "<!-- diff -->\nEins.\n\nZwei.\n<!-- diff -->\n", ["a.py", "Eins.\n\nZwei.", "b.py"]),
        (f"One.\n\n{FIRST}{SECOND}", "Eins.\n\nZwei.\n", ["Eins.\n\nZwei.", "a.py", "b.py"]),
        (FIRST, "Eins.\n", ["a.py", "Eins."]),
        (
            f"One.\n{FIRST}Two.\n",
            "```\nx\n\n<!-- diff -->\n```\n\nZwei.",
            ["```\nx\n\n<!-- diff -->\n```", "a.py", "Zwei."],
        ),
    ],
)
def test_the_text_keeps_its_places(folder, original, translation, parts):
    catalog = german(folder, original, translation)
    assert (order(catalog), catalog.examples["a"].diffs[0].reading.advice) == (parts, ())


def test_each_piece_keeps_its_line(folder):
    prose = german(folder, NARRATED, "Eins.\n\nZwei.\n\n- x\n\nDrei.\n").examples["a"].prose
    assert [text.location.line for text in prose] == [1, 3, 7]


def test_text_that_cannot_be_placed_stands_below_with_advice(folder):
    catalog = german(folder, NARRATED, "Alles.\n")
    [advice] = catalog.examples["a"].diffs[0].reading.advice
    assert (order(catalog), advice.location.path.name) == (["a.py", "b.py", "Alles."], "a.de.md")
    assert "<!-- diff -->" in advice.message


def test_too_few_marks(folder):
    [problem] = german(folder, NARRATED, "Eins.\n\n<!-- diff -->\n").problems
    assert (problem.location.line, "marks 1" in problem.message) == (3, True)


@pytest.mark.parametrize("translation", ["1. Notiz.\n\nEins.\n\nZwei.\n", "Eins.\n\n1. Notiz.\n\nZwei.\n"])
def test_notes_open_the_text_or_stand_where_the_examples_do(folder, translation):
    catalog = german(folder, "One.\n\n```diff\n+ a = 1  # (1)!\n```\n\n1. Note.\n\nTwo.\n", translation)
    assert [text.markdown for text in catalog.examples["a"].prose] == ["Eins.", "Zwei.", "Notiz."]
    assert order(catalog) == ["Eins.", "", "Zwei."]
