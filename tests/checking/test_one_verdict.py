"""Random numbers, threads and atexit handlers give one verdict, and that of plain Python."""

import re

import pytest

RESULT = "[model.predict_proba(row, weights) for row in X_test[:10]]"
PRINT = f"print({RESULT})"
SIGMOID = "return 1 / (1 + np.exp(-t))"

DRAWS = """
import random, tempfile
first, second = random.Random(), np.random.default_rng()
class Kept:
    third = np.random.RandomState(1)
def draws():
    new = [random, random.Random(), np.random, np.random.default_rng(), np.random.RandomState()]
    return [round(each.random(), 6) for each in [*new, first, second, Kept.third]]
"""


def test_unseeded_numbers_are_the_same_in_every_worker_and_case(solution, judge, check):
    path = solution(
        (SIGMOID, "raise ValueError(draws() + draws())"),
        (PRINT, f"import scipy.stats\n{DRAWS}\ntempfile.mkdtemp()\nraise ValueError(draws())"),
    )
    runs = [[case.message for case in judge(path, stages).stages[0].cases] for stages in (1, "1-2")]
    spawned = check(
        "stage", 1, path, "--format", "json", "--no-sandbox", env={"STAGECHECK_SPAWN": "1"}
    ).json()
    runs.append([case["message"] for case in spawned["stages"][0]["cases"]])
    drawn = [re.findall(r"ValueError: \[(.*)\]", "\n".join(run)) for run in runs]
    assert drawn[0] == drawn[1] == drawn[2]
    assert len(set(drawn[0])) == 2  # the cases', and the program's
    first = drawn[0][0].split(", ")
    assert len(set(first)) == len(first) == 16


def test_a_case_does_not_depend_on_those_before_it(solution, judge):
    path = solution(("self.l_rate = l_rate", "raise ValueError(draws())"), ("X, y =", f"{DRAWS}\nX, y ="))
    messages = [
        "\n".join(case.message for case in judge(path, stages).stages[-1].cases) for stages in (2, "1-2")
    ]
    alone, after_others = (re.findall(r"ValueError: \[.*\]", message)[0] for message in messages)
    assert alone == after_others


@pytest.mark.parametrize(
    "printing",
    [
        f"import threading; threading.Timer(0.1, print, [{RESULT}]).start()",
        f"import sys, threading; threading.Timer(0.1, print, [{RESULT}]).start(); sys.exit()",
        f"import atexit; atexit.register(print, {RESULT}); atexit.register(lambda: 1 / 0)",
        f"import concurrent.futures as f, time; f.ThreadPoolExecutor().submit(lambda: time.sleep(0.1) or {PRINT})",
    ],
)
def test_output_after_the_last_statement_counts(printing, solution, said):
    assert said(solution((PRINT, printing))) == ""


@pytest.mark.parametrize(
    "printing",
    [
        f"import threading; t = threading.Timer(5, print, [{RESULT}]); t.daemon = True; t.start()",
        f"import atexit; atexit.register(print, {RESULT}); atexit.unregister(print)",
    ],
)
def test_what_plain_python_never_prints_does_not(printing, solution, said):
    assert "printed nothing" in said(solution((PRINT, printing)))


SPINS = """
import threading
def spin():
    while True: pass
thread = threading.Thread(target=spin)
thread.start()
def report(*args, **options):
    thread.join(1)
    raise ValueError(thread.is_alive())
CustomLogisticRegression.__init__ = report
"""


def test_cases_do_not_wait_for_a_thread_that_never_ends(solution, judge):
    assert "ValueError: False" in str(judge(solution(after=SPINS), 10))
