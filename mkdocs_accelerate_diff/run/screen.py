"""What a terminal is left showing, after carriage returns and cursor moves. Of all escapes, only colour remains."""

import re
from itertools import groupby

_TOKEN = re.compile(
    r"(?P<text>[^\x00-\x08\x0a-\x1f\x7f-\x9f]+)"
    r"|\x1b\[(?P<values>[0-?]*)[ -/]*(?P<command>[@-~])"
    r"|\x1b[\]P^_X][^\x07\x1b\n]*(?:\x07|\x1b\\)?"  # A title, a link's address and the like.
    r"|\x1b[ -/]*[0-~]"
    r"|(?P<control>[\n\r\b])"
)
_MAX_MOVE = 1000
# Each code that turns attributes off, with those attributes.
_ENDS = {22: (1, 2), 23: (3,), 24: (4,), 25: (5, 6), 27: (7,), 28: (8,), 29: (9,), 39: (38,), 49: (48,)}

Style = dict[int, str]
"""The codes in force, by attribute. The text's colour is under 38, and its background under 48."""


def final_lines(stream: str) -> list[str]:
    """The lines that a terminal shows after the stream, without trailing blanks or trailing empty lines."""
    screen = _Screen()
    for token in _TOKEN.finditer(stream):
        if token["text"]:
            screen.write(token["text"])
        elif token["control"]:
            screen.control(token["control"])
        elif token["command"] and re.fullmatch(r"[\d;:]{0,200}", token["values"]):
            screen.command(token["command"], token["values"])
    lines = [row.text() for row in screen.rows]
    while lines and not lines[-1]:
        lines.pop()
    return lines


class _Row:
    def __init__(self) -> None:
        self.letters: list[str] = []
        self.styles: list[str] = []

    def put(self, column: int, text: str, style: str) -> None:
        if (gap := column - len(self.letters)) > 0:
            self.put(len(self.letters), " " * gap, "")
        self.letters[column : column + len(text)] = text
        self.styles[column : column + len(text)] = [style] * len(text)

    def cut(self, column: int) -> None:
        del self.letters[column:], self.styles[column:]

    def text(self) -> str:
        plain = "".join(self.letters).rstrip(" \t")
        pieces, start = [], 0
        for style, cells in groupby(self.styles[: len(plain)]):
            end = start + len(list(cells))
            pieces.append(f"\x1b[{style}m{plain[start:end]}\x1b[0m" if style else plain[start:end])
            start = end
        return "".join(pieces)


class _Screen:
    """A minimal terminal emulator. It has no edges, so nothing wraps or scrolls away."""

    def __init__(self) -> None:
        self.rows = [_Row()]
        self.row = self.column = 0
        self.style: Style = {}
        self.codes = ""

    def write(self, text: str) -> None:
        self.rows[self.row].put(self.column, text, self.codes)
        self.column += len(text)

    def control(self, letter: str) -> None:
        self.column = max(self.column - 1, 0) if letter == "\b" else 0
        if letter == "\n":
            self.row += 1
            if self.row == len(self.rows):
                self.rows.append(_Row())

    def command(self, letter: str, values: str) -> None:
        if letter == "m":
            self.style = _restyled(self.style, values)
            self.codes = ";".join(code for _, code in sorted(self.style.items()))
            return
        number = min(int(values), _MAX_MOVE) if values.isdecimal() else 0
        count = number or 1
        if letter in "ABEF":
            self.row = min(max(self.row + (count if letter in "BE" else -count), 0), len(self.rows) - 1)
            self.column = 0 if letter in "EF" else self.column
        elif letter in "CD":
            self.column = max(self.column + (count if letter == "C" else -count), 0)
        elif letter == "G":
            self.column = count - 1
        elif letter == "K" and number == 1:
            self.rows[self.row].put(0, " " * (self.column + 1), "")
        elif letter == "K":
            self.rows[self.row].cut(0 if number else self.column)
        elif letter == "J" and number == 0:
            self.rows[self.row].cut(self.column)
            del self.rows[self.row + 1 :]
        elif letter == "J" and number == 2:
            self.rows, self.row, self.column = [_Row()], 0, 0


def _restyled(old: Style, values: str) -> Style:
    style, codes = dict(old), values.split(";")
    while codes:
        code = codes.pop(0)
        number = int(code.partition(":")[0] or 0)
        if code in ("38", "48", "58"):
            # A number from the palette follows, or red, green and blue.
            length = 2 if codes[:1] == ["5"] else 4
            code, codes = ";".join([code, *codes[:length]]), codes[length:]
        if number == 0:
            style.clear()
        elif number in _ENDS:
            style = {attribute: kept for attribute, kept in style.items() if attribute not in _ENDS[number]}
        elif number < 10:
            style[number] = str(number)
        elif 30 <= number <= 38 or 90 <= number <= 97:
            style[38] = code if number == 38 else str(number)
        elif 40 <= number <= 48 or 100 <= number <= 107:
            style[48] = code if number == 48 else str(number)
    return style
