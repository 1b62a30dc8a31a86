"""Scores how badly the indentation of a reading suits its structure. `nesting.awkwardness` is the way in.

A fault is one sign of bad indentation, given as its cost. Zero is flawless, and `signs.py` has the scale.
"""
