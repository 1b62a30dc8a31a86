"""What becomes of the bundled gallery once a site has examples of its own."""

import re
import shutil

from support import example


def test_new_says_that_the_gallery_is_replaced_and_its_advice_keeps_both(folder):
    gallery_diff = folder.configure().show("checkpointing")
    made = folder.command("new", "mine")
    assert made.stdout == "examples/mine.md\n"
    assert not folder.command("new", "second").stderr

    folder.write({"examples/basic.md": example("+ own = 1"), "examples/loging.md": example("+ own = 2")})
    said = {name: folder.command("show", name).stderr for name in ("checkpointing", "any-device", "logging", "warp")}
    why = r"your folder 'examples' takes the gallery's place\. To keep both, copy the folder .+ to examples/gallery"
    assert [name for name in said if re.search(why, said[name])] == ["checkpointing", "any-device", "logging"]
    assert "did you mean 'loging'?" in said["logging"]

    advice = r"To keep both, copy the folder (.+) to (.+), and its subfolder (.+) to (.+)\.\n"
    source, target, records, records_target = re.search(advice, made.stderr).groups()
    assert source not in said["checkpointing"], "A page shows this message, so it must not hold the machine's paths."
    shutil.copytree(source, folder.root / target)
    shutil.copytree(f"{source}/{records}", folder.root / records_target)
    assert [problem for problem in folder.problems() if problem.endswith(":output")] == []
    assert folder.show("checkpointing") == gallery_diff
    assert "own = 1" in folder.show("basic")
