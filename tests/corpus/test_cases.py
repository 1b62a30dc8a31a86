"""The cases in cases/*.yml. Each has `files`, of which the first is the subject, and any of:

before, after   what `show` prints
problems        each `file:line:code` that `check` reports on the folder; `says` is part of a message
withheld        the sides that `show` refuses to print, and that a page does not offer
args            more arguments to `check`
"""

from pathlib import Path

import pytest
import yaml
from support import code_of

CASES = {
    f"{path.stem}: {name}": case
    for path in sorted(Path(__file__).with_name("cases").glob("*.yml"))
    for name, case in yaml.safe_load(path.read_text("utf-8")).items()
    if not name.startswith("_")
}
BUILT = {name: case for name, case in CASES.items() if "args" not in case and "outside" not in name}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_command(folder, case):
    folder.write(case["files"])
    for side in {"before", "after"} & case.keys():
        assert folder.show(next(iter(case["files"])), f"--{side}").removesuffix("\n") == case[side]
    for side in case.get("withheld", []):
        refused = folder.command("show", next(iter(case["files"])), f"--{side}")
        assert (refused.exit_code, refused.stdout) == (1, "")
    report = folder.check(".", *case.get("args", []))
    assert [f"{p['path']}:{p['line']}:{p['code']}" for p in report["problems"]] == case.get("problems", []), report
    assert case.get("says", "") in " ".join(problem["message"] for problem in report["problems"])
    assert report["checked"] or report["problems"]


def test_a_real_build_agrees_on_every_case(folder):
    page, expected = [], []
    for number, case in enumerate(BUILT.values()):
        folder.write({f"examples/c{number}/{name}": text for name, text in case["files"].items()})
        page.append(f"<accelerate-example: c{number}/{next(iter(case['files']))}>")
        expected += [f"examples/c{number}/{problem}".rsplit(":", 1) for problem in case.get("problems", [])]
    log = folder.write({"docs/index.md": "\n\n".join(page)}).configure().build(ok=False)
    warnings = [line.split(" -  ")[1].partition("]")[0].split(": [") for line in log.splitlines() if "WARNING" in line]
    assert sorted(warnings) == sorted(expected)
    boxes = folder.page().select(".accelerate-example, .adiff-error")
    for box, case in zip(boxes, BUILT.values(), strict=True):
        for side in {"before", "after"} & case.keys():
            assert "".join(code_of(diff, side) for diff in box.select(".adiff")) == case[side] + "\n"
        for side in case.get("withheld", []):
            assert not box.select(f"[value={side}], [value=split], .adiff-{side}")
