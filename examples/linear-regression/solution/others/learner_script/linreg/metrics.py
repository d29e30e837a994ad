import numpy as np

def mean_squared_error(y, predicted):
    return np.mean((y - predicted) ** 2)

def r_squared(y, predicted):
    return 1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2)

y = np.array([1.0, 2.0, 6.0])
print("MSE", mean_squared_error(y, np.array([2.0, 2.0, 4.0])))
print("R²", r_squared(y, np.array([2.0, 2.0, 4.0])))
