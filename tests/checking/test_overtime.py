"""Code that runs out of time is called slow, or stuck, only where that is so."""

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
        build(runner, runner.course.stage(1))
        yield runner


@pytest.mark.parametrize("body", BODIES)
def test_what_a_timeout_claims(runner, tmp_path, body):
    code = "def count(n):\n" + "".join(f"  {line}\n" for line in body.splitlines())
    (tmp_path / "count.py").write_text(code, encoding="utf-8")
    submission = read_submission(tmp_path / "count.py", runner.course)
    with Session(runner.launcher, submission, [Fixtures(runner.course.stage(1))]) as session:
        [(_, result)] = check(session)
    [case] = result.cases
    assert case.status == "timeout"
    assert BODIES[body] in case.message
    if BODIES[body] == STUCK:
        assert code.splitlines()[case.line - 1].lstrip().startswith("while")
    else:
        assert "loop" not in case.message
