"""Every link that an example or an index has, under each of Sphinx's HTML builders."""

import pytest
from links import OURS, BuiltSite
from sites import sphinx_build
from support import Folder, example

KIT = {
    "lib/kit/__init__.py": "from .core import Engine, Motor, Pump, Tool\n",
    "lib/kit/_base.py": 'class Base:\n    def start(self):\n        """Starts."""\n\n    def hidden(self): ...\n',
    "lib/kit/core.py": (
        "from ._base import Base\n\n"
        'class Tool:\n    def clean(self):\n        """Cleans."""\n\n'
        "class Engine(Base, Tool): ...\n\nclass Motor(Base): ...\n\n"
        'class Another:\n    def hidden(self):\n        """A namesake."""\n\n'
        "class _Wet:\n    def drain(self): ...\n\nclass Pump(_Wet): ...\n"
    ),
}
REFERENCE = """Reference
=========

.. autoclass:: kit.Engine
   :members: start
   :inherited-members:

.. autoclass:: kit.Motor
   :members: start
   :inherited-members:

.. autoclass:: kit.Tool
   :members:

.. autoclass:: kit.core.Another
   :members:

.. accelerate-index::
   :uses: kit.Engine
"""
FIRST = """1. A note.

## Why

See [why](#why), [the next](motor.md),
[the guide](../docs/guide/deep.md) and [a part](../docs/guide/deep.md#engine).[^n]

[^n]: A footnote.
"""
FILES = {
    **KIT,
    "examples/engine.md": example(
        "+ from kit import Engine\n+ engine = Engine()  # (1)!\n+ engine.start()\n+ engine.clean()\n+ engine.hidden()",
        FIRST,
    ),
    "examples/next.md": example("+ engine.start()", base="engine"),
    "examples/motor.md": example("+ from kit import Motor, Pump\n+ Motor().start()\n+ Pump().drain()"),
    "examples/files.md": "---\nafter: _tree\n---\nTwo files.\n",
    **{f"examples/_tree/{name}.py": f"{name} = 1\n" for name in "abcd"},
    "docs/conf.py": (
        'extensions = ["mkdocs_accelerate_diff", "myst_parser", "sphinx.ext.autodoc", "sphinx.ext.intersphinx"]\n'
        'accelerate_diff_examples_dir = "../examples"\naccelerate_diff_api = ["kit"]\nmyst_heading_anchors = 2\n'
        'intersphinx_mapping = {"kit": ("https://example.org/", "kit.inv")}\n'
    ),
    "docs/kit.inv": "# Sphinx inventory version 1\n# Project: kit\n# Version: 1\nkit.Pump.drain method pump.html\n",
    "docs/index.rst": (
        "Home\n====\n\n.. accelerate-example:: engine\n\n.. accelerate-example:: files\n\n"
        ".. toctree::\n\n   guide/deep\n   features\n   reference\n"
    ),
    # Its heading has the id that a feature wants.
    "docs/guide/deep.md": "# Deep\n\n## Engine\n\n"
    + "".join(f"```{{accelerate-example}} {name}\n```\n\n" for name in ("engine", "next", "motor", "files")),
    "docs/features.rst": "Features\n========\n\n.. accelerate-index::\n",
    "docs/orphan.rst": ":orphan:\n\nOrphan\n======\n\n.. accelerate-example:: motor\n",
    "docs/reference.rst": REFERENCE,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The builders share its doctrees, as they do under `make`."""
    return Folder(tmp_path_factory.mktemp("links").resolve()).write(FILES)


def built(project, builder):
    sphinx_build(project, builder=builder)
    return BuiltSite((project.root / "site").rename(project.root / builder))


@pytest.mark.parametrize(
    ("builder", "guide", "reference"),
    [("html", "guide/deep.html", "reference.html"), ("dirhtml", "guide/deep/index.html", "reference/index.html")],
)
def test_links_between_pages(project, builder, guide, reference):
    site = built(project, builder)
    assert site.broken_links() == []
    assert site.api_links(guide, "[data-example=engine]") == {
        "Engine": f"{reference}#kit.Engine",
        "start": f"{reference}#kit.Engine.start",
        "clean": f"{reference}#kit.Tool.clean",
    }
    assert site.api_links(guide, "[data-example=motor]") == {
        "Motor": f"{reference}#kit.Motor",
        "start": f"{reference}#kit.Motor.start",
        "drain": "https://example.org/pump.html#kit.Pump.drain",
    }


def test_links_within_a_single_page(project):
    site = built(project, "singlehtml")
    page = site.pages["index.html"]

    def target(link):
        return page.body if link["href"] == "#" else page.find(id=link["href"].removeprefix("#"))

    def document_of(element):
        start = element.find_previous(id=lambda value: value and value.startswith("document-"))
        return start["id"].removeprefix("document-") if start else "index"

    assert site.broken_links() == []
    ids = [element["id"] for element in page.select("[id]")]
    assert [element["id"] for element in page.select(f":is({OURS}) [id]") if ids.count(element["id"]) > 1] == []
    assert site.api_links("index.html", "[data-example=motor]")["start"] == "index.html#kit.Motor.start"

    for entry in page.select(".adiff-list li"):
        assert target(entry.a).find_parent(class_="adiff-feature")["data-name"] == entry["data-name"]
    used_on = {
        name: [document_of(target(link).find_next()) for link in page.select(f"[data-name={name}] .adiff-used a")]
        for name in ("engine", "motor")
    }
    assert used_on == {"engine": ["guide/deep", "index"], "motor": ["guide/deep"]}
    builds_on = [document_of(target(link)) for link in page.select("[data-example=next] .adiff-earlier a")]
    assert builds_on == ["guide/deep", "features"]
    for box in page.select("[data-example=engine]"):
        links = {link.text: target(link) for link in box.select(".adiff-prose p a")}
        assert links["the next"].find_parent(class_="adiff-feature")["data-name"] == "motor"
        assert links["a part"].name == "section"
        assert {document_of(links[text]) for text in ("why", "[1]")} == {document_of(box)}
