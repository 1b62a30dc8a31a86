"""Recorded output on every host, and in the plain forms."""

import subprocess
import sys
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from output_sites import MARKUP, build_site, recorder
from support import code_of, example, manual_blocks, soup
from test_serve import save, serving, wait_for

GREETING = example("-print('Hello')\n+print('Goodbye')", output=True)
HOOK = """def on_page_content(html, page, **_):
    with open(page.file.name + ".plain", "w", encoding="utf-8") as file:
        file.write(html)
"""
ONE_PAGE = {"examples/a.md": GREETING, "docs/index.md": "<accelerate-example: a>"}


@pytest.fixture(scope="module")
def copy_records(tmp_path_factory):
    return recorder(tmp_path_factory)


@pytest.fixture
def recorded(copy_records, folder):
    return copy_records(folder)


def texts(element, selector):
    return [found.text.strip() for found in element.select(selector)]


@pytest.mark.parametrize("host", ["mkdocs", "properdocs", "zensical", "sphinx"])
def test_the_panel_on_every_host(recorded, host):
    page = build_site(recorded, host).page("guide/all/index.html")
    panels = {box["data-example"]: box.select_one(".adiff-output") for box in page.select(".accelerate-example")}

    greet = panels["greet"]
    assert texts(greet, ".adiff-del, .adiff-add") == ["Hello reader", "Goodbye reader"]
    assert texts(greet, "mark, summary") == ["9 unchanged lines", "Hello", "Goodbye"]
    assert "adiff" in greet.find_previous_sibling()["class"]
    assert [name for name, panel in panels.items() if "Prints the same" in panel.text] == ["tidy"]
    assert [name for name, panel in panels.items() if panel.select("[name=view]")] == ["files"]

    *_, error, status = code_of(panels["mend"], "before").splitlines()
    assert (error[:11], status, code_of(panels["mend"])) == ("ValueError:", "[exit status 1]", "1.5\n")

    ask = panels["ask"]
    assert [command.partition(".py ")[2] for command in texts(ask, ".adiff-command")] == ["'old notes'", "root"]
    assert texts(ask, "kbd") == ["yes", "no"]
    assert code_of(ask.select(".adiff-run")[1]) == "Sure? no\n[exit status 3]\n"

    paint = panels["paint"]
    assert code_of(paint).splitlines()[1:] == [MARKUP, "<i>red</i>"]
    assert texts(paint, ".t-red:not(.t-reverse)") == ["31", "91", "<i>red</i>"]
    assert not page.select(".adiff-output :is(script, b, svg, object, a, .adiff-copy)")

    plot = panels["plot"]
    assert texts(plot, ".adiff-versions") == ["recorded with kit 1.2"]
    assert [image["alt"] for image in plot.select("img")] == [
        "axes.svg, drawn by “Plot”",
        "loss.svg, drawn before the change “Plot”",
        "loss.svg, drawn after the change “Plot”",
        "new.svg, drawn after the change “Plot”",
    ]
    sources = [image["src"] for image in plot.select("img")]
    assert len(set(sources)) == 4
    for source in sources:
        assert source.startswith("data:image/svg") or (recorded.root / "site/guide/all" / unquote(source)).is_file()


def test_sphinx_without_html(recorded):
    text = (build_site(recorded, "sphinx", sphinx_builder="text").root / "site/guide/all.txt").read_text("utf-8")
    for expected in ("-Hello reader", "+Goodbye reader", "(Prints the same)", "(Input: no ⏎)", "-[exit status 1]"):
        assert expected in text
    paragraphs = {paragraph.strip() for paragraph in text.split("\n\n")}
    assert {"Output", "recorded with kit 1.2", "[loss.svg, drawn before the change “Plot”]", "Why."} <= paragraphs
    assert "\x1b" not in text


def test_expand(recorded):
    page = ["greet", "plot", "paint", "mend view=before", "paint view=before"]
    recorded.write({"docs/index.md": "\n\n".join(f"<accelerate-example: {directive}>" for directive in page)})
    recorded.run("accelerate-diff", "expand", "docs", "-o", "plain")
    html = soup(MarkdownIt().render((recorded.root / "plain/index.md").read_text("utf-8")))
    assert texts(html, "strong").count("Output") == 4
    assert texts(html, ".language-diff")[1].endswith(" step 11\n-Hello reader\n+Goodbye reader")
    painted, failed = texts(html, ".language-text")
    assert painted.split("\n")[1:] == [MARKUP, "<i>red</i>"]
    assert failed.endswith("'1.5'\n[exit status 1]")
    pictures = [(recorded.root / "plain" / unquote(image["src"])).read_text() for image in html.select("img")]
    assert [picture.split('stroke="')[1].split('"')[0] for picture in pictures] == ["grey", "red", "blue", "green"]


def test_other_plugins_get_a_plain_diff_and_a_locale_has_its_own_labels(folder):
    options = {"labels": {"de": {"output": "Ausgabe"}}}
    folder.write({**ONE_PAGE, "hook.py": HOOK, "examples/a.de.md": "# Abschied\n\nDarum.\n"})
    folder.configure(options, hooks=["hook.py"], theme={"name": "material", "language": "de"})
    folder.run("accelerate-diff", "record")
    folder.build()
    plain = soup((folder.root / "index.plain").read_text("utf-8")).select_one(".adiff-output")
    assert (plain.p.text, plain.code.text[:8], plain.pre.text) == ("Ausgabe", "$ python", "-Hello\n+Goodbye")
    assert texts(folder.page(), ".admonition-title, .adiff-heading") == ["Abschied", "Ausgabe"]


def test_only_the_author_hears_of_a_missing_or_stale_record(folder, tmp_path_factory):
    folder.write(ONE_PAGE).configure()
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, ["--dirty"]) as get:
        assert "not recorded yet" in get("").select_one(".adiff-unrecorded").text
        folder.run("accelerate-diff", "record")
        wait_for(lambda: texts(get(""), ".adiff-output .adiff-add") == ["Goodbye"], log)
        save(folder.root / "examples/a.md", GREETING.replace("Goodbye", "Farewell"), log)
        wait_for(lambda: "has changed since" in get("").text, log)
        assert not get("").select(".adiff-output")
    assert "[output]" in folder.run("mkdocs", "build")
    assert code_of(folder.page()) == "print('Farewell')\n"
    assert not folder.page().select(".adiff-output, .adiff-unrecorded")


def test_sphinx_follows_a_new_record(folder):
    conf = manual_blocks("hosts/sphinx.md")["docs/conf.py"]
    folder.write({"examples/a.md": GREETING, "docs/conf.py": conf, "docs/index.rst": ".. accelerate-example:: a\n"})
    folder.run("sphinx-build", "docs", "site")
    assert not folder.page().select(".adiff-output, .adiff-unrecorded")
    folder.run("accelerate-diff", "record")
    folder.run("sphinx-build", "-W", "docs", "site")
    assert texts(folder.page(), ".adiff-output .adiff-add") == ["Goodbye"]


def test_plain_output_needs_no_decoder():
    script = (
        "import sys, mkdocs_accelerate_diff.hosts.mkdocs.builder\n"
        "from mkdocs_accelerate_diff.render.terminal import terminal_tokens\n"
        "for line in 'plain', '\\x1b[31mred\\x1b[0m':\n"
        "    print(terminal_tokens(line), 'rich' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["[('', 'plain')] False", "[('t-red', 'red')] True"]


@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_pictures_of_examples_in_the_docs_folder(recorded, host):
    """Hosts leave out a hidden folder, as that of the records is."""
    (recorded.root / "examples").rename(recorded.root / "docs/examples")
    (recorded.root / "docs/examples/files.md").unlink()
    options = {"examples_dir": "docs/examples", "api_path": ["lib"]}
    recorded.write({"docs/index.md": "<accelerate-example: plot>"})
    recorded.configure(plugins=[], markdown_extensions=[{"accelerate_diff": options}], watch=["docs/examples"])
    if host == "mkdocs":
        recorded.configure(options)
    recorded.build(host=host)
    sources = [image["src"] for image in recorded.page().select(".adiff-output img")]
    assert len(sources) == 4
    assert all(source.startswith("data:") or (recorded.root / "site" / source).is_file() for source in sources)
