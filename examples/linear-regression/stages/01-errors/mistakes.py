from checker.mistakes import Edit


class SumOfSquares(Edit):
    """This is the sum of the squared errors. Divide it by the number of rows."""

    inside = "mean_squared_error"
    old, new = "np.mean", "np.sum"


class SquaredLast(Edit):
    """The mean is taken before the square, so errors cancel. Square each error first."""

    inside = "mean_squared_error"
    old, new = "np.mean((y - predicted) ** 2)", "np.mean(y - predicted) ** 2"


class MeanOfPredictions(Edit):
    """The baseline uses the mean of the predictions. Use the mean of y."""

    inside = "r_squared"
    old, new = "np.mean(y)", "np.mean(predicted)"
