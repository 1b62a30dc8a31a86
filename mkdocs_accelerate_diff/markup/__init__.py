"""Reads pages, notebooks and docstrings, to find their code blocks, directives and links.

- document: the lines of one page, notebook cell or docstring, with the blocks in them.
- block: a stretch of code in a document, be it a fence, indented text or a reStructuredText or MyST directive.
- session: a block that shows prompts and output as well as code.
- directive: in `directive.py`, one of ours, such as `<accelerate-example: name>`.
"""
