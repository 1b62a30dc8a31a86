"""Following a program's source as far as its parser. Nothing is imported or run."""
