"""The `accelerate-diff` command."""
