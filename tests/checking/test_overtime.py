"""Code that runs out of time is called slow, or stuck, only where that is so."""

import sys

import pytest

from checker.author.build import build
from checker.author.runner import AuthorRunner
from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.judge.check import check
from checker.run.session import Session
from checker.submission.find import read_submission

COURSE = {
    "stages/course.toml": 'title = "Count"\nscript = "count.py"\n',
    "solution/count.py": "def count(n):\n    return n\n",
    "stages/01-count/task.md": "# Count\n",
    "stages/01-count/cases.py": "from checker.cases import case\n"
    "@case(seconds=0.05)\ndef large(code):\n    return code.count(10**9)\n",
    "stages/02-patient/task.md": "# Patient\n",
    "stages/02-patient/cases.py": "from checker.cases import case\n"
    "@case(seconds=60)\ndef first(code):\n    return code.count(1)\n"
    "@case(seconds=60)\ndef second(code):\n    return code.count(2)\n"
    "@case(seconds=60)\ndef third(code):\n    return code.count(3)\n",
}
SLOW, STUCK, NEITHER = "it is too slow", "this loop never ends", "still computing at the time limit."
BODIES = {
    "for i in range(n):\n  for j in [1, 2]: n += j": SLOW,
    "xs = list(range(9999))\nreturn sum([a * b for a in xs for b in xs])": SLOW,
    "for i in range(n):\n  j = 0\n  while j < 3:\n    j += 1": SLOW,
    "return 1 if n < 10**9 - 60 else count(n - 1) + count(n - 2)": SLOW,
    "while True: pass": STUCK,
    "i = total = 0\nwhile i < n:\n  total += i + 1": STUCK,
    "low, high = 0, 1\nwhile low < high:\n  middle = (low + high) // 2\n  if middle < n:\n    low = middle": STUCK,
    "xs, out = [1], []\nwhile xs:\n  out.append(xs[0])": STUCK,
    "i = 0\nwhile i < n:\n  i += 1": NEITHER,
    "done, i = False, 0\nwhile not done:\n  i += 1\n  done = i > n": NEITHER,
    "i = 0\nwhile True:\n  i += 1\n  if i > n: break": NEITHER,
    "import random\nwhile random.random() > 1e-15:\n  pass": NEITHER,
    "items = iter(range(n))\nwhile next(items, None) is not None:\n  pass": NEITHER,
    "i = 0\nwhile (n > 0 and\n    i < n) and all([x for x in (1, 1)]):\n  i += 1": NEITHER,
    "i = 0\nwhile all([x for x in (1, 1)]) and i < n:\n  i += 1": NEITHER,
    "class Endless:\n  def __getitem__(self, at):\n    return 0\nreturn sum(Endless())": NEITHER,
    "xs = [1]\nfor x in xs:\n  xs.append(x)": NEITHER,
    "import itertools\nfor i in itertools.count():\n  pass": NEITHER,
}


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    root = tmp_path_factory.mktemp("count")
    for name, text in COURSE.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    with AuthorRunner(load_course(root)) as runner:
        for stage in runner.course.stages:
            build(runner, stage)
        yield runner


def checked(runner, tmp_path, body, stage):
    code = "def count(n):\n" + "".join(f"  {line}\n" for line in body.splitlines())
    (tmp_path / "count.py").write_text(code, encoding="utf-8")
    submission = read_submission(tmp_path / "count.py", runner.course)
    with Session(runner.launcher, submission, [Fixtures(runner.course.stage(stage))]) as session:
        [(_, result)] = check(session)
    return code, result.cases


@pytest.mark.parametrize("body", BODIES)
def test_what_a_timeout_claims(runner, tmp_path, body):
    code, [case] = checked(runner, tmp_path, body, 1)
    assert case.status == "timeout"
    assert BODIES[body] in case.message
    if BODIES[body] == STUCK:
        assert code.splitlines()[case.line - 1].lstrip().startswith("while")
    else:
        assert "loop" not in case.message


@pytest.mark.parametrize(
    ("runaway", "words"),
    [
        ("while True: pass", STUCK),
        ("while n < 3:\n    steps += 1\n    out.append(n)", STUCK),
        ("while n < 3:\n    j = 0\n    while j < 2:\n      j += 1", STUCK),
        ("time.sleep(600)", "sat waiting"),
        ("while True:\n    time.sleep(0.1)", "sat waiting"),
    ],
)
def test_a_sure_timeout_is_not_waited_for_and_costs_no_other_case(runner, tmp_path, runaway, words):
    """The code tells whether it was left to use up a limit: if so, its third answer is wrong."""
    body = (
        "import time\nsteps, out, began = 0, [], vars(count).setdefault('began', time.monotonic())\n"
        f"if n < 3:\n  {runaway}\nreturn n if time.monotonic() - began < 39 else 0"
    )
    _, cases = checked(runner, tmp_path, body, 2)
    assert [case.status for case in cases] == ["timeout", "timeout", "passed"]
    assert words in cases[0].message


ALARM = (
    "import signal, time\nsignal.signal(signal.SIGALRM, lambda *_: 1 / 0)\n"
    "def wait():\n  signal.setitimer(signal.ITIMER_REAL, 0.15)\n  {}\n"
    "try: wait()\nexcept ZeroDivisionError: return n"
)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs an alarm")


@pytest.mark.parametrize(
    "body",
    [
        "i = 0\nwhile i < 3e6:\n  i += 1\nreturn n",
        # Nothing that decides the loop changes, and an error ends it.
        "def drain(xs):\n  while True:\n    xs.pop()\ntry: drain([0] * 4_000_000)\nexcept IndexError: return n",
        "def fall(i):\n  while True:\n    i -= 1\n    x = 1 / i\n"
        "try: fall(2_000_000)\nexcept ZeroDivisionError: return n",
        "for _ in range(10**6):\n  go = True\n  while go:\n    go = False\nreturn n",
        "import pickle, time\nclass A: wait = pickle.loads(pickle.dumps(time.sleep))\nA().wait(0.01)\nreturn n",
        pytest.param(ALARM.format("time.sleep(600)"), marks=posix),
        pytest.param(ALARM.format("while True: pass"), marks=posix),
    ],
)
def test_what_would_end_in_time_is_left_to_end(runner, tmp_path, body):
    assert {case.status for case in checked(runner, tmp_path, body, 2)[1]} == {"passed"}
