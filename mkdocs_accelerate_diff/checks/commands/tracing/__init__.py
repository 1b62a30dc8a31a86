"""Interprets a program's syntax tree, with partly known values, as far as its parser. Nothing is imported or run.

- native: a function whose effect is written here, so that its source is not read.
- model: the stand-in for an object of a parser library. `../parsers/` defines them.
- whole: said of a list or dict whose items are all known.
- escape: to reach code that is not traced, which may change the value. It then no longer counts as complete.
- in doubt: said of code that may or may not run, such as a branch whose test is unknown.
"""
