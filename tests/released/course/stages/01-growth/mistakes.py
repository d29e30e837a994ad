from checker.mistakes import Edit


class RateTooHigh(Edit):
    """The rate is too high by 1.2."""

    old, new = "rate * start", "(rate + 1.2) * start"
