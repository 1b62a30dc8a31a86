"""Reads the real files that examples are made from: folders, and revisions of a git repository.

- tree: the files of one folder or revision, as entries with a name, a content id and a mode.
- withheld: kept out of the site because it may be private. `privacy.py` alone decides that.
- named: spelt out by the author with no wildcard, which publishes a file even if git ignores it.
"""
