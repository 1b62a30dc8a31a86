"""Sow while the soil is damp."""


def dig():
    return "trowel"
