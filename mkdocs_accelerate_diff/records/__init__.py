"""Recorded output as stored data: its format, what it was made from, and its files. Nothing here runs code."""
