"""A folder of drafts as examples: defaults, bases and steps."""
