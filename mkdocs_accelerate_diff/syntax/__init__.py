"""Partial code: its outline, its language, and completing it so that it parses."""
