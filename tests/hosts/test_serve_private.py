"""`mkdocs serve` follows the ignore rules."""

from test_serve import save, serving, wait_for


def test_an_edited_gitignore_takes_effect(folder, tmp_path_factory):
    folder.write({"examples/a.md": "---\nafter: ../steps/v1\n---\n", "docs/index.md": "<accelerate-example: a>"})
    folder.write({"steps/v1/app.py": "x = 1\n", "steps/v1/local.py": "madeupvalue = 1\n"}).configure()
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, []) as get:
        for rebuilds, (rules, is_shown) in enumerate([("local.py\n", False), ("other.py\n", True)], 1):
            save(folder.root / ".gitignore", rules, log)
            wait_for(lambda: log.read_text().count("Reloading browsers") >= rebuilds, log)  # noqa: B023
            assert ("madeupvalue" in get("index.html").text) == is_shown
