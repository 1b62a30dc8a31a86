prices = [2, 3]
