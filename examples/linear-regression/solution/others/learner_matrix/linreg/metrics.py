import numpy as np

def mean_squared_error(y, predicted):
    e = np.matrix(y).reshape(-1, 1) - np.matrix(predicted).reshape(-1, 1)
    return (e.T * e / len(e))[0, 0]

def r_squared(y, predicted):
    return 1 - mean_squared_error(y, predicted) / np.var(y)
