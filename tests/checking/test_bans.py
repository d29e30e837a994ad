"""`[forbid]`: what it catches, what it leaves alone, and the slips of an author."""

import shutil

import pytest

from checker.author.build import build
from checker.author.runner import AuthorRunner
from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.judge.check import check as check_stages
from checker.model.errors import Fault
from checker.run.session import Session
from checker.submission.find import read_submission

SETTINGS = 'title = "Order"\nscript = "order.py"\n[forbid]\n'
BANS = """all = ["heapq", "statistics", "numpy.absolute", "numpy.add", "functools.lru_cache", "collections.UserList"]
order = ["sorted", ".sort", "set", "input"]
total = ["loops"]
"""
ORDER = """def order(xs):
    xs = list(xs)
    return [xs.pop(xs.index(min(xs))) for _ in range(len(xs))]
"""
REST = "def total(xs):\n    return sum(xs)\nprint(order([3, 1, 2]))\n"
CASES = "from checker.cases import Program, case\n"
PROGRAM = 'printout = Program("the program", "order.py")\n'
COURSE = {
    "stages/course.toml": SETTINGS + BANS,
    "solution/order.py": ORDER + REST,
    "stages/01-order/task.md": "# Order\n```python stubs\ndef order(xs): ...\n```\n",
    "stages/01-order/cases.py": f"{CASES}@case\ndef three(code):\n    return code.order([3, 1, 2])\n{PROGRAM}",
    "stages/02-total/task.md": "# Total\n",
    "stages/02-total/cases.py": f"{CASES}@case\ndef two(code):\n    return code.total([3, 1])\n",
    "stages/03-program/task.md": "# Program\n",
    "stages/03-program/cases.py": CASES + PROGRAM,
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    course = load_course(write(tmp_path_factory.mktemp("order"), COURSE))
    with AuthorRunner(course) as runner:
        for stage in course.stages:
            build(runner, stage)
        yield runner


@pytest.fixture
def failures(runner, tmp_path):
    """The first failed case of each stage that has one."""

    def run(code, stages="1", **modules):
        write(tmp_path, {"order.py": code} | {f"{name}.py": text for name, text in modules.items()})
        submission = read_submission(tmp_path / "order.py", runner.course)
        with Session(
            runner.launcher, submission, list(map(Fixtures, runner.course.select(stages)))
        ) as session:
            results = [report.result for report in check_stages(session) if report.verdict.final]
        return {each.number: case for each in results for case in reversed(each.cases) if case.failed}

    return run


def doing(statement, before=""):
    """A right solution, whose `order` first does this, on the line that is marked."""
    return f"{before}\n" + ORDER.replace("\n", f"\n    {statement}  # here\n", 1) + REST


CAUGHT = {
    "a built-in": ("sorted", doing("sorted(xs)")),
    "an alias": ("sorted", doing("tidy(xs)", "tidy = sorted")),
    "a name put together": ("sorted", doing("getattr(builtins, 'sor' + 'ted')(xs)", "import builtins")),
    "a callback": ("sorted", doing("list(map(sorted, [xs]))")),
    "a callback from a table": ("sorted", doing("list(map(WAYS[0], [xs]))", "WAYS = [sorted]")),
    "a built-in that a worker replaces": ("input", doing("input()")),
    "a partial": (
        "sorted",
        doing("down(xs)", "import functools\ndown = functools.partial(sorted, reverse=True)"),
    ),
    "a bare except": (
        "sorted",
        doing("", "def tidy(xs):\n try:\n  sorted(xs)  # here\n except: pass").replace(
            "      # here", "    tidy(xs)"
        ),
    ),
    "the function itself": ("sorted", "x = 1\norder = sorted  # here\n" + REST),
    "a method": ("the method sort", doing("[2, 1].sort()")),
    "a method of the class": ("the method sort", doing("list.sort([2, 1])")),
    "an inherited method": ("the method sort", doing("Mine(xs).sort()", "class Mine(list): ...")),
    "a chain of methods": ("the method sort", doing("([2, 1]\n     .copy()\n     .sort())")),
    "a method after its like": (
        "numpy.add",
        doing("np.subtract.reduce(xs); np.add.reduce(xs)", "import numpy as np"),
    ),
    "a module": ("heapq (used here by nsmallest)", doing("h.nsmallest(2, xs)", "import heapq as h")),
    "a name from a module": ("heapq", doing("push([], 1)", "from heapq import heappush as push")),
    "a late import": ("statistics", doing("from statistics import median; median(xs)")),
    "another name in the library": ("numpy.absolute", doing("np.abs(xs)", "import numpy as np")),
    "a base class": (
        "collections.UserList",
        doing("Mine()", "import collections\nclass Mine(collections.UserList): ..."),
    ),
    "a decorator": (
        "functools.lru_cache",
        doing("one()", "import functools\n@functools.lru_cache(9)\ndef one(): ..."),
    ),
}


@pytest.mark.parametrize("way", CAUGHT)
def test_a_ban_is_found_with_its_line(failures, way):
    name, code = CAUGHT[way]
    case = failures(code)[1]
    assert f"This stage does not allow {name}" in case.message
    line = code[: code.index("# here")].count("\n") + 1
    assert (case.status, case.mistake, case.line) == ("failed", "forbidden", line)


def test_a_ban_is_found_in_a_module_of_the_learners(failures):
    case = failures(doing("tools.tidy(xs)", "import tools"), tools="def tidy(xs):\n    return sorted(xs)\n")[
        1
    ]
    assert (case.mistake, case.file, case.line) == ("forbidden", "tools.py", 2)


BOX = """class Box:
    def __init__(self): self.items = [2, 1]
    def fill(self): FILL
    def __len__(self): LENGTH; return 2
    @property
    def first(self): FIRST; return 1
    @first.setter
    def first(self, value): SET
    def each(self): EACH; yield 1
    def last(self): print("later"); return 2
"""
BOX_CASE = """@case
def box(code):
    box = code.Box()
    box.fill()
    box.first = 0
    return [len(box), box.first, list(box.each()), box.last()]
"""
STEPS = {
    "FILL": "model.fill()",
    "SET": "model.first = 0",
    "LENGTH": "len(model)",
    "FIRST": "model.first",
    "EACH": "model.each()",
}


def test_a_failure_ends_with_the_step_that_broke_the_ban(with_bans, tmp_path):
    root = with_bans('order = ["sorted"]')
    harmless = "".join(f"{name} = " for name in STEPS) + "None\n"
    write(root, {"solution/order.py": harmless + BOX, "stages/01-order/cases.py": CASES + BOX_CASE})
    course = load_course(root)
    with AuthorRunner(course) as runner:
        build(runner, course.stage(1))
        for place, step in STEPS.items():
            write(tmp_path, {"own/order.py": harmless + BOX.replace(place, "sorted(self.items)")})
            submission = read_submission(tmp_path / "own/order.py", course)
            with Session(runner.launcher, submission, [Fixtures(course.stage(1))]) as session:
                *_, (_, result) = check_stages(session)
            [case] = result.cases
            assert case.mistake == "forbidden"
            assert case.message.partition("\n\n")[0].splitlines()[-1] == step
            assert "later" not in case.message


ALLOWED = {
    "an own function": doing("sorted(xs)", "def sorted(xs): return xs"),
    "an own method": doing(
        "Box().sort(); Box.sort(Box())", "class Box(list):\n def sort(self): super().copy()"
    ),
    "an own attribute": doing("box.sort(); print(box.sort)", "class box: sort = lambda: 1"),
    "a variable": doing("sorted = []; len(sorted)"),
    "words": doing("print('sorted(xs)')  # xs.sort()"),
    "a library's own use": doing(
        "json.dumps({'a': 1}, sort_keys=True, indent=1); Counter(xs).most_common(1)",
        "import json, heapq\nfrom collections import Counter",
    ),
    "what a banned module imports": doing(
        "math.sqrt(2); Fraction(1)", "import math, statistics\nfrom fractions import Fraction"
    ),
    "a type that is only asked about": doing("isinstance(xs, set); {1}.add(2)"),
    "a function that no case runs": doing("pass", "def spare(xs): return sorted(xs)"),
    "a script that compares": ORDER
    + "import heapq\nassert order([2, 1]) == sorted([2, 1]) == heapq.nsmallest(2, [2, 1])\n"
    + REST,
}


@pytest.mark.parametrize("way", ALLOWED)
def test_no_false_alarm(failures, way):
    assert failures(ALLOWED[way], "1-3") == {}


@pytest.mark.parametrize(
    "loop", ["for x in xs: pass", "while not xs: pass", "[x for x in xs]", "sum(x for x in xs)"]
)
def test_loops_are_banned_in_their_stage_alone(failures, loop):
    found = failures(ORDER + REST.replace("return", f"{loop}\n    return"), "1-3")
    assert list(found) == [2]
    assert found[2].line == 5
    assert "does not allow loops" in found[2].message


def test_a_stage_with_only_a_program_covers_the_functions_of_the_tasks(failures):
    found = failures(doing("heapq.heapify([])", "import heapq"), "3")
    assert (found[3].mistake, found[3].line) == ("forbidden", 3)


@pytest.fixture
def with_bans(runner, tmp_path):
    def copy(bans):
        root = shutil.copytree(runner.course.root, tmp_path / "course")
        return write(root, {"stages/course.toml": SETTINGS + bans})

    return copy


@pytest.mark.parametrize(
    ("bans", "says"),
    [
        ('ordr = ["sorted"]', "'ordr', which is no stage's slug"),
        ('all = ["sortd"]', "sortd is neither a built-in nor an installed module"),
        ('all = ["absent_library.solve"]', "If it is a library, install it"),
        ('all = ["sorted()"]', "Write a name such as"),
        ('all = ["heapq.nlargst"]', "'heapq.nlargst', which does not exist"),
        ('all = ["math.pi"]', "cannot be called"),
        ('all = [".srot"]', "has such a method"),
    ],
)
def test_a_slip_is_the_authors_fault(runner, with_bans, bans, says):
    with pytest.raises(Fault, match=says):
        build(runner, load_course(with_bans(bans)).stage(1))


def test_verify_finds_a_reference_that_breaks_its_ban(check, with_bans):
    done = check("author", "verify", cwd=with_bans('order = ["min"]\nprogram = ["print"]'))
    said = " ".join(done.stdout.split())
    assert done.returncode != 0
    assert "order.py:3, in order" in said
    assert "does not allow min." in said
    assert "does not allow print." in said
