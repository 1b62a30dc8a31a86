print(open("data.csv").read().upper())
