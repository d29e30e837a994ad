"""A course with no FORMS accepts right code that needs other containers, and no wrong code."""

REFERENCE = """
import numpy as np

class Line:
    def fit(self, X, y):
        self.means = X.mean(axis=0)
        self.coef_ = np.linalg.lstsq(X - self.means, y - np.mean(y), rcond=None)[0]
        self.level = np.mean(y)
        return self
    def predict(self, X):
        return (X - self.means) @ self.coef_ + self.level
    def score(self, X, y):
        return np.mean((y - self.predict(X)) ** 2)

class Scaler:
    def __init__(self, X):
        self.scaled = X / X.max(axis=0)

def first_column(table):
    return table.iloc[:, 0]

def halved(counts):
    return counts / 2

def total(values):
    return np.sum(values)

def exact(values):
    return np.sum(values)

def doubled(numbers):
    return [2 * number for number in numbers]
"""
CASES = """
import numpy as np
import pandas as pd
from checker.cases import case, table

train = table(lambda rng: {name: rng.normal(size=6) for name in "aby"})

def X_and_y(train):
    return train[["a", "b"]].to_numpy(), train["y"].to_numpy()

@case
def fit(code, train):
    return code.Line().fit(*X_and_y(train)).coef_

@case
def predict(code, train):
    return code.Line().fit(*X_and_y(train)).predict(X_and_y(train)[0] + 1)

@case
def score(code, train):
    return code.Line().fit(*X_and_y(train)).score(X=X_and_y(train)[0][:4], y=X_and_y(train)[1][:4])

@case
def scaled(code, train):
    return code.Scaler(train.to_numpy()).scaled

@case
def column(code, train):
    return code.first_column(train)

@case
def halved(code):
    return code.halved(np.array([1, 2, 3]))

@case
def both(code):
    return [code.total(np.array([1, 2])), code.total(pd.Series([3, 4]))]

@case(types=True)
def exact(code):
    return code.exact(np.array([1, 2]))

@case
def doubled(code):
    return code.doubled([1, 2])
"""
FIT, PREDICT, SCORE = "self.means = X.mean(axis=0)", "return (X - self.means)", "return np.mean((y -"
FRAME, SERIES = "X as a DataFrame", "y as a Series"

# Changes to the reference, and what each method is then said to need.
RIGHT = [
    ({FIT: f"X, y = X.values, y.values; {FIT}"}, {"fit": [FRAME, SERIES]}),
    ({FIT: f"X, y = X.values, y.reshape(-1); {FIT}"}, {"fit": [FRAME]}),
    ({FIT: f"X, y = X.values, np.array(y + []); {FIT}"}, {"fit": [FRAME, "y as a list"]}),
    ({FIT: f"X = X.join(y).values[:, :-1]; {FIT}"}, {"fit": [FRAME, SERIES]}),
    (
        {PREDICT: "return (np.array(X if X else []) - self.means)"},
        {"predict": ["X as a list of lists"], "score": ["X as a list of lists"]},
    ),
    (
        # fit takes anything, and predict needs the names that it saw.
        {
            FIT: f"self.names = pd.DataFrame(X).columns; {FIT}",
            PREDICT: "return (X.loc[:, self.names] - self.means)",
        },
        {"fit": [FRAME], "predict": [FRAME], "score": [FRAME]},
    ),
    (
        {FIT: "self.means = X.mean()", PREDICT: "return X.sub(self.means)"},
        {"fit": [FRAME], "predict": [FRAME], "score": [FRAME]},
    ),
    ({"X / X.max(axis=0)": "X.div(X.max())"}, {"__init__": [FRAME], "scaled": ["gives a DataFrame"]}),
    ({"X / X.max(axis=0)": "pd.DataFrame(X / X.max(axis=0))"}, {"scaled": ["gives a DataFrame"]}),
    ({"table.iloc[:, 0]": "table[:, 0]"}, {"first_column": ["table as an array"]}),
]

# Each would be right in some other container. With it, a case that must fail.
WRONG = [
    ({FIT: "self.means = X.mean()"}, "fit"),
    ({"X.max(axis=0)": "X.max()"}, "scaled"),
    ({FIT: "self.means = X.mean()", SCORE: f"y.append; {SCORE}"}, "fit"),
    ({"return counts / 2": "counts /= 2; return counts"}, "halved"),
    ({"def total(values):": "def total(values):\n    values.index"}, "both"),
    ({"def exact(values):": "def exact(values):\n    values.index"}, "exact"),
    ({"[2 * number for number in numbers]": "numbers * 2.0"}, "doubled"),
]


def changed(changes):
    text = REFERENCE
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return f"import pandas as pd{text}"


def needs(cases):
    return {name.split()[1]: case.message for name, case in cases.items() if name.startswith("how ")}


def test_default_forms(small_course):
    course = small_course(REFERENCE, CASES, 'preload = ["pandas"]')
    cases = course.cases(REFERENCE)
    assert {case.status for case in cases.values()} == {"passed"}
    assert course.questions == len(cases)

    for changes, wanted in RIGHT:
        cases = course.cases(changed(changes))
        assert not [case.message for case in cases.values() if case.failed], changes
        advice = needs(cases)
        assert advice.keys() == wanted.keys(), changes
        for method, phrases in wanted.items():
            assert all(phrase in advice[method] for phrase in phrases), changes
            assert advice[method].count("It ") == len(phrases), changes
    for changes, name in WRONG:
        assert course.cases(changed(changes))[name].failed, changes

    message = course.cases(changed({FIT: "X = X.values; self.means = X.max(axis=0)"}))["predict"].message
    assert "  # form: X as a DataFrame\nmodel.predict" in message

    # pandas would turn this error into a table of NaN.
    message = course.cases(changed({"X.max(axis=0)": "X.max(axis=1)"}))["scaled"].message
    assert "could not be broadcast" in message
    assert "keepdims=True" in message

    course.settings.default_forms = "always"
    assert not course.cases(changed(WRONG[0][0]))["fit"].failed
    course.settings.default_forms, course.settings.default_explanations = "never", False
    assert course.cases(changed(RIGHT[-2][0]))["scaled"].failed
    message = course.cases(changed(RIGHT[-1][0]))["column"].message
    assert message.splitlines()[-1].startswith(("InvalidIndexError", "KeyError"))


OWN_FORMS = '''
def leading_one(method, X, *y):
    """It needs a column of ones."""
    return method(np.insert(X, 0, 1, axis=1), *y)

FORMS = {"fit": [[leading_one]], "predict": [[leading_one]]}
del fit, score
'''


def test_a_course_adds_forms_and_explanations(small_course):
    explanation = "[[explanations]]\nerror = '^NameError'\nsay = 'Ours.'"
    course = small_course(REFERENCE, CASES + OWN_FORMS, f'preload = ["pandas"]\n{explanation}')
    # Either form alone makes it raise an error.
    with_ones = {
        FIT: "self.all = np.linalg.lstsq(X, y, rcond=None)[0]; return self",
        PREDICT: "return X @ self.all #",
    }
    cases = course.cases(changed(with_ones))
    assert needs(cases) == dict.fromkeys(("fit", "predict"), "It needs a column of ones.")
    assert not any(case.failed for case in cases.values())

    cases = course.cases(changed(with_ones | {PREDICT: "return X.values @ self.all #"}))
    assert FRAME in needs(cases)["predict"]
    assert not any(case.failed for case in cases.values())

    assert course.cases(changed({"counts / 2": "count / 2"}))["halved"].message.endswith("\n\nOurs.")

    # No form alone changes these errors. Only the learner's own check is worth their combinations.
    questions = []
    for error in ("misspelt", "assert False"):
        course.cases(changed({FIT: error}))
        questions.append(course.questions)
    assert questions[0] < questions[1]


def test_a_stage_with_only_hidden_cases_finds_forms_and_tells_nothing(small_course):
    course = small_course(REFERENCE, "", 'preload = ["pandas"]', hidden=CASES)
    cases = course.cases(changed(RIGHT[0][0]))
    assert {(case.status, case.message) for case in cases.values()} == {("passed", "")}
    assert course.cases(changed(WRONG[0][0]))["fit"].failed
