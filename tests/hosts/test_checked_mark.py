"""Which examples a site marks as "checked"."""

import pytest
from api_kit import KIT
from support import example


@pytest.mark.parametrize(("checks", "marked"), [(True, ["good"]), (False, []), (["syntax"], [])])
def test_only_an_example_that_passed_says_so(folder, checks, marked):
    examples = {
        "good": example("+ import kit\n+ kit.start(1)"),
        "bad": example("+ import kit\n+ kit.stop(1)"),
        "broken": example("+ import kit\n+ kit.start(1 2)", ignore=["syntax"]),
        "ignored": example("+ import kit\n+ kit.start(1)", ignore=["api"]),
        "unrelated": example("+ print(1)"),
    }
    folder.write({**KIT, "docs/index.md": "", **{f"examples/{name}.md": text for name, text in examples.items()}})
    folder.configure({"api": ["kit"], "checks": checks}).build(ok=checks is not True)
    marks = folder.page("features/index.html").select(".adiff-checked")
    assert [(mark.parent["data-example"], mark.text) for mark in marks] == [
        (name, "checked against kit 2.4.1") for name in marked
    ]
