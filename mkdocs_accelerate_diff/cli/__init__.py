"""The `accelerate-diff` command. `commands.py` is the way in, and each larger subcommand has a module of its name.

- workspace: the working directory's site options with the flags applied. It makes a `Project` for each examples folder.
- scope: the examples and pages that one call covers.
- report: what `check` found, ready for one of the output formats.
"""
