"""A learner's file is a script: what it does at the top level must not get in the way."""

import pytest

SIGMOID = "return 1 / (1 + np.exp(-t))"
RESULT = "[model.predict_proba(row, weights) for row in X_test[:10]]"
PRINT = f"print({RESULT})"


@pytest.mark.parametrize(
    "after",
    [
        "input('Done?')",
        "import sys; sys.stdin.readline()",
        "exit()",
        "import sys; sys.exit(0)\nprint([0.5] * 10)",
        "import os, sys; sys.stdout.flush(); os._exit(0)",
        "import sys; sys.stdout.close()",
        "import sys; sys.stdout.flush(); sys.stdout.buffer.write(bytes(range(128, 256)))",
        "print(weights, X_test.shape, 'accuracy', 0.5)",
        "import matplotlib; matplotlib.use('TkAgg'); import matplotlib.pyplot as p; p.plot([1]); p.show()",
        "import matplotlib.pyplot as p; p.plot([1]); p.savefig('C:/Users/me/plots/a.png'); p.savefig('b.png')",
        "import pickle; pickle.loads(pickle.dumps(model)).sigmoid(0)",
        "import os\nif hasattr(os, 'fork') and not os.fork(): pass",
    ],
)
def test_harmless_endings(after, solution, said, tmp_path):
    assert said(solution(after=after)) == ""
    assert [path.name for path in tmp_path.iterdir()] == ["logistic.py"]


@pytest.mark.parametrize(
    "printing",
    [
        f"import pandas as pd; print(pd.Series({RESULT}))",
        f"print(np.array({RESULT}).reshape(-1, 1))",
        f"print([f'{{p:.5f}}' for p in {RESULT}])",
        f"print(tuple({RESULT}))",
        f"print({{'probabilities': {RESULT}}})",
        f"print([0.5] * 10); print({RESULT})",
        f"{PRINT}; print(y_test[:10]); print([0.5] * 10)",
        f"import pandas as pd; print(pd.Series({RESULT})); print(pd.Series(y_test[:10]))",
        f"{PRINT}; print({{'coef_': None, 'accuracy': None}})",
        f"print(np.array({RESULT}, dtype=np.float32))",
    ],
)
def test_ways_to_print(printing, solution, said):
    assert said(solution((PRINT, printing))) == ""


@pytest.mark.parametrize(
    ("printing", "words"),
    [
        ("print([0.5] * 10)", "all the same"),
        (f"print({RESULT} + [0.5])", "has 11"),
        (f"print(np.round({RESULT}, 3))", "rounded to 3 decimals"),
        (f"print({RESULT}[::-1])", "another order"),
        ("print([np.nan] * 10)", "nan"),
        ("print({'coef_': None, 'accuracy': None})", "should print a list of 10 numbers"),
        ("print([])", "should print a list of 10 numbers"),
        ("pass", "printed nothing"),
        (f"input('Ready?')\n{PRINT}", "logistic.py:27\n    input('Ready?')\nIt waits for input"),
        (f"{PRINT}\n1 / 0", "logistic.py:28\n    1 / 0\nZeroDivisionError"),
        (f"{PRINT}\nraise SystemExit(2)", "calls exit here with 2"),
    ],
)
def test_near_misses_in_the_printout(printing, words, solution, judge):
    *calls, program = judge(solution((PRINT, printing)), 1).stages[0].cases
    assert not any(case.failed for case in calls)
    assert program.failed
    assert words in program.message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return np.nan", "nan comes from"),
        ("return []", "an empty list, where one number is wanted"),
        ("1 / (1 + np.exp(-t))", "without a return"),
        ("return [1 / (1 + np.exp(-t))] * 2", "a list of 2"),
        ("return str(1 / (1 + np.exp(-t)))", "That is text"),
        ("return type('Yes', (), {'__eq__': lambda *_: True})()", "That is an object"),
        ("return 10**400", "OverflowError"),
        ("return __import__('itertools').count()", "far too large"),
        ("...", "sigmoid is not written yet (logistic.py:13)"),
        ("raise NotImplementedError", "sigmoid is not written yet"),
        ("return np.float(t)", "np.float is gone"),
        ("import math; return 1 / (1 + math.exp(-np.array([t, t])))", "math.exp takes one number"),
    ],
)
def test_near_misses_in_a_method(body, words, solution, said):
    assert words in said(solution((SIGMOID, body)))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("CustomLogisticRegression", "CustomLogisticRegresion"), "Found CustomLogisticRegresion, but"),
        (("CustomLogisticRegression", "Model"), "has another name. Found: Model"),
        (("__init__", "_init_"), "Found _init_, but the task asks for __init__"),
        (("l_rate=0.01", "lr=0.01"), "name 'l_rate' is not defined"),
        (("l_rate", "lr"), "takes (fit_intercept, lr, n_epoch), but the task calls it with l_rate="),
        (("predict_proba", "predict_prob"), "Found predict_prob, but"),
        (("    def predict_proba", "def predict_proba"), "is not a method of CustomLogisticRegression"),
        (("import numpy as np", "import nupmy as np"), "np is needed, but the statement"),
    ],
)
def test_names(change, words, solution, said):
    assert words in said(solution(change))


def test_a_class_made_inside_main_is_found(solution, said):
    path = solution()
    indented = "".join(f"    {line}\n" for line in path.read_text().splitlines())
    path.write_text(f"def main():\n{indented}\nif __name__ == '__main__':\n    main()\n")
    assert said(path) == ""


def test_class_cases_do_not_wait_for_training(solution, judge):
    train = "    def fit_mse(self, X, y):\n        while True: pass\n\n    def sigmoid"
    path = solution(("    def sigmoid", train), after="try:\n    model.fit_mse(X, y)\nexcept:\n    pass")
    assert "sigmoid_derivative is not written yet" in str(judge(path, 10))


def test_changing_the_row_is_advice(solution, judge):
    body = "t = self.fit_intercept * coef_[0] + row @ coef_[-len(row):]; row *= 0; return self.sigmoid(t)"
    result = judge(solution(("if self.fit_intercept:", f"{body}\n        if 0:")), 1)
    assert result.passed
    assert [case.name for case in result.stages[0].cases if case.status == "advice"] == [
        "predict_proba leaves its arguments alone"
    ]


def test_forms_cannot_be_mixed(solution, said):
    """Right for a matrix with an intercept, and for a single row without: no one form makes it right."""
    wrong = "if self.fit_intercept != (np.ndim(row) == 2):\n            return 0.25\n        if self.fit_intercept:"
    assert said(solution(("if self.fit_intercept:", wrong), ("X_test[:10]", "X_test[:10, None]")))


def test_a_learners_text_cannot_drive_the_terminal(solution, check):
    path = solution((SIGMOID, r"raise ValueError('\x1b[2J\x07\r\n::error::boo ##[error]\u202e')"))
    output = check("stage", 1, path).stdout
    assert r"\x1b[2J\x07\r" in output
    assert not any(mark in output for mark in ("\x1b", "\u202e", " ::error", "##["))


def test_deferred_modules_are_real_when_they_are_used(solution, check):
    uses = """
import scipy.stats.mstats, sys
from sklearn.metrics import auc, label_ranking_average_precision_score as ranked
from sklearn.preprocessing import PowerTransformer, SplineTransformer
from sklearn.metrics import pairwise_distances
assert pairwise_distances([[0, 0], [3, 4]], metric="chebyshev").max() == 4
SplineTransformer().fit_transform([[1.0], [2.0], [4.0]])
assert auc([0, 1], [1, 1]) == 1 and ranked([[1, 0]], [[0.9, 0.1]]) == 1
PowerTransformer().fit([[1.0], [2.0], [4.0]])
np.testing.assert_allclose(scipy.stats.zscore([1, 3]), [-1, 1])
assert scipy.stats is sys.modules["scipy.stats"] and scipy.stats.rankdata.__doc__
from sklearn.linear_model import Lars, LogisticRegression, QuantileRegressor
for estimator in (Lars(), LogisticRegression(), QuantileRegressor()):
    estimator.fit([[0], [1], [2]], [0, 1, 2]).predict([[1]])
import asyncio, joblib, scipy.io
assert asyncio.run(joblib.Memory().cache(asyncio.sleep)(0, 7)) == 7 and scipy.io.loadmat.__doc__
"""
    assert check("stage", 1, solution(after=uses)).returncode == 0


def test_a_function_that_wraps_a_class(solution, said):
    assert said(solution(after="import functools\nmake = functools.wraps(type(model))(lambda: 0)")) == ""


FRAMES_ONLY = """
    def fit_mse(self, X, y):
        self.coef_ = np.zeros(X.shape[1] + 1)
        for i in range(len(X)):
            row = X.iloc[i]
            {}
            error = self.predict_proba(row, self.coef_) - y.iloc[i] * {}

    def sigmoid"""


@pytest.mark.parametrize(
    ("above", "beside", "error"),
    [
        ("[0][i]", "1", "IndexError"),
        ("pass", "undefined", "NameError"),
        ("pass", "(1 // i)", "ZeroDivisionError"),
    ],
)
def test_the_error_shown_is_that_of_the_form_that_got_furthest(above, beside, error, solution, judge):
    path = solution(("    def sigmoid", FRAMES_ONLY.format(above, beside)))
    assert error in judge(path, 2).stages[0].cases[0].message
