from checker.mistakes import Edit


class HalfTheGradient(Edit):
    """Each step is half as long as it should be. The derivative of a square has a factor of 2."""

    inside = "fit"
    old, new = " * 2 * ", " * "


class BiasNeverMoves(Edit):
    """The bias stays at 0. Update it in every step, as you do the weights."""

    inside = "fit"
    old, new = "np.mean(errors)", "0"


class BiasFromNewErrors(Edit):
    """The bias is updated with errors from the new weights. Both updates use the errors from before the step."""

    inside = "fit"
    old, new = "np.mean(errors)", "np.mean(self.predict(X) - y)"
