"""Examples to problems: one module a check."""
