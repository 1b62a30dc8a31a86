"""A copy of a docs folder with each directive as plain Markdown."""
