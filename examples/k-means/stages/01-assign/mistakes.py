from checker.mistakes import Edit


class RootLeftOut(Edit):
    """These are the squares of the distances. Take the square root of each sum."""

    inside, look_for = "distances", "sum"
    old, new = "np.sqrt(", "("


class CityBlocks(Edit):
    """The gaps are added up as they are. Square each, add them up, and take the root."""

    inside, look_for = "distances", "abs"
    old, new = "np.sqrt((gaps**2).sum(axis=2))", "abs(gaps).sum(axis=2)"


class TwoColumnsAssumed(Edit):
    """Only the first two columns are used. A point can have any number of them."""

    inside, look_for = "distances", r"\[1\]|:2\]"
    old, new = "gaps**2", "gaps[..., :2] ** 2"


class FarthestCentre(Edit):
    """Each point goes to the farthest centre. The nearest has the smallest distance."""

    inside, look_for = "assign", "max"
    old, new = "argmin", "argmax"
