import numpy as np

def solve(X, y, rate, steps):
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    inv = 1 / len(y)
    for _ in range(steps):
        e = X @ w + b - y
        losses.append(e @ e * inv)
        w, b = w - 2 * rate * inv * (e @ X), b - 2 * rate * inv * e.sum()
    return w, b, losses
