import numpy as np

def mean_squared_error(y, predicted):
    return np.mean((y - predicted) ** 2)

def r_squared(y, predicted):
    return 1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2)
