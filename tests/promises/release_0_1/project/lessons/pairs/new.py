# --8<-- [start:rates]
RATE = 2
# --8<-- [end:rates]


def tax(price):
    return round(price * RATE)


class Till:
    def ring(self, price):
        return tax(price)
