def dig():
    return "spade"


def rake():
    return "rake"


def rest():
    return "bench"
