"""Stores and loads what examples printed and drew. Nothing here runs code.

- record: the file under `.recorded/` that holds one example's output, with its pictures beside it.
- stamp: a digest of all that went into the output. A record whose stamp no longer matches is stale.
- store: the folder or revision whose other files a run finds beside those of the diffs.
"""
