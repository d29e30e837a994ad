"""From a record to points."""

import dataclasses

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from checker.judge.explain.feedback import explain
from checker.submission.model import Submission

PROGRAM = {"program": {"script": ""}, "expected": [0.12345, 0.6789]}
LATER = {"program": {"script": ""}, "expected": {"w": [0.11111, 0.22222]}}


def statuses(verdict):
    return [case.status for case in verdict.cases]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(1, 9), st.booleans(), st.booleans()), min_size=1, max_size=8))
def test_only_a_pass_earns_all_the_points(stage, scored, cases):
    fixtures = stage(
        {
            str(at): {"expected": 1, "weight": weight, "guard": guard}
            for at, (weight, guard, _) in enumerate(cases)
        }
    )
    verdict = scored(fixtures, {str(at): int(right) for at, (*_, right) in enumerate(cases)})
    assert verdict.passed == (verdict.score == 10) == all(right for *_, right in cases)
    assert verdict.score <= 10 * sum(weight * right for weight, _, right in cases) / sum(
        case[0] for case in cases
    )


@pytest.mark.parametrize(
    ("kind", "status"),
    [
        ("exception", "error"),
        ("memory", "error"),
        ("timeout", "timeout"),
        ("waiting", "timeout"),
        ("missing", "failed"),
    ],
)
def test_the_status_of_a_failure_is_told_only_for_a_visible_case(kind, status, stage, scored):
    failure = {"failure": {"kind": kind}, "value": 1}
    verdict = scored(stage({"a": 1}, hidden=stage({"h": 1})), {"a": failure}, hidden={"h": failure})
    assert (statuses(verdict), verdict.score) == ([status, "failed"], 0)


def test_advice_costs_nothing(stage, scored):
    verdict = scored(
        stage({"a": 1, "b": {"expected": 1, "weight": 0, "advice": "Mind it."}}), {"a": 1, "b": 2}
    )
    assert (statuses(verdict), verdict.score, verdict.passed) == (["passed", "advice"], 10, True)


def test_a_guard_earns_only_beside_a_case_of_the_same_function(stage, scored):
    fixtures = stage({"works": 1, "other": 1, "guard": {"expected": 1, "guard": True}, "last": 1})
    of_g = {"value": 1, "steps": [{"name": "g", "text": "g()", "called": True}]}
    assert scored(fixtures, {"works": 0, "other": 0, "guard": 1, "last": 0}).score == 0
    assert scored(fixtures, {"works": 0, "other": of_g, "guard": 1, "last": 0}).score == 2
    assert scored(fixtures, {"works": 1, "other": 0, "guard": 1, "last": 0}).score == 5


@pytest.mark.parametrize(
    ("a", "b", "hidden", "points"), [(1, 2, 3, 10), (5, 6, 7, 10), (1, 6, 3, 6), (5, 6, 3, 6)]
)
def test_one_variant_must_explain_the_whole_stage(a, b, hidden, points, stage, scored):
    def either(value):
        return {"expected": value, "variants": {"other": value + 4}}

    fixtures = stage({"a": either(1), "b": either(2)}, ["other"], hidden=stage({"h": either(3)}, ["other"]))
    assert scored(fixtures, {"a": a, "b": b}, hidden={"h": hidden}).score == points


@pytest.mark.parametrize(
    ("call", "printout", "status", "points"),
    [
        (1, {"result": "[np.float64(0.123451), 0.6789]"}, "passed", 10),
        (0, {"result": "[0.12345, 0.6789]"}, "passed", 5),
        (1, {"result": "[0.123, 0.679]"}, "failed", 5),
        (1, {}, "failed", 5),
        (1, {"result": "[0.12345, 0.6789]", "failure": {"kind": "exception"}}, "error", 5),
        (1, {"result": "[0.12345, 0.6789]", "failed_cells": [{"kind": "exception"}]}, "passed", 10),
        (1, {"later": {"2": "{'w': [0.11111, 0.22222]}"}}, "skipped", 10),
        (0, {"later": {"2": "{'w': [0.11111, 0.22222]}"}}, "skipped", 0),
        (1, {"later": {"2": "{'w': None}"}}, "failed", 5),
        (1, {"stuck_in": "f"}, "skipped", 5),
    ],
)
def test_the_program(call, printout, status, points, stage, scored):
    fixtures = stage({"a": 1, "p": PROGRAM}, later=[stage({"p": LATER}, number=2)])
    verdict = scored(fixtures, {"a": call}, printout=printout)
    assert (verdict.program.status, verdict.score, verdict.passed) == (status, points, points == 10)


def test_a_stage_has_not_passed_while_its_program_runs(stage, scored):
    verdict = scored(stage({"a": 1, "p": PROGRAM}), {"a": 1})
    assert (statuses(verdict), verdict.final, verdict.passed) == (["passed"], False, False)


def test_feedback_cannot_change_a_verdict(stage, scored):
    verdict = scored(stage({"a": 1, "b": 2}), {"a": 1, "b": 3})
    for case in explain(verdict, Submission("work")):
        case.status = "passed"
    with pytest.raises(dataclasses.FrozenInstanceError):
        verdict.calls[1].earned = True
    assert verdict.score == 5
