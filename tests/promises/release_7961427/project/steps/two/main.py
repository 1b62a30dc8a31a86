rows = 2
