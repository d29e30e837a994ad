from typing import Any

from kmeans import KMeans

from checker.mistakes import Edit


class MedianForMean(Edit):
    """A centre moves to the median of its points. Use their mean."""

    inside, look_for = "fit", "median"
    old, new = "points[labels == label].mean(axis=0)", "np.median(points[labels == label], axis=0)"


class MeanOfEverything(Edit):
    """One mean is taken over all the columns. Each column needs its own: axis=0."""

    inside, look_for = "fit", "mean"
    old, new = "mean(axis=0)", "mean()"


class EmptyCentreMoved(Edit):
    """A centre with no points is moved to the mean of nothing, which is nan. Leave it where it is."""

    inside, look_for = "fit", "mean"
    old, new = "np.unique(labels)", "range(self.k)"


class AssignedOnce(KMeans):
    """The points are assigned only once, so no round after the first moves a centre. Assign them in every round."""

    look_for = r"assign\("

    def fit(self, points: Any) -> None:
        self.rounds = 1
        super().fit(points)
