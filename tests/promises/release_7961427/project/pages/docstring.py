from garden import Bed


def plant():
    """Makes a bed.

    >>> Bed(widht=2)
    """
    return Bed()
