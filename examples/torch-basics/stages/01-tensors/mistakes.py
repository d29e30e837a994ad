from checker.mistakes import Edit


class DownTheColumns(Edit):
    """Each column adds up to 1, and not each row. The classes are along dim=1."""

    inside = "softmax"
    old, new = "dim=1", "dim=0"


class NotShifted(Edit):
    """exp overflows for large scores. Subtract each row's largest score first."""

    inside = "softmax"
    old, new = "shifted.exp()", "scores.exp()"
