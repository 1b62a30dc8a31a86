"""Pages and docstrings as documents: their blocks, directives and links."""
