"""What release 0.1.0 promised."""
