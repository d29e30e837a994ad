from typing import Any

from logistic import FEATURES, load_data
from sklearn.linear_model import SGDClassifier

from checker.evidence import evidence
from stages.cancer_evidence import ACCURACY, EIGHT_DECIMALS, FIVE_DECIMALS, answer, trained

WEIGHTS = [0.47488716, -1.13581159, -0.96478652, -0.95781696]


@evidence(within=EIGHT_DECIMALS)
def long_training() -> Any:
    """the published weights after 1000 epochs"""
    return trained("fit_log_loss", 1000).coef_, WEIGHTS


@evidence(within=EIGHT_DECIMALS)
def short_training() -> Any:
    """the published weights after 100 epochs"""
    return trained("fit_log_loss", 100).coef_, [0.10644459, -0.2961112, -0.27592773, -0.27338684]


@evidence(within=EIGHT_DECIMALS)
def no_intercept() -> Any:
    """the published weights after 100 epochs with no intercept"""
    return trained("fit_log_loss", 100, fit_intercept=False).coef_, [-0.29627229, -0.27640283, -0.27384802]


@evidence(within=FIVE_DECIMALS)
def program() -> Any:
    """the published output of the program"""
    return answer(3, "printout"), {"coef_": WEIGHTS, "accuracy": ACCURACY}


# The two agree to about 1e-15. The rest is room for another machine's rounding, over 455,000 steps.
@evidence(within=1e-13)
def oracle() -> Any:
    """scikit-learn's SGDClassifier, taking the same steps in the same order"""
    X, _, y, _ = load_data(FEATURES)
    library = SGDClassifier(
        loss="log_loss",
        penalty=None,
        learning_rate="constant",
        eta0=0.01 / len(X),
        shuffle=False,
        tol=None,
        max_iter=1000,
    ).fit(X, y)
    return trained("fit_log_loss", 1000).coef_, [*library.intercept_, *library.coef_[0]]
