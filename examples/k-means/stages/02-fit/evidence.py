from typing import Any

import numpy as np
from kmeans import KMeans
from sklearn import cluster

from checker.evidence import evidence


@evidence(within=1e-10)
def oracle() -> Any:
    """scikit-learn's KMeans, from the same start"""
    points = np.random.default_rng(0).normal(size=(200, 3))
    model = KMeans(4, rounds=5)
    model.fit(points)
    return model.centres_, cluster.KMeans(4, init=points[:4], max_iter=5, tol=0).fit(points).cluster_centers_
