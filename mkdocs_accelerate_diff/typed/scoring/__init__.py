"""How badly the indentation of a reading suits its structure."""
