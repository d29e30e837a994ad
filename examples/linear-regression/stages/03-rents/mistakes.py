from checker.mistakes import Edit


class ScaledByItself(Edit):
    """X is scaled by its own means and standard deviations. Take both from train."""

    inside = "standardize"
    old, new = "train.", "X."


class OneMeanForAll(Edit):
    """One mean and one standard deviation serve all the columns. Give axis=0, to get one for each column."""

    inside = "standardize"
    old, new = "axis=0", ""


class NewFlatsNotScaled(Edit):
    """The model learns from scaled columns, but the new flats are not scaled. Standardize them too."""

    inside = "predict_rents"
    old, new = "standardize(flats[FEATURES].to_numpy(), train)", "flats[FEATURES].to_numpy()"
