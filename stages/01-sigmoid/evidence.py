from typing import Any

import numpy as np
from logistic import FEATURES, CustomLogisticRegression, load_data
from scipy.special import expit

from checker.evidence import evidence
from stages.cancer_evidence import FIVE_DECIMALS, answer

FIRST_TEN = [0.38601, 0.99885, 0.03703, 0.12322, 0.26804, 0.47657, 0.91722, 0.878, 0.0193, 0.07406]
FIRST_TEN_DDOF_0 = [0.38575, 0.99885, 0.03691, 0.12296, 0.26773, 0.47638, 0.91733, 0.87811, 0.01922, 0.07387]
EXAMPLE_SETS = [FIRST_TEN[:4], FIRST_TEN[4:8], [0.80045, 0.98387, 0.85675, 0.12745]]


@evidence(within=1e-15)
def sigmoid() -> Any:
    """scipy's expit"""
    t = np.linspace(-30, 30, 121)
    return CustomLogisticRegression().sigmoid(t), expit(t)


@evidence(within=FIVE_DECIMALS)
def probabilities() -> Any:
    """the published probabilities of test rows 0 to 9 and 11 to 14"""
    _, X_test, _, _ = load_data(FEATURES[:2])
    coef = np.array([0.77001597, -2.12842434, -2.39305793])
    p = [CustomLogisticRegression().predict_proba(row, coef) for row in X_test]
    return [p[:10], p[11:15]], [FIRST_TEN, EXAMPLE_SETS[2]]


@evidence
def program() -> Any:
    """the published output of the program, with ddof=1 and with ddof=0"""
    printed = [answer(1, "printout", variant) for variant in ("reference", "population-std")]
    return printed, [FIRST_TEN, FIRST_TEN_DDOF_0]


@evidence
def example_sets() -> Any:
    """the published answers to the three example sets"""
    return [answer(1, f"on_example_{number}") for number in (1, 2, 3)], EXAMPLE_SETS
