weeds = ["dock"]
