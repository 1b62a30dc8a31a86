# --8<-- [start:rates]
RATE = 1
# --8<-- [end:rates]


def tax(price):
    return price * RATE


class Till:
    def ring(self, price):
        return price
