"""What of a run's output goes into its record."""

import io

import pytest
from PIL import Image
from support import example
from test_record import recorded, stored

from mkdocs_accelerate_diff.run.pictures import look_alike
from mkdocs_accelerate_diff.run.screen import final_lines


def program(code, info="", **front_matter):
    return example(
        "\n".join(f"+{line}" for line in code.split("\n")), info=f"gutter=1 {info}", output=True, **front_matter
    )


def printed(folder, code, **front_matter):
    recorded(folder.write({"examples/a.md": program(code, **front_matter)}))
    return folder.show("a", "--output", "--after")


@pytest.mark.parametrize(
    ("stream", "lines"),
    [
        ("\r 10%\r100%\r\ndone  \n\n", ["100%", "done"]),
        ("long line\r\x1b[Kok", ["ok"]),
        ("abc\rx\n-\b\\\b|", ["xbc", "|"]),
        ("a 1\nb 1\n\x1b[2A\x1b[2Ka 2\n\x1b[2Kb 2\n", ["a 2", "b 2"]),
        ("\x1b[31ma\n\x1b[1mb\x1b[39mc\x1b[md", ["\x1b[31ma\x1b[0m", "\x1b[1;31mb\x1b[0m\x1b[1mc\x1b[0md"]),
        ("\x1b[38;5;1;48;2;0;0;0;4ma", ["\x1b[4;38;5;1;48;2;0;0;0ma\x1b[0m"]),
        ("\x1b[?25l\x1b]8;;https://example.org\x1b\\link\x1b]8;;\x1b\\\x1b]0;title\x07\x1b(B\0\a\x1b", ["link"]),
    ],
)
def test_a_terminal_is_left_showing(stream, lines):
    assert final_lines(stream) == lines


def test_streams_stay_in_order_and_keep_their_colour(folder):
    code = "import click, sys\nprint('one')\nprint('two ␛[', file=sys.stderr)\nclick.secho('three', fg='red')"
    assert printed(folder, code) == "one\ntwo ␛[\nthree\n"
    assert "| ␛[31mthree␛[0m\n" in stored(folder)["a.txt"].decode()


def test_input_is_echoed_as_it_is_read_but_a_password_is_not(folder):
    code = "import getpass, sys\nname = input('Name: ')\nprint(name, len(getpass.getpass()), sys.argv)"
    run = {"stdin": [" Ada", "hidden"], "args": ["a b", " ", ""]}
    assert printed(folder, code, run=run) == "Name:  Ada\nPassword:\n Ada 6 ['example.py', 'a b', ' ', '']\n"
    assert folder.show("a", "--output").startswith("$ python example.py 'a b' ' ' ''\n")


def test_another_language_gets_arguments_input_and_its_mode(folder):
    run = {"launcher": "sh", "args": "'a b'", "stdin": "c", "exit": 4}
    assert printed(folder, 'read x\necho "$1 $x"\nexit 4', info='title="go.sh"', run=run) == "a b c\n"
    assert folder.problems("--run") == []


def test_files_are_written_exactly(folder):
    main = "import os\nprint(open('data.txt', 'rb').read(), os.access('data.txt', os.X_OK))\n"
    folder.write({"examples/one/main.py": main, "examples/two/main.py": main})
    folder.write({"examples/one/data.txt": "a\r\nb", "examples/two/data.txt": "\ufeffa\n"})
    (folder.root / "examples/two/data.txt").chmod(0o755)
    recorded(folder.write({"examples/a.md": "---\nbefore: one\nafter: two\noutput: true\n---\n"}))
    assert folder.show("a", "--output").endswith("-b'a\\r\\nb' False\n+b'\\xef\\xbb\\xbfa\\n' True\n")


def test_setup_and_assertions_are_not_seen(folder):
    folder.write({"examples/setup.py": "print('setting up')\nopen('given.svg', 'w').write('<svg/>')\n"})
    run = {"assert": "print('asserting')\nopen('late.svg', 'w').write('<svg/>')"}
    assert printed(folder, "print('own')", setup="setup.py", run=run) == "own\n"
    assert list(stored(folder)) == ["a.txt"]


def test_paths_are_shortened(folder, monkeypatch):
    monkeypatch.setenv("HOME", "/home/someone")
    code = "import click, json, os\nfor path in __file__, os.getcwd(), click.__file__, json.__file__:\n    print(path)"
    code += "\nprint(os.path.expanduser('~/.cache'), '/home/someone-else')"
    expected = "app.py\n.\n<packages>/click/__init__.py\n<python>/json/__init__.py\n~/.cache /home/someone-else\n"
    assert printed(folder, code, info='title="app.py"') == expected


def test_a_traceback_shows_only_the_examples_own_frames(folder):
    code = "  import json\n  def load(text):\n      return json.loads(text) or 0\n- load('{')\n+ load('1')"
    said = recorded(folder.write({"examples/a.md": example(code, output=True)}))
    assert "the starting code exits with status 1" in said
    *frames, error = folder.show("a", "--output", "--before").splitlines()
    assert frames == [
        "Traceback (most recent call last):",
        '  File "example.py", line 4, in <module>',
        "    load('{')",
        '  File "example.py", line 3, in load',
        "    return json.loads(text) or 0",
    ]
    assert error.startswith("json.decoder.JSONDecodeError")
    assert b"before, exit 1" in stored(folder)["a.txt"]


def test_a_compiled_librarys_frame_is_not_the_examples(folder):
    assert "kit/main.py" not in printed(folder, "exec(compile('1 / 0', 'kit/' + 'main.py', 'exec'))", run={"exit": 1})


def test_a_new_program_has_no_before_side(folder):
    printed(folder, "print(1)")
    assert "no starting program" in folder.command("show", "a", "--output", "--before").output


@pytest.mark.parametrize(
    "code",
    [
        "print('token:', value)",
        "print(value[:5], value[5:], sep='\\n')",
        "print(value[:5], value[5:], sep='\\x1b[1m')",
        "raise ValueError(value)",
        "open('a.svg', 'w').write(value)",
    ],
)
def test_a_secret_is_refused_and_not_repeated(folder, monkeypatch, code):
    monkeypatch.setenv("SHOP_API_KEY", "made-up-value")
    folder.write({"examples/a.md": program(f"import os\nvalue = os.environ['SHOP_API_KEY']\n{code}")})
    said = recorded(folder, ok=False)
    assert "SHOP_API_KEY" in said
    assert "made-up-value" not in said
    assert not stored(folder)


def test_switches_counts_and_the_examples_own_values_are_no_secrets(folder, monkeypatch):
    for name, value in {
        "TOKENIZERS_MODE": "parallel",
        "USE_TOKEN": "true",
        "MAX_TOKENS": "1024",
        "A_KEY": "same",
    }.items():
        monkeypatch.setenv(name, value)
    assert printed(folder, "print('parallel true 1024 same')", run={"env": {"A_KEY": "same"}})


def test_figures_that_are_shown_or_saved_are_recorded(folder):
    code = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.savefig('line.svg')\nplt.show()"
    code += "\nplt.bar(1, 1)\nplt.show()"
    printed(folder, code)
    files = stored(folder)
    names = [line.partition(": ")[2] for line in files["a.txt"].decode().splitlines() if line.startswith("picture")]
    assert names == ["Figure 1", "Figure 2", "line.svg"]
    assert Image.open(io.BytesIO(files["a.1.after.2.png"])).size == (640, 480)


def test_pictures_are_compared_as_they_look():
    def png(shade, dot, **options):
        image, file = Image.new("L", (40, 40), shade), io.BytesIO()
        image.paste(0, (dot, dot, dot + 3, dot + 3))
        image.save(file, "png", **options)
        return file.getvalue()

    assert look_alike(png(255, 5), png(253, 5, compress_level=0), ".png")
    assert not look_alike(png(255, 5), png(255, 9), ".png")
    assert not look_alike(png(255, 5), b"no picture", ".png")
