"""A command line that a user wrote, as its words."""

import re
import shlex
import sys


def split_command(text: str) -> list[str]:
    """As a POSIX shell would, but the backslashes of a Windows path are kept."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    escapes = r"""\\[ "']""" if sys.platform == "win32" else r"\\\W"
    if not re.search(escapes, text.replace("\\.", "")):
        lexer.escape = ""
    return list(lexer)
