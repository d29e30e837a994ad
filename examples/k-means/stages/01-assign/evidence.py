from typing import Any

import numpy as np
from kmeans import distances
from scipy.spatial.distance import cdist

from checker.evidence import evidence


@evidence(within=1e-12)
def oracle() -> Any:
    """scipy's cdist"""
    points, centres = np.split(np.random.default_rng(0).normal(size=(30, 4)), [25])
    return distances(points, centres), cdist(points, centres)
