"""Real files that examples are made from: folders, and revisions of a git repository."""
