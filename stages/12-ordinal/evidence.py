from typing import Any

import numpy as np
from logistic import CustomOrdinalRegression
from sklearn.datasets import load_diabetes
from sklearn.preprocessing import scale
from statsmodels.miscmodels.ordinal_model import OrderedModel

from checker.evidence import evidence

frame, target = load_diabetes(return_X_y=True, as_frame=True)
X, y = scale(frame[["bmi", "bp", "s5"]]), np.digitize(target, [100, 200])


def estimates() -> Any:
    model = CustomOrdinalRegression()
    model.fit(X, y)
    return [model.coef_, model.thresholds_]


@evidence(within=1e-4)
def oracle() -> Any:
    """statsmodels' OrderedModel"""
    model = OrderedModel(y, X, distr="logit")
    found = model.fit(method="newton", disp=False).params
    return estimates(), [found[:3], model.transform_threshold_params(found)[1:-1]]


@evidence(within=1e-4)
def values() -> Any:
    """the weights and thresholds on diabetes, as measured when the course was designed"""
    return estimates(), [[0.82404, 0.43811, 0.89068], [-1.11329, 1.36453]]
