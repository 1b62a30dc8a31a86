"""The check against installed packages."""
