"""How good a prediction is."""

import numpy as np


def mean_squared_error(y, predicted):
    return np.mean((y - predicted) ** 2)


def r_squared(y, predicted):
    baseline = np.mean((y - np.mean(y)) ** 2)
    return 1 - mean_squared_error(y, predicted) / baseline
