"""Fixtures in memory, and records from JSON: nothing here starts a worker."""

import json
from pathlib import Path

import msgspec
import pytest

from checker.course.fixtures import Expected, Fixtures, MistakeFixture
from checker.course.layout import load_course
from checker.judge.score.record import Record
from checker.judge.score.verdict import score

COURSE = load_course(Path(__file__).parents[2])


@pytest.fixture
def stage():
    """Fixtures of ten points. Each case is its expected value, or a dict of its fields."""

    def make(cases, variants=(), mistakes=(), forms=None, hidden=None, later=(), number=1):
        fixtures = Fixtures(COURSE.stage(number))
        cases = [
            {"id": key, "name": key, "weight": 1, "digits": 5}
            | (case if isinstance(case, dict) else {"expected": case})
            for key, case in cases.items()
        ]
        expected = {
            "source": "",
            "tables": {},
            "forms": forms or {},
            "variants": ["reference", *variants],
            "cases": cases,
        }
        fixtures.expected = msgspec.convert(expected, Expected)
        fixtures.mistakes = msgspec.convert(list(mistakes), list[MistakeFixture])
        fixtures.hidden_part, fixtures.later = hidden, list(later)
        return fixtures

    return make


@pytest.fixture
def scored():
    """The verdict on a record. Each answer is the value that `f` gave, or a dict of its fields."""

    def answers(given):
        steps = [{"name": "f", "text": "f()", "called": True, "gave": True}]
        return {
            key: {"steps": steps} | (each if isinstance(each, dict) else {"value": each})
            for key, each in given.items()
        }

    def judge(fixtures, given, hidden=None, **fields):
        text = json.dumps({"answers": answers(given), "hidden": answers(hidden or {}), **fields})
        return score(msgspec.json.decode(text, type=Record), fixtures)

    return judge
