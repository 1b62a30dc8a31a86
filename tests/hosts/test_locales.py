"""Sites in several languages."""

import pytest
import yaml
from links import BuiltSite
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


@pytest.mark.parametrize("use_directory_urls", [True, False])
def test_static_i18n_links_api_names_to_the_reference_in_the_same_language(folder, use_directory_urls):
    languages = [{"locale": "en", "name": "English", "default": True}, {"locale": "de", "name": "Deutsch"}]
    plugins = [{"accelerate-diff": {"api": ["kit"]}}, "mkdocstrings", {"i18n": {"languages": languages}}]
    files = {
        # autorefs has two entries for the inherited `start`, and must not warn of it.
        "lib/kit.py": 'def run():\n    """Runs."""\n\nclass _Base:\n    def start(self):\n        """Starts."""\n\n'
        "class Engine(_Base): ...\n\nclass Motor(_Base): ...\n",
        "examples/a.md": example("+ from kit import Engine, run\n+ Engine().start()", "See [b](b.md)."),
        "examples/b.md": example("+ run()", base="a"),
        "docs/api/kit.md": "::: kit\n    options: {inherited_members: true, show_if_no_docstring: true}\n\n"
        "<accelerate-example: a>",
        **dict.fromkeys(("docs/index.md", "docs/guide/index.md", "docs/guide/deep.md"), "<accelerate-example: b>"),
    }
    folder.write(files).configure(plugins=plugins, use_directory_urls=use_directory_urls).build()
    site, ending = BuiltSite(folder.root / "site"), "/index.html" if use_directory_urls else ".html"
    pages = ["index.html", "guide/index.html", *(name + ending for name in ("guide/deep", "features", "api/kit"))]
    assert site.broken_links() == []
    assert site.api_links("de/index.html")["start"] == f"de/api/kit{ending}#kit.Engine.start"
    assert {language + page: site.api_links(language + page)["run"] for language in ("", "de/") for page in pages} == {
        language + page: f"{language}api/kit{ending}#kit.run" for language in ("", "de/") for page in pages
    }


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


def test_sphinx_reads_a_po_translation_as_markdown_on_every_kind_of_page(folder):
    words = {
        "Reasons": "Die *Gründe*",
        "Use `x`, as [the guide](../docs/guide/deep.md) and [b](b.md) say.[^adiff0-a-n]": (
            "Nimm `x`, wie [b](b.md) und [die **Anleitung**](../docs/guide/deep.md) sagen.[^adiff0-a-n]"
        ),
        "See [above](#reasons) and [the site][s].": "1. Siehe [oben](#reasons) und [die Seite][s]. #noqa",
        "A footnote.": "Eine `Fußnote`.",
        "First.": "Die `erste`.",
    }
    prose = (
        "1. First.\n\n## Reasons\n\nUse `x`, as [the guide](../docs/guide/deep.md)\nand [b](b.md) say.[^n]\n\n"
        "See [above](#reasons) and [the site][s].\n\nUntranslated.\n\n[s]: https://example.org\n\n[^n]: A footnote."
    )
    entries = {"": "Content-Type: text/plain; charset=UTF-8\\n", **words}
    files = {
        "examples/a.md": example("+ x = 1  # (1)!", prose),
        "examples/b.md": example("+ z = 1"),
        "docs/conf.py": "extensions = ['mkdocs_accelerate_diff', 'myst_parser']\nlanguage = 'de'\n"
        "accelerate_diff_examples_dir = '../examples'\ngettext_compact = 'all'\n",
        "docs/index.rst": "T\n=\n\n.. accelerate-example:: a\n\n.. toctree::\n\n   guide/deep\n   features\n",
        "docs/guide/deep.md": "# Deep\n\n```{accelerate-example} a\n```\n",
        "docs/features.rst": "F\n=\n\n.. accelerate-index::\n",
        "docs/locales/de/LC_MESSAGES/all.po": "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries.items()),
    }
    sphinx_build(folder.write(files))
    site = BuiltSite(folder.root / "site")
    for page in ("index.html", "guide/deep/index.html", "features/index.html"):
        box = site.pages[page].select_one("[data-example=a]")
        assert "Nimm x, wie b und die Anleitung sagen.[1]\n1. Siehe oben und die Seite.\nUntranslated." in box.text
        assert [part.text for part in box.select("em, strong, code")][:4] == ["erste", "Gründe", "x", "Anleitung"]
        assert site.pages[page].select_one(".footnote code").text == "Fußnote"
        assert len(site.pages[page].select("[role=doc-backlink]")) == 1
        links = {link.text: site.destination(page, link["href"]) for link in box.select(".adiff-prose a")}
        assert (links["b"], links["die Anleitung"]) == ("features/index.html#b", "guide/deep/index.html")
    assert site.broken_links() == []
    # Translators are still offered the original words.
    folder.run("sphinx-build", "-b", "gettext", "docs", "site")
    offered = (folder.root / "site/all.pot").read_text("utf-8")
    assert [original for original in words if f'msgid "{original}"' not in offered] == []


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
