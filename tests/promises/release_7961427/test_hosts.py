"""Strict builds with MkDocs, in two languages, and with Sphinx. Both pass only because of the stored baseline."""

import html

import pytest
from release_0_1.programs import boxes, changes

from .garden import Garden

DIG_AND_RAKE = [['    return "hands"', '    return "fingers"'], ['    return "spade"', '    return "rake"']]
SINCE_THE_TEMPLATE = [[], ["bed.water(2)", "bed.water(5)"]]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    garden = Garden(tmp_path_factory.mktemp("mkdocs"))
    garden.run("mkdocs build --strict")
    return garden


@pytest.fixture(scope="module")
def features(site):
    return boxes(site.page("features"))


def code(box):
    """The removed and the added lines, without the numbers of notes."""
    for button in box.select(".adiff-note"):
        button.clear()
    return changes(box)


def test_files_and_revisions_give_their_diff(features):
    assert code(features["new_file"]) == [[], ["rows = 1"]]
    assert code(features["next_file"]) == [["rows = 1"], ["rows = 2"]]
    assert code(features["revision_file"]) == [["beds = 2"], ["beds = 3"]]
    assert code(features["upgrade"]) == [["bed = Bed(breadth=2)"], ["bed = Bed(width=2)"]]


def test_commits_make_a_series(features):
    assert {name for name in features if name.startswith("history/")} == {"history/dig-a-bed", "history/add-paths"}
    first = features["history/dig-a-bed"]
    assert code(first) == [["beds = 1"], ["beds = 2"]]
    assert "A List<Bed> grows." in first.get_text() and "Signed-off-by" not in first.get_text()
    assert [sorted(side) for side in code(features["history/add-paths"])] == [["beds = 2"], ["beds = 3", "paths = 2"]]


def test_each_makes_a_series_whose_members_take_their_own_words(site, features):
    assert code(features["seasons/spring"]) == [['    return "hands"'], ['    return "trowel"']]
    assert "Sow while the soil is damp." in features["seasons/spring"].get_text()
    assert code(features["seasons/winter"]) == [['    return "hands"'], ['    return "pick"']]
    assert "Wear gloves." in features["seasons/winter"].get_text()
    assert "Dig in the cold" in site.page("features").get_text()


def test_select_takes_a_list(site):
    assert code(boxes(site.page("index"))["tools"]) == DIG_AND_RAKE
    assert code(boxes(site.page("parts"))["hidden"]) == DIG_AND_RAKE


def test_hide_folds_the_lines_that_match(site):
    assert "«hidden 2»" in boxes(site.page("index"))["hidden"].get_text()


def test_from_and_file_show_one_file_over_several_steps(site):
    assert code(boxes(site.page("parts"))["soak"]) == SINCE_THE_TEMPLATE


def test_marks_and_front_matter_give_notes(site):
    shown = boxes(site.page("index"))
    for name, word in (("water", "plenty"), ("tools", "deeper")):
        assert len(shown[name].select(".adiff-note")) == 1
        assert shown[name].find("em", string=word)
    assert code(shown["water"]) == [[], ["bed.water(2)", "days: 3"]]


def test_uses_lists_the_examples_of_a_name(site):
    page = site.page("uses")
    assert {link.get_text() for link in page.select(".accelerate-index a")} == {"Water the bed", "Soak"}
    assert "«uses water»" in page.get_text() and "«no-uses weed»" in page.get_text()


def test_the_documented_classes(site):
    water = boxes(site.page("index"))["water"]
    assert {"Bed", "water"} <= {name.get_text() for name in water.select(".adiff-api")}
    assert water.select(".adiff-wide")


def test_labels_replace_the_words_of_the_interface(site):
    page = html.unescape(site.read("site/features.html"))
    keys = ("wide", "note 1", "unknown {name}", "leads-to", "files 2", "new-file", "deleted-file", "renamed-file")
    assert [key for key in keys if f"«{key}»" not in page] == []


def test_a_page_gets_the_words_and_labels_of_its_language(site):
    english, german = (boxes(site.page(page)) for page in ("index", "de/index"))
    assert english["water"].select_one(".adiff-copy").get_text().strip() == "«copy»"
    assert german["water"].select_one(".adiff-copy").get_text().strip() == "«kopieren»"
    text = german["water"].get_text()
    assert all(words in text for words in ("Das Beet gießen", "Zwei Liter genügen.", "Pflanzen haben Durst."))
    assert "thirsty" not in text and "Durst" not in english["water"].get_text()
    assert german["water"].find("a", string="Handbuch")["href"] == "https://example.org/de"
    assert "Ein Spaten gräbt tiefer." in german["tools"].get_text()
    assert code(german["water"]) == code(english["water"])


def test_a_new_fault_in_a_block_fails_a_strict_build(tmp_path):
    garden = Garden(tmp_path)
    garden.write("docs/new.md", "```python\nplot.watre(1)\n```\n")
    assert "docs/new.md:2: [api]" in garden.run("mkdocs build --strict", status=1).output


def test_sphinx_takes_the_same_options(tmp_path):
    garden = Garden(tmp_path)
    garden.run("sphinx-build -W sphinx site")
    page = garden.page("index")
    shown = boxes(page)
    assert "As plantas têm sede." in shown["water"].get_text()
    assert shown["water"].select_one(".adiff-copy").get_text().strip() == "«copiar»"
    assert code(shown["soak"]) == SINCE_THE_TEMPLATE
    assert code(shown["tools"]) == [['    return "fingers"'], ['    return "rake"']]
    assert not page.select(".adiff-api")
