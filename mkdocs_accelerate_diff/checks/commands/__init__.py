"""`command`: the commands that docs tell readers to type, compared with the source of what they start."""
