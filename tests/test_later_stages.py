"""What stages 5 to 12 need of the checker: tables, nested results, exceptions, figures and optima."""

import re
from pathlib import Path

import pytest

REFERENCE = (Path(__file__).parent.parent / "solution" / "logistic.py").read_text(encoding="utf-8")

PLOT = 'axes.plot(np.abs(weights[name]), marker="o", label=name)'
LEGEND = "axes.legend()"
KEEP = "self.thresholds_, self.coef_ = unpack(best)"
ROW_LOSSES = "(np.logaddexp(0, t) - y * t)"
MATH = {"import numpy as np": "import math, numpy as np"}


@pytest.fixture
def edited(tmp_path):
    """The reference as a learner's file, with some words changed."""

    def write(changes):
        text = REFERENCE
        for old, new in changes.items():
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        (tmp_path / "logistic.py").write_text(text, encoding="utf-8")
        return tmp_path / "logistic.py"

    return write


def failures(result):
    return [case for stage in result.stages for case in stage.cases if case.failed]


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({LEGEND: f"{LEGEND}; plt.show()"}, id="shown"),
        pytest.param({LEGEND: f"{LEGEND}; plt.close('all')"}, id="closed"),
        pytest.param({LEGEND: f"{LEGEND}; plt.clf()"}, id="cleared"),
        pytest.param({LEGEND: f"{LEGEND}; plt.savefig('no/such/folder.png', dpi=9); plt.cla()"}, id="saved"),
        pytest.param(
            {LEGEND: f"{LEGEND}; plt.show(); plt.plot([1, 2], label='loss')"}, id="another after it"
        ),
        pytest.param({LEGEND: f"{LEGEND}; axes.axhline(0); axes.set_yscale('log')"}, id="decorated"),
        pytest.param({", label=name": "", LEGEND: "plt.legend(list(models))"}, id="named by the legend"),
        pytest.param({"_, axes = plt.subplots()": "axes = plt.gca()"}, id="on the current figure"),
        pytest.param({"_, axes = plt.subplots()": "axes = plt.Figure().subplots()"}, id="unknown to pyplot"),
    ],
)
def test_a_figure_is_found_whatever_becomes_of_it(judge, edited, changes):
    assert not failures(judge(edited(changes), 6))


WRONG = {
    "a weight in a table": (6, {"index=X.columns)": "index=X.columns); table.iloc[3, 1] = 7"}),
    "a dict for a table": (6, {'"coefficients": table': '"coefficients": weights'}),
    "a key missing": (6, {'"zeros": zeros': '"n_zeros": zeros'}),
    "a value deep in a result": (6, {"(y_test, predicted,": "(predicted, y_test,"}),
    "text for a dict": (6, {", output_dict=True": ""}),
    "bars for lines": (6, {PLOT: "axes.bar(X.columns, np.abs(weights[name]), label=name)"}),
    "a legend after show": (6, {LEGEND: "plt.show(); plt.legend()"}),
    "a legend in the wrong order": (6, {", label=name": "", LEGEND: "plt.legend(sorted(models))"}),
    "an axis with no label": (6, {'axes.set_ylabel("size of the weight")': "pass"}),
    "no exception": (10, {"if l1:": "if False:"}),
    "another exception": (10, {"raise ValueError": "raise RuntimeError"}),
    "the whole result of minimize": (10, {"found.x, found.nit": "found, found.nit"}),
    "loss handed to minimize bare": (
        10,
        {"lambda coef: self.loss(X, y, coef),": "self.loss,", "jac=": "args=(X, y), jac="},
    ),
    "a loss that is not finite": (10, {"np.logaddexp(0, t)": "np.log(1 + np.exp(t))"}),
    "math.exp far from zero": (
        10,
        {**MATH, "np.logaddexp(0, t)": "np.log1p([math.exp(each) for each in t])"},
    ),
    "math.log of zero": (
        10,
        {**MATH, ROW_LOSSES: "np.array([-math.log(p) for p in self.sigmoid((2 * y - 1) * t)])"},
    ),
    "no keepdims": (11, {"t.max(axis=1, keepdims=True)": "t.max(axis=1)"}),
    "a list of classes": (11, {"np.unique(y)": "sorted(set(y))"}),
    "thresholds started at zeros": (12, {"np.cumsum([*first, *gaps])": "free[:cuts]"}),
    "too far from the optimum": (12, {KEEP: f"{KEEP}; self.coef_ = self.coef_ + 0.011"}),
    "math.exp on an array": (
        5,
        {**MATH, "np.exp(-t)": "math.exp(-t)"},
    ),
}


# What Python 3.13 and the oldest libraries say.
OTHER_VERSIONS = {
    "math domain error": "expected a positive input, got 0.0",
    "only length-1 arrays": "only 0-dimensional arrays",
    "It printed:\n +No artists with labels.*\n\n": "",
}


@pytest.mark.parametrize("title", WRONG)
def test_what_a_learner_is_told(judge, edited, snapshot, title):
    stage, changes = WRONG[title]
    first = failures(judge(edited(changes), stage))[0]
    # Line numbers and the last digits of an optimum would tie the snapshot to the reference and to scipy.
    message = re.sub(r"(?<=logistic\.py:)\d+", "N", first.message)
    message = re.sub(r"(?m)^got .*", lambda got: re.sub(r"(\.\d\d)\d\d\b", r"\1..", got[0]), message)
    for pattern, usual in OTHER_VERSIONS.items():
        message = re.sub(pattern, usual, message)
    snapshot(f"later-{title.replace(' ', '-').replace('.', '-')}", f"{first.name}\n\n{message}\n")


@pytest.mark.parametrize("off", [-0.009, 0.009])
def test_anywhere_near_the_optimum_is_right(judge, edited, off):
    path = edited({KEEP: f"{KEEP}; self.coef_ += {off}; self.thresholds_ -= {off}"})
    assert not failures(judge(path, 12))


def test_training_at_the_top_level_is_never_run(judge, edited, tmp_path):
    trace = tmp_path / "trained"
    calls = [
        "CustomLogisticRegression().fit(X, y)",
        "compare_regularization({}, pd.DataFrame(X), y)",
        "CustomLogisticRegression().fit_log_odds(X[:, 0], y + 1, 2 - y)",
        "CustomLogisticRegression().fit_perceptron(X, y)",
        "CustomSoftmaxRegression().fit(X, y)",
        "CustomOrdinalRegression().fit(X, y)",
    ]
    script = ["X, y = np.arange(10.0).reshape(-1, 1), np.arange(10) % 2"]
    script += [f"({call}, open({str(trace)!r}, 'a').write('trained '))" for call in calls]
    script += [f"open({str(trace)!r}, 'a').write('loaded')"]
    assert judge(edited({'if __name__ == "__main__":\n    main()': "\n".join(script)}), "5-12").passed
    assert trace.read_text() == "loaded"
