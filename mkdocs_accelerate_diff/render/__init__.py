"""Examples to HTML, for any host to place."""
