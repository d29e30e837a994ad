"""What the shipped course accepts, rules out and explains, across its stages."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
REFERENCE = (ROOT / "solution" / "logistic.py").read_text(encoding="utf-8")
CLASSES = REFERENCE[: REFERENCE.index('if __name__ == "__main__":')]
STAGE_1 = (ROOT / "tests" / "samples" / "right" / "plain.py").read_text(encoding="utf-8")


@pytest.fixture
def checked(judge, tmp_path):
    def run(text, stages):
        (tmp_path / "logistic.py").write_text(text, encoding="utf-8")
        return judge(tmp_path / "logistic.py", stages)

    return run


def messages(result):
    return " ".join(" ".join(case.message or "" for case in result.stages[0].cases).split())


def with_bodies(body, names=None):
    """The reference's classes, with this body for the named functions, or for all but the constructors."""
    tree = ast.parse(CLASSES)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and (node.name in names if names else node.name != "__init__"):
            first = next((each.arg for each in node.args.args if each.arg != "self"), "None")
            node.body = ast.parse(f"given = {first}\n{body}").body
    return ast.unparse(tree)


FITTED = "self.coef_ = np.zeros(4); self.thresholds_ = np.array([0.0, 1.0]); self.n_iter_ = self.n_epoch\n"
IDLE = {
    "pass": "pass",
    "zero": FITTED + "return 0.0",
    "ones": FITTED + "return np.ones(np.shape(given)[:1])",
    "one half": "self.coef_ = np.zeros(2); self.thresholds_ = np.zeros(2); self.n_iter_ = 2\nreturn 0.5",
    "its input": FITTED + "return given",
    "an error": "raise ValueError('to do')",
}


@pytest.mark.parametrize("kind", IDLE)
def test_methods_that_do_nothing_earn_nothing(checked, kind):
    text = "\n".join([with_bodies(IDLE[kind]), "CustomOrdinalRegression.n_epoch = 100"])
    assert [stage.score for stage in checked(text, "1-12").stages] == 12 * [0]


def test_a_constructor_earns_nothing_with_an_earlier_stages_fit(checked):
    stage_5 = CLASSES.replace('"elasticnet": self.l1_ratio', "").replace("self.class_weight is None", "True")
    assert checked(stage_5, 9).score == 0


def test_a_predict_that_does_nothing_adds_nothing_to_a_right_fit(checked):
    ones, missing = (with_bodies(body, ["predict"]) for body in ("return np.ones(len(given))", "pass"))
    assert 0 < checked(ones, 2).score == checked(missing, 2).score


def needing(method, condition):
    """The reference, with a method that raises unless its arguments meet a condition, and then flattens them."""
    return f"""{CLASSES}
right = CustomLogisticRegression.{method}
def {method}(self, *given):
    assert {condition}
    arrays = [np.asarray(each) for each in given]
    return right(self, *(each.ravel() if each.shape[1:] == (1,) and at else each for at, each in enumerate(arrays)))
CustomLogisticRegression.{method} = {method}
"""


@pytest.mark.parametrize(
    ("stage", "method", "condition", "accepted"),
    [
        (2, "fit_mse", "np.ndim(given[1]) == 2", True),
        (5, "fit", "np.ndim(given[1]) == 2", False),
        (5, "fit", "isinstance(given[0], pd.DataFrame) and isinstance(given[1], pd.Series)", True),
        (5, "fit", "np.asarray(given[1]).dtype == float", False),
        (7, "log_odds", "np.ndim(given[0]) == 0", False),
        (8, "fit_perceptron", "np.ndim(given[1]) == 2", False),
        (8, "margin", "isinstance(given[1], list)", True),
        (9, "fit", "np.ndim(given[1]) == 2", False),
        (10, "gradient", "np.ndim(given[2]) == 2", False),
        (10, "sigmoid_derivative", "np.ndim(given[0]) == 1", False),
    ],
)
def test_only_the_early_stages_accept_another_shape(checked, stage, method, condition, accepted):
    cases = checked(needing(method, condition), stage).stages[0].cases
    assert any(case.failed for case in cases if "program" not in case.name) != accepted


def test_weights_in_a_column_that_need_y_in_a_column_fail(checked):
    fit = """
def fit(self, X, y):
    rows = self._with_ones(X)
    self.coef_ = np.zeros((rows.shape[1], 1))
    for _ in range(self.n_epoch):
        self.coef_ -= self.l_rate * rows.T @ (self.sigmoid(rows @ self.coef_) - y) / len(rows)
CustomLogisticRegression.fit = fit
"""
    assert checked(CLASSES + fit, 5).score == 0


def test_a_later_stage_has_no_place_for_a_bias_without_an_intercept(checked):
    last = "self._solve_by_steps(rows, labels)"
    padded = f"{last}; self.coef_ = self.coef_ if self.fit_intercept else np.append(0, self.coef_)"
    assert not checked(CLASSES.replace(last, padded), 5).passed


LIBRARY = """
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
def train(X, y):
    return LogisticRegression().fit(X, y)
"""
ALLOWED = """
def fit(model):
    return train(X_train, y_train)
fit(LogisticRegression())
fit(CustomLogisticRegression())

class Experiment:
    def fit(self):
        return train(X_train, y_train)
Experiment().fit()

class Own(ClassifierMixin, BaseEstimator):
    _parameter_constraints = {}
    def fit_mse(self):
        self._validate_params()
Own().fit_mse()
"""


def test_a_library_may_be_trained_outside_the_learners_class(checked):
    # The result is printed last, so the program must get past each of these.
    before, _, after = STAGE_1.rpartition("\nprint(")
    assert checked(f"{before}\n{LIBRARY}{ALLOWED}\nprint({after}", 1).passed


RULED_OUT = {
    "through a helper": "class CustomLogisticRegression(Base):\n    def fit(self, X, y):\n        train(X, y)",
    "in a mixin": "class Mixin:\n    def fit(self, X, y):\n        train(X, y)\n"
    "class CustomLogisticRegression(Mixin, Base): ...",
    "under a decorator": "def logged(f):\n    return lambda *args: f(*args)\n"
    "class CustomLogisticRegression(Base):\n    @logged\n    def fit(self, X, y):\n        train(X, y)",
    "assigned later": "CustomLogisticRegression.fit = lambda self, X, y: train(X, y)",
    "inherited": "class CustomLogisticRegression(LogisticRegression):\n"
    "    def __init__(self, **settings):\n        super().__init__()",
}


@pytest.mark.parametrize("way", RULED_OUT)
def test_the_learners_class_may_not_train_a_library(checked, way):
    result = checked(f"{CLASSES}{LIBRARY}Base = CustomLogisticRegression\n{RULED_OUT[way]}\n", 9)
    assert "hands the training to a library's LogisticRegression" in messages(result)
    assert result.score == 0


@pytest.mark.parametrize(
    ("stage", "change", "name"),
    [
        (1, "CustomLogisticRegression.sigmoid = staticmethod(special.expit)", "scipy.special.expit"),
        (
            1,
            "CustomLogisticRegression.sigmoid = lambda self, t: stats.logistic.cdf(t)",
            "scipy.stats.logistic",
        ),
        (
            7,
            "CustomLogisticRegression.log_odds = lambda self, s, f: special.logit(s / (s + f))",
            "scipy.special.logit",
        ),
        (
            11,
            "CustomSoftmaxRegression.softmax = lambda self, t: special.softmax(t, 1)",
            "scipy.special.softmax",
        ),
    ],
)
def test_what_a_stage_asks_for_is_not_taken_from_a_library(checked, stage, change, name):
    result = checked(f"{CLASSES}from scipy import special, stats\n{change}\n", stage)
    assert f"does not allow {name}" in messages(result)
    assert not result.passed


COMPARE_LOADERS = """
import numpy as np, pandas as pd
from sklearn.datasets import load_breast_cancer
from stages.cancer import FEATURES, loader_giving

def arrays():
    plain, framed = load_breast_cancer(), load_breast_cancer(as_frame=True)
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    found = [plain.data, plain.target, *load_breast_cancer(return_X_y=True)]
    for table in (framed.frame, framed.data, X):
        found += [table.index, table.to_numpy(), table[FEATURES].to_numpy(), table[FEATURES[:2]].values]
    return [*found, framed.target.to_numpy(), y.to_numpy()]

def behaviour(each):
    return type(each), each.dtype, each.shape, isinstance(each, np.ndarray) and (each.strides, str(each.flags))

real, altered = arrays(), pd.read_csv("fixtures/04-error-curves/altered-cancer.csv")
import stages.rules
load_breast_cancer().data[:] = 0
assert all(np.array_equal(*pair) for pair in zip(arrays(), real))
with loader_giving(altered):
    given = arrays()
    frame = load_breast_cancer(as_frame=True).frame
assert list(map(behaviour, given)) == list(map(behaviour, real))
assert frame[list(altered)].equals(altered) and not np.array_equal(given[0], real[0])
"""


def test_the_data_that_a_program_gets_behave_as_the_real_data_do():
    subprocess.run([sys.executable, "-c", COMPARE_LOADERS], cwd=ROOT, check=True)


@pytest.mark.parametrize(("rate", "status", "score"), [("0.01", "skipped", 10), ("0.02", "passed", 9)])
def test_a_program_of_several_stages_runs_again_only_if_that_can_earn_points(checked, rate, status, score):
    text = (ROOT / "tests/corpus/right/s4_keeps_all_stages.py").read_text(encoding="utf-8")
    text = text.replace("l_rate=0.01", f"l_rate={rate}").replace("(n_epoch=", "(l_rate=0.01, n_epoch=")
    [stage] = checked(text, 1).stages
    assert (stage.cases[-1].status, stage.score) == (status, score)


def test_a_failing_call_names_the_form_that_it_was_made_in(checked):
    assert "# form: leading one" in messages(checked(STAGE_1.replace("coef_[1:]", "coef_"), 1))


@pytest.mark.parametrize("stop", ["breakpoint()", "input()", "raise SystemExit"])
def test_a_stop_in_right_code_is_not_traded_for_the_error_of_another_form(checked, stop):
    said = messages(checked(STAGE_1.replace("return 1 / (1", f"{stop}; return 1 / (1"), 1))
    assert stop in said
    assert "Error" not in said
    assert "# form" not in said


def test_a_program_that_crashes_on_the_real_data_fails(checked, need_pandas_3):
    need_pandas_3()
    text = REFERENCE.replace("X = (X - X.mean(axis=0)) /", "X -= X.mean(axis=0); X = X /")
    assert ".to_numpy(copy=True)" in messages(checked(text, 4))


# A faulty statement, and words that its explanation must have. None means that no explanation would be true.
EXPLAINED = {
    "row[0]": "write row.iloc[0].",
    "X.iloc[0][1]": "write X.iloc[0].iloc[1].",
    "X['a'][rows[1]]": "write X['a'].iloc[rows[1]].",
    "X.loc[0]": "write X.iloc[0].",
    "X.loc[0, 'a']": None,
    "row[0.5]": None,
    "X[:, 0]": "not indexed like an array",
    "X['a', 'b']": "X[['a', 'b']].",
    "np.array([1.0, rows])": "np.append joins them",
    "X.loc[7, 'a'] = 0.5": ".astype(float)",
    "X.loc[7, 'a'] = 'text'": None,
    "rows /= 2": "cannot store a fraction",
    "max(rows - 1, 0)": "np.maximum(a, b)",
    "rows > 0 or None": "one True or False",
    "import sklearn.cross_validation": "sklearn.model_selection",
    "import sklearn.linear_models": None,
    "import seeborn": "not installed",
    "[][0]": None,
    "items = []; items[-1]": "items is empty here",
    "items = [1]; items[len(items)]": "from 0 to len(items) - 1",
    "[].pop()": "no item to pop",
    "total += 1": "total has no value yet",
    "totl + 1": "Nothing is named totl",
    "math.pi": "import it",
    "max([])": "no largest or smallest",
    "[1].index(2)": "index raises an error",
    "for i in len(rows): pass": "write range(len(rows))",
    "items = []; items += 1": "use append",
    "for a, b in [1]: pass": "One number stands where a sequence",
    "items = [1]; range(items)": "range(len(items))",
    "[1] + 2": "write [x]",
    "(1,) + (2)": "needs a comma",
    "1 in [].append(1)": "A value here is None",
    "[].sort().reverse()": "A value here is None",
    "items = [1]; items.pop[0]": "items.pop(...)",
    "len([].copy)": "call it",
    "items = [1]; items(0)": "write items[...]",
    "for item in list: pass": "A type, such as list",
    "(1,).append(2)": "This is a tuple",
    "1 / 0": None,
}


@pytest.mark.parametrize("statement", EXPLAINED)
def test_an_explanation_is_true_of_the_code_that_it_is_given_for(checked, statement, need_pandas_3):
    if statement in ("row[0]", "X.iloc[0][1]") or statement.startswith("X.loc[7, 'a'] ="):
        need_pandas_3()
    text = f"""import numpy as np, pandas as pd
class CustomLogisticRegression:
    def log_odds(self, successes, failures):
        X, rows = pd.DataFrame({{"a": [1, 2], "b": [3, 4]}}, index=[7, 8]), np.arange(2)
        row = X.iloc[0]
        {statement}
"""
    message = checked(text, 7).stages[0].cases[0].message
    last_paragraph = " ".join(message.split("\n\n")[-1].split())
    assert (EXPLAINED[statement] or "Error: ") in last_paragraph
