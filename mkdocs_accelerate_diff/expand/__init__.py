"""The `expand` command: copies a docs folder, with each directive replaced by plain Markdown.

`pages.py` works out the files of the copy, and `output.py` writes them without overwriting the user's.
"""
