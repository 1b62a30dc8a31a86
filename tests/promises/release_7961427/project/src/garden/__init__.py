"""The library that the lessons teach."""

from typing_extensions import deprecated


class Bed:
    def __init__(self, width=1):
        self.width = width

    def water(self, litres):
        """Pours water on the bed."""

    def weed(self):
        """Pulls the weeds."""


@deprecated("Use Bed.water.")
def sprinkle():
    pass
