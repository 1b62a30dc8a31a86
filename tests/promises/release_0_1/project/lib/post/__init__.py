"""A second library, which only front matter and flags name."""


def send(parcel, express=False):
    return parcel, express
