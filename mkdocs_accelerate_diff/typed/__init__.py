"""Works out what a diff that was typed by hand means. `read` is the way in.

Authors line up `+` and `-` in several ways, so the same text can stand for different code. Each possibility is scored
by how well its indentation nests. The best is taken, and a side on which a close rival differs is reported as in doubt.

- marker: the `+` or `-` in a line's first column. "Marked" lines have their kind set and a space in its place.
- gutter: the leading columns that hold markers rather than code.
- reading: the lines that result from one choice of gutter, and of which leading dashes are code.
- stray: a line whose text starts inside the gutter.
- cost: a penalty, on the scale of `scoring/signs.py`. Rarity is the part that is for an uncommon way of typing.
- lead: how much less a reading must cost than a rival to rule that rival out.
- fork: a point at which one reading can still give several results.
- side: the code before the change, or after it.
- base: the whole code that the diff starts from, if it is known. The diff is then an excerpt of it.
- piece: a run of an excerpt's lines between elisions (`...`). Its anchors are those that must occur in the base.
- wrap: a block that the diff adds or removes around unchanged lines, which changes their indentation.
- depth: a line's indentation in columns. A flush line has none, and a step is the width of one level.
"""

from .base import Base
from .marks import marked_lines
from .reading import Meaning, read

__all__ = ["Base", "Meaning", "marked_lines", "read"]
