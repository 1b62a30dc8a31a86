"""One module for each parser library, which turns the traced calls of that library into an `Interface`.

Each has `meaning`, which gives the tracer a stand-in for a dotted name such as `click.option`, or None.
"""
