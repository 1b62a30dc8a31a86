"""What a typed diff means."""
