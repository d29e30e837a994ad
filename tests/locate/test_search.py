"""The search for the faulty line, with real workers."""

import sys
import threading
from pathlib import Path

import pytest

from checker.course.fixtures import fixtures_of
from checker.course.layout import load_course
from checker.judge.check import check
from checker.judge.locate.location import locate
from checker.model.errors import Cancelled
from checker.run.launcher import Launcher
from checker.run.preloading import for_many
from checker.run.session import Session
from checker.submission.script import with_script

ROOT = Path(__file__).parents[2]


def searcher(root):
    course = load_course(root)
    with Launcher(course, for_many(course)) as launcher:

        def search(text, stage=1, cancel=None, programs=True):
            submission = with_script("work", "work.py", {"work.py": text.encode()})
            fixtures = fixtures_of(course.stage(stage))
            fixtures = fixtures if programs else fixtures.only_calls
            with Session(launcher, submission, [fixtures]) as session:
                *_, (verdict, result) = check(session)
            locations = locate(launcher, submission, fixtures, result, verdict.record.forms, cancel)
            for location in locations:
                result.add_location(location, submission.script)
            return [case for case in result.cases if case.failed], locations

        yield search


@pytest.fixture(scope="module")
def search(marks):
    yield from searcher(marks)


@pytest.fixture(scope="module")
def search_shipped():
    yield from searcher(ROOT)


BUGS = {
    "an operator": ("total += x", "total -= x", 4),
    "a starting value": ("total = 0", "total = 1", 2),
    "= for +=": ("total += x", "total = x", 4),
    "a stale variable": ("(x - middle)", "(x - x)", 10),
    "brackets": ("(x - middle) ** 2", "x - middle ** 2", 10),
    "a missing root": ("mean(squares) ** 0.5", "mean(squares)", 11),
    "a missing divisor": ("total / len(xs)", "total", 5),
    "a missing return": ("return total /", "total /", 5),
    "indentation": ("    return total", "        return total", 5),
    "a misspelt name": ("mean(squares)", "mean(square)", 11),
    "a comparison": ("x > 1", "x >= 1", 16),
    "an endless loop": ("x = x / 2", "x / 2", 17),
    "the script": ("marks[2:]", "marks[1:]", 22),
}


@pytest.mark.parametrize(("old", "new", "line"), BUGS.values(), ids=BUGS)
def test_the_line_of_a_bug_is_found(search, with_bugs, old, new, line):
    failed, [location] = search(with_bugs((old, new)))
    assert (failed[0].basis, failed[0].line) == ("repair", line)
    assert f"With one change to line {line}, " in failed[0].message
    assert location.edit and location.edit not in failed[0].message
    assert all((case.basis, case.line) == (None, None) for case in failed if case.hidden)


def test_two_bugs_are_both_found(search, with_bugs):
    _, [location] = search(with_bugs(("** 0.5", "** 2"), ("x > 1", "x >= 1")))
    assert "every visible case passes" in location.text
    assert "line 11" in location.text and "line 16" in location.text


def test_with_no_repair_no_line_is_given(search, with_bugs):
    failed, [location] = search(with_bugs(("(x - middle) ** 2 for x in xs", "mean([0.123]) for _ in 'ab'")))
    assert (failed[0].name, failed[0].basis, failed[0].line) == ("spreads", "function", 8)
    assert "somewhere in spread (work.py:8), or in what it calls: mean" in failed[0].message
    assert location.text.startswith("No small change was found that fixes 'spreads'.")
    assert not location.edit


@pytest.mark.parametrize(
    "harm",
    [
        "import os; os._exit(1)",
        "globals()['len'] = lambda xs: 1",
        f"bytearray({2**40 if sys.platform == 'linux' else 2**60})",  # Wine enforces no memory limit
        "exec('while True: pass')",
    ],
)
def test_a_candidate_that_does_harm_spoils_nothing(search, with_bugs, harm):
    # The likeliest edits of the condition run the harmful line, before the repair is reached.
    trap = ("    middle = mean(xs)\n", f"    middle = mean(xs)\n    if middle < 0:\n        {harm}\n")
    failed, _ = search(with_bugs(trap, ("mean(squares) ** 0.5", "mean(squares)")))
    assert (failed[0].basis, failed[0].line) == ("repair", 13)


def test_code_that_sleeps_does_not_hold_up_the_search_for_long(search, with_bugs):
    sleep = (
        "    middle = mean(xs)\n",
        "    middle = mean(xs)\n    if middle < 0:\n        __import__('time').sleep(600)\n",
    )
    failed, _ = search(with_bugs(sleep, ("** 0.5", "** 2")))
    assert (failed[0].basis, failed[0].line) == ("repair", 13)


def test_the_answer_is_repeatable(search, with_bugs):
    text = with_bugs(("total / len(xs)", "total"))
    assert search(text)[1] == search(text)[1]


def test_a_search_can_be_cancelled(search, with_bugs):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        search(with_bugs(("total = 0", "total = 1")), cancel=cancel)


@pytest.mark.parametrize(
    ("stage", "old", "new"),
    [
        (11, ", keepdims=True)\n", ")\n"),
        (2, "np.zeros(", "np.ones("),
    ],
)
def test_bugs_in_numpy_code(search_shipped, stage, old, new):
    right = (ROOT / "solution" / "logistic.py").read_text(encoding="utf-8")
    failed, _ = search_shipped(right.replace(old, new, 1), stage, programs=False)
    assert (failed[0].basis, failed[0].line) == ("repair", right[: right.index(old)].count("\n") + 1)
