"""Files to examples: one module a format, and the catalog."""
