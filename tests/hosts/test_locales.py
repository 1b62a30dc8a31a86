"""Sites in several languages."""

import pytest
import yaml
from projects import messages
from sites import sphinx_build
from support import code_of, example

FILES = {
    "examples/a.md": example("+ x = 1  # (1)!\n+ y = 2", "1. First.\n\nWhy.", title="Saving", notes={"y =": "Second."}),
    "examples/a.de.md": "---\ntitle: Speichern\nnotes: {'y =': Zweite.}\n---\n1. Erste.\n\nWarum.\n",
    "examples/b.md": example("+ z = 1", "Only English."),
    "docs/index.md": "<accelerate-example: a>\n\n<accelerate-example: b>",
}
LABELS = {"diff": "Changes", "de": {"copy": "Kopieren"}}


def assert_words(page, present, absent):
    first, second = page.select(".accelerate-example")
    assert code_of(first) == "x = 1\ny = 2\n"
    assert [word for word in (*present.split(), *absent.split()) if word in first.text] == present.split()
    assert "Only English." in second.text


def assert_german(page):
    assert_words(page, "Speichern Erste Zweite Warum Kopieren Changes", "Saving First Second Why")


def test_static_i18n(folder):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "de", "name": "Deutsch"}]
    plugins = [{"accelerate-diff": {"labels": LABELS}}, {"i18n": {"languages": languages}}]
    folder.write(FILES).configure(theme="material", plugins=plugins).build()
    assert_words(folder.page(), "Saving First Second Why Changes", "Speichern Kopieren")
    assert_german(folder.page("de/index.html"))
    assert len(folder.page("de/features/index.html").select(".adiff-feature")) == 2


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_the_language_of_the_theme(folder, host):
    config = {
        "site_name": "Test",
        "theme": {"name": "material", "language": "de"},
        "watch": ["examples"],
        "markdown_extensions": [{"accelerate_diff": {"labels": LABELS}}],
    }
    folder.write({**FILES, "mkdocs.yml": yaml.safe_dump(config)}).build(host=host)
    assert_german(folder.page())


def test_sphinx(folder):
    conf = f"extensions = ['mkdocs_accelerate_diff']\naccelerate_diff_labels = {LABELS}\nlanguage = 'de_AT'\n"
    conf += "accelerate_diff_examples_dir = '../examples'\n"
    page = "T\n=\n\n.. accelerate-example:: a\n\n.. accelerate-example:: b\n"
    sphinx_build(folder.write({**FILES, "docs/conf.py": conf, "docs/index.rst": page}))
    assert_german(folder.page())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("---\nbase: b\n---\nWarum.\n", "a.de.md:2: A translation takes only"),
        ("1. Erste.\n2. Zweite.\n", "a.de.md:1: The example has 1 notes"),
        ("---\nnotes: {'q =': Zweite.}\n---\n", "a.de.md:2: a.md has no note on `q =`"),
        ("Siehe [dort](fehlt.md).\n", "a.de.md:1:"),
    ],
)
def test_a_fault_in_a_translation_shows_in_any_language(folder, text, says):
    [message] = messages(folder.write({**FILES, "examples/a.de.md": text}))
    assert says in message
