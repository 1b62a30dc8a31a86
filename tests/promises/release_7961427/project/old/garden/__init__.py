"""An older version of the library."""


class Bed:
    def __init__(self, breadth=1):
        self.breadth = breadth
