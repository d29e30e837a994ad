from math import exp


def logistic(t):
    return 1 / (1 + exp(-t))
