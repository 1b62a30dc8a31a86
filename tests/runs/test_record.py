"""`record`: which examples it runs, when a record is stale, and which files it touches."""

import os
import signal
import subprocess
import time

import pytest
from projects import commit, git, messages
from support import BIN, PIXEL, example, manual_blocks

GREETING = "  print('start')\n- print('Hello')\n+ print('Goodbye')"
DRAWING = f"  print('drawn')\n+ open('dot.svg', 'w').write({PIXEL + chr(10)!r})"


def recorded(folder, *args, ok=True):
    result = folder.command("record", *args)
    assert result.exit_code == (not ok), result.output
    return result.output


def stored(folder):
    top = folder.root / "examples/.recorded"
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()}


def test_both_sides_are_recorded_once(folder):
    folder.write({"examples/a.md": example(GREETING, output=True), "examples/plain.md": example("+ 1 / 0")})
    assert folder.problems() == ["examples/a.md:2:output"]
    assert folder.command("show", "a", "--output").exit_code == 1
    assert "Created examples/.recorded/a.txt" in recorded(folder)
    assert folder.problems() == []
    assert folder.show("a", "--output") == "$ python example.py\n start\n-Hello\n+Goodbye\n"
    assert folder.show("a", "--output", "--before") == "start\nHello\n"
    assert "0 records changed, 1 unchanged" in recorded(folder)


def test_the_manuals_example_prints_what_it_says(folder):
    blocks = manual_blocks("output.md")
    recorded(folder.write({"examples/greet.md": blocks["examples/greet.md"]}))
    assert folder.show("greet", "--output") == blocks["greet's output"]


def test_a_build_reports_a_missing_record_whatever_it_checks(folder):
    folder.configure({"checks": False}).write({"examples/a.md": example(GREETING, output=True), "docs/index.md": "# A"})
    assert "[output]" in folder.build(ok=False)


STEPS = {
    "examples/a.md": "---\nbefore: one\nafter: two\nfiles: '*.py'\nsetup: setup.py\n"
    "output: true\nrun: {args: x}\n---\nWhy.\n",
    "examples/setup.py": "n = 1\n",
    "examples/one/main.py": "print(open('data.csv').read())\n",
    "examples/one/data.csv": "old\n",
    "examples/two/main.py": "print(open('data.csv').read().upper())\n",
    "examples/two/data.csv": "new\n",
}


def test_a_record_is_stale_when_what_went_into_it_changes(folder):
    recorded(folder.write(STEPS))
    assert folder.show("a", "--output") == "$ python main.py x\n-old\n+NEW\n"
    page = STEPS["examples/a.md"]
    changes = [{name: text + "\n"} for name, text in STEPS.items() if not name.endswith(".md")]
    for key in ("args: y", "args: x, stdin: y", "args: x, exit: 1", "args: x, env: {A: b}", "args: x, varies: z"):
        changes.append({"examples/a.md": page.replace("args: x", key)})
    for change in changes:
        [message] = messages(folder.write(STEPS | change))
        assert "stale" in message, change
    harmless = page.replace("args: x", "args: x, timeout: 9, skip: GPU").replace("Why.", "Because.")
    assert folder.write(STEPS | {"examples/a.md": harmless}).problems() == []


def test_a_change_far_down_the_chain_makes_it_stale(folder):
    files = {
        "t.py": "n = 1\n",
        "a.md": example("+ n += 1", base="t.py"),
        "b.md": example("+ print(n)", base="a", output=True),
    }
    recorded(folder.write({f"examples/{name}": text for name, text in files.items()}))
    assert folder.write({"examples/t.py": "n = 2\n"}).problems() == ["examples/b.md:3:output"]
    assert "Updated" in recorded(folder)
    assert folder.show("b", "--output", "--after") == "3\n"


def test_revisions_run_with_their_own_files(folder):
    commit(folder, "One", {"main.py": "print(open('data.bin', 'rb').read())\n", "data.bin": b"\0a"}, tag="v1")
    commit(folder, "Two", {"data.bin": b"\0b"}, tag="v2")
    recorded(folder.write({"examples/a.md": "---\nbefore: git:v1\nafter: git:v2\noutput: true\n---\n"}))
    assert folder.show("a", "--output").endswith("-b'\\x00a'\n+b'\\x00b'\n")


def test_other_line_ends_leave_it_valid_and_unwritten(folder):
    recorded(folder.write(STEPS | {"examples/b.md": example(DRAWING, output=True)}))
    for path in (path for path in folder.root.rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    files = stored(folder)
    assert folder.problems() == []
    recorded(folder, "--all")
    assert stored(folder) == files


def test_what_varies_changes_no_byte(folder):
    code = "  import time\n  print('took', time.time_ns(), object(), hex(id(time)))\n+ print('{}')"
    recorded(folder.write({"examples/a.md": example(code.format("one"), output=True, run={"varies": r"took \d+"})}))
    files, first = stored(folder), folder.show("a", "--output", "--after").split("\n")[0]
    recorded(folder, "--all")
    assert stored(folder) == files
    recorded(folder.write({"examples/a.md": example(code.format("two"), output=True, run={"varies": r"took \d+"})}))
    assert folder.show("a", "--output", "--after") == f"{first}\ntwo\n"


@pytest.mark.parametrize(
    ("code", "run", "says"),
    [
        ("+ 1 / 0", {}, "raised ZeroDivisionError"),
        ("+ print(1)", {"exit": 3}, "status 0, but `run.exit` is 3"),
        ("+ raise SystemExit(2)", {"exit": 3}, "`run.exit` is 3"),
        ("+ x = 1\n+ raise SystemExit(3)", {"exit": 3, "assert": "x == 2"}, "AssertionError"),
        ("+ import time\n+ time.sleep(600)", {"timeout": 0.5}, "took over 0.5 s"),
        ("+ import time\n+ print('a')\n+ print(time.time_ns())", {}, "line 2 was `"),
        ("+ import time\n+ open('a.svg', 'w').write(str(time.time_ns()))", {}, "the picture a.svg is another"),
        ("+ print('a\\n' * 2001)", {}, "limit of 2,000 lines"),
        ("+ while True:\n+     print('a' * 99999)", {}, "over 8 MiB"),
        ("+ open('a.png', 'wb').write(bytes(3 << 20))", {}, "a.png in over 2 MiB"),
    ],
)
def test_a_run_that_is_refused_leaves_the_old_record(folder, code, run, says):
    recorded(folder.write({"examples/a.md": example(DRAWING, output="after")}))
    files = stored(folder)
    assert says in recorded(folder.write({"examples/a.md": example(code, output="after", run=run)}), ok=False)
    assert stored(folder) == files


def test_a_signal_leaves_the_old_record(folder):
    recorded(folder.write({"examples/a.md": example(GREETING, output=True)}))
    files, mark = stored(folder), folder.root / "mark"
    folder.write(
        {"examples/a.md": example(f"+ import time\n+ open({str(mark)!r}, 'w')\n+ time.sleep(600)", output=True)}
    )
    with subprocess.Popen([BIN / "accelerate-diff", "record"], cwd=folder.root) as process:
        while process.poll() is None and not mark.exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60)
    assert stored(folder) == files


@pytest.mark.parametrize(
    ("name", "damage", "says"),
    [
        ("a.txt", lambda data: b"<<<<<<< ours\n" + data + b"=======\n>>>>>>> theirs\n", "merge markers"),
        ("a.txt", lambda data: data.replace(b"drawn", b"typed"), "edited"),
        ("a.txt", lambda data: b"", "cut short"),
        ("a.txt", lambda data: b"\xff\0", "cannot be read"),
        ("a.txt", lambda data: data.replace(b"version 1", b"version 99"), "a later release"),
        ("a.1.after.1.svg", lambda data: b"<svg/>", "a.1.after.1.svg"),
    ],
)
def test_a_damaged_record_is_recorded_again(folder, name, damage, says):
    recorded(folder.write({"examples/a.md": example(DRAWING, output="after")}))
    files = stored(folder)
    [message] = messages(folder.write({f"examples/.recorded/{name}": damage(files[name])}))
    assert says in message
    assert "record it again" in message
    recorded(folder)
    assert stored(folder) == files


def test_only_its_own_leftovers_are_removed(folder):
    names = ("gone", "deep/gone", "silent", "broken")
    recorded(folder.write({f"examples/{name}.md": example(DRAWING, output="after") for name in names}))
    for name in names[:2]:
        (folder.root / f"examples/{name}.md").unlink()
    folder.write({"examples/silent.md": example(DRAWING), "examples/broken.md": example(DRAWING, outptu=True)})
    folder.write({"examples/.recorded/notes.txt": "Mine.\n", "examples/.recorded/gone.png": "mine"})
    assert "Removed examples/.recorded/deep/gone.txt" in recorded(folder, ok=False)
    assert sorted(stored(folder)) == ["broken.1.after.1.svg", "broken.txt", "gone.png", "notes.txt"]
    assert not (folder.root / "examples/.recorded/deep").exists()


def test_nothing_is_written_through_a_link(folder):
    folder.write({"examples/a.md": example(GREETING, output=True), "elsewhere/a.txt": "Mine.\n"})
    os.symlink("../elsewhere", folder.root / "examples/.recorded")
    assert "out of the examples folder" in recorded(folder, ok=False)
    assert (folder.root / "elsewhere/a.txt").read_text() == "Mine.\n"


def test_a_skipped_example_is_recorded_only_by_name(folder):
    folder.write({"examples/a.md": example(GREETING, output=True), "examples/.meta.yml": "run: {skip: needs a GPU}\n"})
    for args in ([], ["--all"], ["examples"]):
        assert "Skipped examples/a.md: needs a GPU" in recorded(folder, *args)
    assert "record examples/a.md" in messages(folder)[0]
    recorded(folder, "examples/a.md")
    report = folder.check("--run")
    assert (report["problems"], [skip["path"] for skip in report["skipped"]]) == ([], ["examples/a.md"])


def test_the_output_of_a_skipped_run_is_never_dropped(folder):
    runs = [{"args": "cpu"}, {"args": "gpu", "skip": "needs a GPU"}, {"args": "unseen", "record": False}]
    code = "+ import sys\n+ print(sys.argv[1])"
    recorded(folder.write({"examples/a.md": example(code, output=True, run=runs)}))
    assert (folder.problems(), folder.show("a", "--output", "--after")) == ([], "cpu\n")
    recorded(folder, "a")
    recorded(folder, "--all")
    assert folder.show("a", "--output", "--after") == "cpu\ngpu\n"
    files = stored(folder)
    assert "1 skipped" in recorded(folder.write({"examples/a.md": example(f"{code}\n+ pass", output=True, run=runs)}))
    assert stored(folder) == files


def test_code_in_doubt_is_neither_run_nor_recorded(folder):
    folder.write({"examples/a.md": example("if True:\n    print(1)\n+  print(2)\n+ print(3)", output=True)})
    assert folder.command("show", "a", "--after").exit_code == 1
    assert "in doubt" in recorded(folder)
    assert "in doubt" in folder.check("--run")["skipped"][-1]["reason"]
    assert not stored(folder)


def test_an_example_that_cannot_run_says_why(folder):
    folder.write({"examples/a.md": example("+ a: 1", info='title="a.yml"', output=True)})
    assert "it has no Python" in recorded(folder, ok=False)


def test_each_side_runs_against_its_own_version(folder):
    folder.configure({"api": ["kit"], "api_path": ["src"]})
    old, new = (
        f"__version__ = '{number}'\ndef {name}():\n    print('{name}')\n" for number, name in enumerate(["go", "start"])
    )
    page = example("  import kit\n- kit.go()\n+ kit.start()", output=True, api_path_before="../old")
    assert "old does not hold" in recorded(folder.write({"examples/a.md": page, "src/kit.py": new}), ok=False)
    recorded(folder.write({"old/kit.py": old}))
    assert folder.show("a", "--output").endswith("-go\n+start\n")
    files = stored(folder)
    assert b"\nran with: kit 1\nbefore ran with: kit 0\n" in files["a.txt"]
    assert not (folder.root / "src/__pycache__").exists()
    recorded(folder.write({"src/kit.py": new.replace("'1'", "'2'")}), "--all")
    assert stored(folder) == files
    assert folder.problems("--run") == []
    [message] = messages(folder.write({"old/kit.py": old.replace("'go'", "'gone'")}), "--run")
    assert "The starting code no longer" in message
    assert "line 1 was `go`, and then `gone`" in message


def test_from_starts_at_the_earlier_result(folder):
    page = "<accelerate-example: c from=a>\n"
    runs = [{"args": "known"}, {"args": "new"}]
    folder.configure().write({"docs/index.md": page, "examples/.meta.yml": "output: true\n"})
    folder.write({"examples/a.md": example("+ print('first')", info='title="a.py"', run=runs[0])})
    folder.write({"examples/b.md": example("- print('first')\n+ print('second')", base="a", output=False)})
    recorded(folder.write({"examples/c.md": example("- print('second')\n+ print('third')", base="b", run=runs)}))
    assert folder.command("expand", "docs", "-o", "plain").exit_code == 0
    known, new = (folder.root / "plain/index.md").read_text().split("python a.py ")[1:]
    assert "-first\n+third" in known
    assert "third" in new
    assert "first" not in new
    assert "second" not in new


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("made\\up-7731", "dict(password=secret)"),
        ("m\xfcde-up-7731", "json.dumps(secret)"),
        ("made-up-" + "0123456789" * 5, "secret[:40] + '...'"),
    ],
)
def test_a_secret_is_found_quoted_or_cut_short(folder, monkeypatch, value, printed):
    monkeypatch.setenv("DB_PASSWORD", value)
    code = f"+ import json, os\n+ secret = os.environ['DB_PASSWORD']\n+ print({printed})"
    assert "DB_PASSWORD" in recorded(folder.write({"examples/a.md": example(code, output=True)}), ok=False)
    assert stored(folder) == {}


def test_a_long_hex_number_is_no_address(folder):
    recorded(folder.write({"examples/a.md": example("- print(hex(2**48 - 1))\n+ print(hex(2**47))", output=True)}))
    assert "-0xffffffffffff\n+0x800000000000" in folder.show("a", "--output")


def test_committing_a_record_leaves_it_fresh(folder):
    commit(folder, "One", {"app.py": "print(1)\n"}, tag="v1")
    commit(folder, "Two", {"app.py": "print(2)\n"})
    steps = {f"examples/v{n}/{name}": f"print({n})\n" for n in (1, 2) for name in ("a.py", ".hook")}
    folder.write({**steps, "examples/folders.md": "---\nbefore: v1\nafter: v2\noutput: true\n---\n"})
    folder.write({"examples/git.md": "---\nbefore: git:v1\nafter: git:HEAD\nfiles: app.py\noutput: true\n---\n"})
    recorded(folder)
    git(folder, "add", "--all")
    commit(folder, "Record", {})
    assert folder.problems() == []
