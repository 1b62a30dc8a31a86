"""Making the sure mends of problems in users' files."""
