"""The library that the lessons teach."""


class Cart:
    def __init__(self, currency="EUR"):
        self.currency = currency
        self.prices = []

    def add(self, price, count=1):
        self.prices += [price] * count

    def total(self):
        return sum(self.prices)
