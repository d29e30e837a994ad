from typing import Any

from checker.evidence import evidence
from stages.cancer_evidence import ACCURACY, EIGHT_DECIMALS, FIVE_DECIMALS, answer, trained

WEIGHTS = [1.09908079, -3.11577657, -1.67418655, -2.75102761]


@evidence(within=EIGHT_DECIMALS)
def long_training() -> Any:
    """the published weights after 1000 epochs"""
    return trained("fit_mse", 1000).coef_, WEIGHTS


@evidence(within=EIGHT_DECIMALS)
def short_training() -> Any:
    """the published weights after 100 epochs"""
    return trained("fit_mse", 100).coef_, [0.7219814, -2.06824488, -1.44659819, -1.52869155]


@evidence(within=EIGHT_DECIMALS)
def no_intercept() -> Any:
    """the published weights after 100 epochs with no intercept"""
    return trained("fit_mse", 100, fit_intercept=False).coef_, [-1.86289827, -1.60283708, -1.69204615]


@evidence(within=FIVE_DECIMALS)
def program() -> Any:
    """the published output of the program"""
    return answer(2, "printout"), {"coef_": WEIGHTS, "accuracy": ACCURACY}
