"""What a sign of bad indentation counts against a reading of a diff."""

# One that is merely UNUSUAL cannot settle it.
UNUSUAL, UNLIKELY, WRONG = 0.4, 1.5, 3.0


def off_step(change: int, step: int) -> float:
    """The cost of two lines being `change` columns apart, where they should be whole levels apart."""
    return 0 if change % step == 0 else WRONG if change % 2 else UNLIKELY


def off_level(rise: int, step: int) -> float:
    """The cost of a line being `rise` columns deeper, where it should be one level deeper."""
    return off_step(rise, step) or UNLIKELY * (rise > step)
