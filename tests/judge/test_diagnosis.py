"""From a record to the named mistakes, and to the choice of a calling form."""

import pytest

from checker.judge.collect.calls import ask_in_best_forms
from checker.judge.explain.feedback import explain
from checker.model.failure import Failure
from checker.submission.model import Submission
from checker.worker.messages import Answer, Step, Trace

RIGHT, WRONG, OTHER = [0.1234, 0.5678], [0.4321, 0.8765], [0.3141, 0.2718]


def mistake(slug, **answers):
    recorded = {
        key: each if isinstance(each, dict) else {"parts": {"": each}} for key, each in answers.items()
    }
    return {"slug": slug, "says": f"It is {slug}.", "answers": {"reference": recorded}}


@pytest.fixture
def named(stage, scored):
    def names(expected, mistakes, given):
        verdict = scored(stage(expected, mistakes=mistakes), given)
        return [case.mistake for case in explain(verdict, Submission("work"))]

    return names


@pytest.mark.parametrize(
    ("mistakes", "given", "names"),
    [
        ([mistake("m", a=WRONG)], [WRONG, RIGHT], ["m", None]),
        ([mistake("m", a=WRONG)], [OTHER, RIGHT], [None, None]),
        pytest.param(
            [mistake("m", a=WRONG, b=OTHER)], [WRONG, RIGHT], [None, None], id="a symptom is absent"
        ),
        pytest.param(
            [mistake("m", a=WRONG), mistake("n", a=WRONG)], [WRONG, RIGHT], [None, None], id="twins"
        ),
        pytest.param(
            [mistake("m", a=WRONG), mistake("n", a=WRONG, b=OTHER)], [WRONG, OTHER], ["n", "n"], id="most"
        ),
        pytest.param(
            [mistake("m", a=WRONG), mistake("n", b=OTHER)], [WRONG, OTHER], ["m", "n"], id="two mistakes"
        ),
    ],
)
def test_fractions_name_a_mistake(mistakes, given, names, named):
    assert named({"a": RIGHT, "b": RIGHT}, mistakes, dict(zip("ab", given, strict=True))) == names


@pytest.mark.parametrize(("b", "c", "name"), [(7, 3, "m"), (2, 3, None), (7, 9, None)])
def test_labels_and_errors_count_only_with_every_symptom_and_no_other(b, c, name, named):
    raised = {"failure": {"kind": "exception", "error": "IndexError"}}
    mistakes = [mistake("m", a={"error": "IndexError"}, b=7)]
    assert named({"a": 1, "b": 2, "c": 3}, mistakes, {"a": raised, "b": b, "c": c})[0] == name


class Recorded:
    """Stands for a session. A whole number is an error after that many lines."""

    def __init__(self, by_form):
        self.by_form = by_form

    def ask(self, fixtures, case, forms, time_divisor=1):
        given, steps = self._given(case, forms), [Step("f", "f()", called=True)]
        if isinstance(given, int):
            return Answer(failure=Failure("exception"), steps=steps)
        return Answer(given, steps=steps)

    def trace(self, fixtures, case, forms, error):
        return Trace({}, self._given(case, forms), 0)

    def _given(self, case, forms):
        return self.by_form[forms["f"].names[0] if forms else "task"]["ab".index(case.id)]


@pytest.mark.parametrize(
    ("task", "frame", "lists", "chosen"),
    [
        pytest.param([RIGHT, RIGHT], [RIGHT, RIGHT], [1, 1], None, id="the task's own"),
        pytest.param([1, 1], [1, 1], [RIGHT, RIGHT], "lists", id="the one that works"),
        pytest.param([RIGHT, 1], [1, RIGHT], [1, 1], None, id="no mixing"),
        pytest.param([2, 2], [9, 9], [5, 5], "frame", id="the error that got furthest"),
        pytest.param(
            [2, 2], [OTHER, OTHER], [WRONG, WRONG], "lists", id="a known mistake over another value"
        ),
        pytest.param([WRONG, WRONG], [RIGHT, RIGHT], [1, 1], None, id="no form excuses a known mistake"),
    ],
)
def test_the_calling_form(task, frame, lists, chosen, stage):
    forms = {"f": [{"names": [name], "advice": ""} for name in ("frame", "lists")]}
    fixtures = stage({"a": RIGHT, "b": RIGHT}, mistakes=[mistake("m", a=WRONG, b=WRONG)], forms=forms)
    _, found = ask_in_best_forms(Recorded({"task": task, "frame": frame, "lists": lists}), fixtures)
    assert (found["f"].names[0] if found else None) == chosen
