"""The Python-Markdown extension, which stands alone and also serves the MkDocs plugin."""
