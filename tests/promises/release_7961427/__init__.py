"""What commit 7961427 promised, beyond release 0.1.0."""
