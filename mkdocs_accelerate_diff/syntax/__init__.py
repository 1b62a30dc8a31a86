"""Handles the partial code that docs show: finds its blocks, guesses its language, and makes it parse.

- fragment: code that may start or stop anywhere, and may leave lines out with an elision (`...`).
- completion: a fragment with the quotes, brackets and blocks that it lacks, so that only real errors remain.
- masked: with comments removed and strings filled in, so that a pattern sees only the structure.
- depth: a line's indentation in columns.
- header: a line that opens a block. An outline says where each block starts and ends.
"""
