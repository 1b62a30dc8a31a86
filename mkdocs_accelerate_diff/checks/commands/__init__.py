"""The `command` check: compares the shell commands in docs with the source of the programs that they start.

`shell.py` splits a block into commands, `following.py` finds the program that each starts, `reading.py` works out what
that accepts, and `arguments.py` compares the two. Nothing is imported or run.

- call: the script, module or console script that a command starts, with its arguments.
- launcher: a program that starts a script, such as `torchrun`.
- interface: the flags, positional arguments and subcommands that a parser accepts.
- near miss: a word that is plainly a typo of a known one. It is reported even where a parser is only partly known.
"""
