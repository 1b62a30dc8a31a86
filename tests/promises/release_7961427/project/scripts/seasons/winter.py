"""Break the frozen ground."""


def dig():
    return "pick"
