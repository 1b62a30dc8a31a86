"""Thin adapters that deliver rendered examples and problems to each docs tool."""
