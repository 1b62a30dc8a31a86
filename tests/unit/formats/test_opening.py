"""The explanation and the title that a series' member takes from its script."""

import html

import pytest
from lessons import box_of, catalog_of, changes_shown, member

LICENCE = """\
# Copyright {} The Authors. All rights reserved.
#
# Licensed under the Example License, Version 2.0;
# see the file that came with this one.
#
#     https://example.org/licenses/2.0
"""
RULE = "#" * 40 + "\n"


def explanation(example):
    return [html.unescape(" ".join(part.split())) for prose in example.prose for part in prose.markdown.split("\n\n")]


def test_a_banner_below_the_imports_gives_what_the_starting_file_does_not_say(folder):
    def script(year, imports, says):
        return f"{LICENCE.format(year)}{imports}\n\n{RULE}{says}#\n# Run it on any machine.\n{RULE}\n\nrun()\n"

    old = script(2021, "import os\n", "# The plain training loop.\n")
    says = "# Saves its state,\n# and resumes.\n#\n# Look for the NEW tags.\n"
    new = script(2024, "# NEW\nimport os\ntry:\n    import fast\nexcept ImportError:\n    pass\n", says) + "save()\n"
    example = member(folder, old, new, "hide: NEW")
    assert (explanation(example), example.summary) == (
        ["Saves its state, and resumes."],
        "Saves its state, and resumes.",
    )
    assert changes_shown(example) == ["+try:", "+    import fast", "+except ImportError:", "+    pass", "+save()"]


@pytest.mark.parametrize(
    ("name", "opening", "kept"),
    [
        ("a.py", "# SPDX-License-Identifier: MIT\n\n# Sends one packet.\n# Author: The team\n", []),
        ("a.py", "# Copyright 2024 The team\n# Sends one packet.\n", []),
        ("a.py", "#########\n# Sends one packet. #\n#########\n", []),
        ("a.py", "# ---- Sends one packet. ----\n", []),
        ("a.py", '"""\nCopyright 2024 The team\n\nSends one packet.\n=====\n"""\n', []),
        ("a.py", "#!/bin/python\n# Sends one packet.\n# ruff: noqa\n", ["#!/bin/python", "# ruff: noqa"]),
        ("a.py", "# /// script\n# x = 1\n# ///\n\n# Sends one packet.\n", ["# /// script", "# x = 1", "# ///"]),
        ("a.py", 'import os\n"""Sends one packet."""\n', ["import os"]),
        ("a.sh", "#!/bin/sh\n# Sends one packet.\n#SBATCH --nodes=2\n", ["#!/bin/sh", "#SBATCH --nodes=2"]),
        ("a.js", "/**\n * Sends one packet.\n */\n", []),
        ("a.go", "//go:build linux\n\n// Sends one packet.\n", ["//go:build linux"]),
        ("a.sql", "-- Sends one packet.\n", []),
    ],
)
def test_ways_of_opening_a_script(folder, name, opening, kept):
    example = member(folder, "run()\n", f"{opening}run()\nsend()\n", name=name)
    assert explanation(example) == ["Sends one packet."]
    assert [line[1:] for line in changes_shown(example)] == [*kept, "send()"]


@pytest.mark.parametrize(
    "opening",
    [
        "import os\n# Wait for the other side first.\nwait()\n",
        "wait()\n\n# Now comes the second part.\n\nmore()\n",
        'import os\n"""\nresult = compute(the, old, way)\n"""\n',
        "# result = compute(the, old, way)\n",
        "import os\n\n# ---- Settings ----\n\nwait()\n",
    ],
)
def test_a_comment_about_code_stays_in_the_diff(folder, opening):
    example = member(folder, "run()\n", opening + "run()\n")
    assert (explanation(example), changes_shown(example)) == ([], [f"+{line}" for line in opening.splitlines()])


def test_the_other_words_of_a_licence_header_follow_the_docstring(folder):
    script = '# Copyright {0} The team\n# Written for version {0}.\n"""{1}"""\nrun()\n'
    example = member(folder, script.format(8, "Plain."), script.format(9, "Sends.") + "send()\n")
    assert (explanation(example), changes_shown(example)) == (["Sends.", "Written for version 9."], ["+send()"])


def test_a_description_that_is_the_only_change_is_shown(folder):
    assert changes_shown(member(folder, "run()\n", "# Runs it just once.\nrun()\n")) == ["+# Runs it just once."]


def test_the_starting_files_docstring_is_no_change(folder):
    example = member(folder, '"""The plain one."""\nrun()\n', '"""Reads a license plate."""\nrun()\nread()\n')
    assert (explanation(example), changes_shown(example)) == (["Reads a license plate."], ["+read()"])


def test_the_starting_files_docstring_does_not_explain_a_copy_of_it(folder):
    old = '"""The plain one."""\nrun()\n'
    assert explanation(member(folder, old, f"{old}send()\n")) == []


def test_the_markup_of_a_rest_docstring_is_not_shown(folder):
    says = "Uses :class:`~kit.Port` and :py:func:`send`. See https://example.org/a_b.\n\nUsage::\n\n    a\n\n      b"
    example = member(folder, "run()\n", f'"""{says}\n"""\nsend()\n')
    prose = box_of(folder, "new").select_one(".adiff-prose")
    assert [part.text for part in prose.select("p")][:2] == [
        "Uses Port and send. See https://example.org/a_b.",
        "Usage:",
    ]
    assert [part.text.strip() for part in prose.p.select("code")] == ["Port", "send"]
    assert example.prose[0].markdown.endswith("```\na\n\n  b\n```")
    assert prose.a["href"] == "https://example.org/a_b"


@pytest.mark.parametrize(
    ("says", "parts"),
    [
        ("Needs:\n    A port.\nUsage:\n    Run it.", ["Needs: A port.", "Usage: Run it."]),
        ("It is written in\nPython: no more is needed.", ["Sends one It is written in Python: no more is needed."]),
        ("\nUsage:\n\n    Open the port first:\n    ```\n    open\n    ```", ["Usage:", "Open the port first:"]),
        ("\nIt prints::\n\n    Sent one packet.", ["It prints:", "``` Sent one packet. ```"]),
        ("\nUsage:\n\n    send --port 80", ["Usage:", "``` send --port 80 ```"]),
    ],
)
def test_a_docstrings_sections_stay_apart_and_their_prose_is_no_code(folder, says, parts):
    found = explanation(member(folder, "run()\n", f'"""\nSends one\n{says}\n"""\nsend()\n'))
    assert [part for part in found if part in parts] == parts


def test_a_translation_replaces_the_scripts_words(folder):
    folder.write({"examples/s/new.de.md": "Sendet ein Paket.\n"})
    member(folder, "run()\n", "# Sends one packet.\nsend()\n")
    assert explanation(catalog_of(folder, "de").examples["s/new"]) == ["Sendet ein Paket."]


@pytest.mark.parametrize(
    ("name", "script", "title"),
    [
        ("local_sgd", "# Trains with LocalSGD.\nlocal_sgd = 1", "Local SGD"),
        ("ddp_hook", "# Sets a ddp hook.\nuse(DDPHookType)", "DDP hook"),
        ("with_deepspeed", 'add("--deepspeed", help="Train with DeepSpeed")', "With DeepSpeed"),
        ("ios_build", "# Makes an iOS build.", "iOS build"),
        ("use_redis", "# Keeps the data in Redis between runs.", "Use Redis"),
        ("get_steam", "# Steam has games.\n# Steam Games\n# Give your STEAM id.", "Get steam"),
        ("batch_size", "BATCH_SIZE = SIZE = 1\n# BATCH SIZE\n# Size matters. Size is set here.", "Batch size"),
        ("collect_coins", "# Sprite Collect Coins with Background", "Collect coins"),
        ("do_not_wait", "# Do NOT wait: it is not safe, and not fast.", "Do not wait"),
        ("tutorial002b", "# Run tutorial002b first.", "Tutorial 002b"),
        ("step2_sha256", "", "Step 2 sha256"),
        ("ratelimit", "# Sets a limit on the rate of calls.", "Rate limit"),
        ("ratelimit", "# Sets a ratelimit: a limit on the rate.", "Ratelimit"),
        ("ratelimit", "rate = limit = 1", "Ratelimit"),
        ("use_valkey", "# Keeps the data in Valkey, after `pip install valkey`.", "Use Valkey"),
        ("with_lru", "cache = LRU(4)", "With LRU"),
        ("ej01", "", "Ej 01"),
        ("read_abc055", "# Reads the ABC055 sensor.", "Read ABC055"),
    ],
)
def test_a_title_is_spelt_as_the_script_spells_it(folder, name, script, title):
    assert member(folder, "run()\n", f"{script}\nrun()\n", name=f"{name}.py").title == title


def test_a_title_comes_from_the_folder_that_tells_members_apart(folder):
    series = "---\nbefore: ../old.py\neach: ../by/*/src/main.py\n---\n"
    scripts = {f"by/{name}/src/main.py": f"{name}()\n" for name in ("caching", "logging")}
    examples = catalog_of(folder.write({"examples/apps.md": series, "old.py": "run()\n", **scripts})).examples
    assert {name: (example.title, example.category) for name, example in examples.items()} == {
        "apps/caching/src": ("Caching", "Apps"),
        "apps/logging/src": ("Logging", "Apps"),
    }
