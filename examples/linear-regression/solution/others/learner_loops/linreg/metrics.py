def mean_squared_error(y, predicted):
    total = 0
    for i in range(len(y)):
        total += (y[i] - predicted[i]) ** 2
    return total / len(y)

def r_squared(y, predicted):
    mean = sum(y) / len(y)
    return 1 - mean_squared_error(y, predicted) / mean_squared_error(y, [mean] * len(y))
