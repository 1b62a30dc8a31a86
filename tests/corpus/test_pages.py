"""`check --pages`, on the fences in fences/*.yml."""

from pathlib import Path

import pytest
import yaml

from mkdocs_accelerate_diff.formats.page_fence import diff_fences, fence_example
from mkdocs_accelerate_diff.model import text_of

# Comments alone, a template, and entries that JSON could hold as well.
NO_SIGN_OF_PYTHON = {
    "comment-only",
    "comments-without-markers",
    "template-placeholders",
    "single-dict-entries",
    "django-dict-entries",
}


def outcomes(folder, name):
    cases = yaml.safe_load(Path(__file__).with_name("fences").joinpath(name).read_text("utf-8"))
    folder.write({f"docs/{name}.md": f"````diff\n{case['body']}````\n" for name, case in cases.items()})
    found = {name: set() for name in cases}
    for problem in folder.check("--pages", "docs")["problems"]:
        found[Path(problem["path"]).stem].add(f"{problem['code']}:{problem['line'] - 1}")
    alarms = [name for name, case in cases.items() if "fault" not in case and found[name]]
    faults = {name: case["fault"] for name, case in cases.items() if "fault" in case}
    faults = {name: {fault} if isinstance(fault, str) else set(fault) for name, fault in faults.items()}
    misses = [name for name, right in faults.items() if not (found[name] and found[name] <= right)]
    pages = {name: folder.root / f"docs/{name}.md" for name in cases}
    fences = {name: diff_fences(page.read_text("utf-8"), page)[0] for name, page in pages.items()}
    diffs = {name: fence_example(fence, "python").diffs[0] for name, fence in fences.items()}
    results = {name: text_of(diff.after) for name, diff in diffs.items()}
    misread = [name for name, case in cases.items() if case.get("after", results[name]) != results[name]]
    # A fence that is not taken for Python goes unchecked, so it could never raise an alarm.
    is_python = {name: case["python"] and name not in NO_SIGN_OF_PYTHON for name, case in cases.items()}
    mistaken = [name for name in cases if is_python[name] != (diffs[name].language == "python")]
    return alarms, misses, misread, mistaken


@pytest.mark.parametrize("name", sorted(path.name for path in Path(__file__).with_name("fences").glob("*.yml")))
def test_fences_are_read_as_meant(folder, name):
    assert outcomes(folder, name) == ([], [], [], [])


@pytest.mark.parametrize(
    ("page", "line"),
    [
        (
            "---\ntitle: T\n---\n- Step\n\n    1. Inner\n\n        ```diff\n        + import os\n"
            "        + f(1 2)\n        ```\n",
            10,
        ),
        ('!!! note\n\n    ```diff hl_lines="1" linenums\n    + import os\n    + f(1 2)\n    ```\n', 5),
        ("> ```diff\n> + import os\n>\n> + f(1 2)\n> ```\n", 4),
        ("> ```text\n> never closed\n\n```diff\n+ import os\n+ f(1 2)\n```\n", 6),
        ("- ```diff\n  + import os\n  + f(1 2)\n  ```\n", 3),
        ("````{note}\n```{code-block} diff\n+ import os\n+ f(1 2)\n```\n````\n", 4),
        ("```{ .diff title='c.yml' }\n+ a: [\n```\n", 2),
        ("````markdown\n```diff\n+ import os os\n```\n````\n<!--\n```diff\n+ import os os\n```\n-->\n", None),
    ],
)
def test_fences_are_found_at_any_depth(folder, page, line):
    assert folder.write({"docs/a/p.md": page}).problems("--pages", "docs") == [f"docs/a/p.md:{line}:syntax"] * bool(
        line
    )


@pytest.mark.parametrize(
    ("body", "language"),
    [
        ("  {\n    // Where it listens\n+   port: 2,\n  }", "javascript"),
        ("  server: {\n+   port: 2, /* or 3 */ // any\n  },", "javascript"),
        ("  // Stop here\n+ free(rows);", "c"),
        ("  <body>\n    <script>\n+     const a = 1;\n    </script>", "html"),
        ("+ <script type='module'>\n+   import a from 'a'", "html"),
        ("+   let a = 1\n  </script>", "html"),
        ("  const page = '<script>';\n+ show(page);", "javascript"),
        ('  {\n    ...\n+   "a": true,\n    // ...\n  }', "json"),
        ('  {\n+   "a": 1, // The first\n  }', "json"),
        ('  {\n    ...\n+   "a": True,\n  }', "python"),
    ],
)
def test_the_language_of_a_fence_that_states_none(body, language):
    [fence] = diff_fences(f"```diff\n{body}\n```\n", Path("p.md"))
    assert fence_example(fence, "python").diffs[0].language == language
