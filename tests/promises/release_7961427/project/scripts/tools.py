def dig():
    return "hands"


def rake():
    return "fingers"


def rest():
    return "grass"
