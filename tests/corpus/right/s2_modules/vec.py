from operator import mul


def dot(a, b):
    return sum(map(mul, a, b))


def add_scaled(a, b, k):
    return [u + k * v for u, v in zip(a, b)]
