"""A running server follows records as they are made, go stale and are made again."""

import pytest
from support import example
from test_serve import save, serving, wait_for


@pytest.mark.parametrize("flags", [[], ["--dirty"]])
def test_a_served_page_follows_its_record(folder, tmp_path_factory, flags):
    files = {"examples/a.md": example("+ print(n * 2)", base="t.py", output=True), "examples/t.py": "n = 111\n"}
    folder.write({**files, "docs/index.md": "<accelerate-example: a>"}).configure()
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, flags) as get:
        folder.run("accelerate-diff", "record")
        wait_for(lambda: "222" in get("").text, log)
        save(folder.root / "examples/t.py", "n = 333\n", log)
        wait_for(lambda: "333" in get("").text, log)
        assert "222" not in get("").text
        assert "accelerate-diff record" in get("").text
        folder.run("accelerate-diff", "record")
        wait_for(lambda: "666" in get("").text, log)
