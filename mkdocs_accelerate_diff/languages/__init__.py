"""What we know about the languages that diffs are written in."""
