"""The ways of writing an example, each read into a draft."""
