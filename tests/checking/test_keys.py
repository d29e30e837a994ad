"""A program whose dict is judged key by key."""

import json
from pathlib import Path

import pytest

from checker.course.layout import load_course
from checker.learn.hints import hint_order

ROOT = Path(__file__).parents[2]
RIGHT = json.loads((ROOT / "fixtures/04-error-curves/expected.json").read_text())["cases"][0]["expected"]
LOADS = "from sklearn.datasets import load_breast_cancer\nload_breast_cancer()\n"
CURVES = [key for key in RIGHT if "error" in key]


@pytest.fixture
def printing(judge, tmp_path):
    """Stage 4's result for a program that prints the right dict after these changes, with no training."""

    def run(changes="", before=LOADS):
        (tmp_path / "logistic.py").write_text(f"{before}d = {RIGHT}\n{changes}\nprint(d)\n")
        [stage] = judge(tmp_path / "logistic.py", 4).stages
        assert [case.name for case in stage.cases] == [f"the program prints {key}" for key in RIGHT]
        return stage.score, {case.name.split()[-1]: case for case in stage.cases if case.failed}

    return run


def test_each_key_has_its_share_and_its_own_cause(printing):
    assert printing() == (10, {})
    score, failed = printing(
        "d['sklearn_accuracy'] = d['mse_accuracy']\n"
        "for key in ('mse_error_first', 'mse_error_last'): d[key] = [round(455 * x, 6) for x in d[key]]\n"
        "d['logloss_error_last'] = [-x for x in d['logloss_error_last']]"
    )
    assert score == 4
    assert {key: (case.mistake, case.same_as) for key, case in failed.items()} == {
        "sklearn_accuracy": ("mse-accuracy-for-sklearn", None),
        "mse_error_first": ("not-divided-by-n", None),
        "mse_error_last": ("not-divided-by-n", "the program prints mse_error_first"),
        "logloss_error_last": ("log-loss-sign", None),
    }


def test_keys_may_be_added_one_at_a_time(printing):
    score, failed = printing(f"for key in {CURVES}: del d[key]")
    assert (score, list(failed)) == (4, CURVES)
    assert "lacks 'mse_error_first', 'mse_error_last'" in failed["mse_error_first"].message


def test_a_guess_and_a_pasted_printout_earn_nothing(printing):
    score, failed = printing("d = {key: [0.0] * 455 if 'error' in key else 0.95 for key in d}")
    assert (score, len(failed)) == (0, 6)
    score, failed = printing(before="")
    assert (score, len(failed)) == (0, 7)
    assert "never calls load_breast_cancer" in failed["mse_accuracy"].message


def test_a_dict_that_is_too_long_for_a_block_is_still_read(printing):
    score, failed = printing(
        "class Long:\n    def __repr__(self): return '[' + '0.000549, ' * 1_600_000 + '0.1]'\n"
        "d['mse_error_last'] = d['logloss_error_first'] = Long()"
    )
    assert (score, list(failed)) == (7, ["mse_error_last", "logloss_error_first"])
    assert "of text, where a list of 455 is wanted" in failed["mse_error_last"].message


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("logloss_accuracy", "model.predict"),
        ("sklearn_accuracy", "LogisticRegression()"),
        ("mse_error_last", "(p - y) ** 2"),
        ("logloss_error_first", "np.log(1 - p)"),
    ],
)
def test_the_hints_follow_the_key(key, code):
    stage = load_course(ROOT).stage(4)
    hints = [stage.hints[index] for index in hint_order(stage, f"the program prints {key}")]
    assert hints[0].endswith("?")
    assert code in hints[-1]
    assert len(hints) <= 4


COURSE = {
    "stages/course.toml": 'title = "Means"\nscript = "means.py"\nhidden_draw = true\n',
    "stages/starter/means.py": "",
    "stages/01-means/task.md": "# Means\n",
    "stages/01-means/cases.py": """\
from contextlib import contextmanager
from checker.cases import Program, table

rows = table(lambda rng: {"x": rng.normal(size=4)})

@contextmanager
def in_a_file(rows):
    rows.to_csv("rows.txt", index=False, header=False)
    yield

printout = Program("the program prints", "means.py", in_a_file, each_key=True)
""",
    "solution/means.py": """\
x = [float(line) for line in open("rows.txt")]
print({"thirds": [each / 3 for each in x], "sevenths": [each / 7 for each in x]})
""",
}


def test_a_key_must_be_right_on_the_hidden_draw_too(check, tmp_path):
    for name, text in COURSE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert check("author", "build").returncode == 0
    [case] = json.loads((tmp_path / "fixtures/01-means/expected.json").read_text())["cases"]
    pasted = COURSE["solution/means.py"].replace(
        "[each / 7 for each in x]", str(case["expected"]["sevenths"])
    )
    for work, score in [(pasted, 5), (pasted.replace("/ 3", "/ 4"), 0)]:
        (tmp_path / "means.py").write_text(work)
        [stage] = check("stage", 1, "means.py", "--format", "json", "--no-locate").json()["stages"]
        assert stage["score"] == score
        assert "fails on a second draw" in stage["cases"][1]["message"]

    (tmp_path / "solution/means.py").write_text("print([1.5, 2.5])\n")
    assert "each_key=True needs a dict" in check("author", "build").stderr
