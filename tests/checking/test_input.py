"""Programs that read input, on a small first-year course."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.author.build import build
from checker.author.questions import draft
from checker.author.runner import AuthorRunner
from checker.course.fixtures import CaseFixture, Fixtures, ProgramFixture
from checker.course.layout import load_course
from checker.judge.check import check as check_stages
from checker.judge.score.compare import line_mismatch
from checker.model.errors import Fault
from checker.run.session import Session
from checker.submission.find import read_submission

MEAN = "def mean(xs):\n    return sum(xs) / len(xs)\n"
READ = """count = int(input("How many? "))
xs = [float(input()) for _ in range(count)]
"""
SHOW = 'print("Count:", len(xs))\nprint("Mean:", mean(xs))\n'
RIGHT = MEAN + READ + SHOW
COURSE = {
    "stages/course.toml": 'title = "Marks"\nscript = "marks.py"\n[forbid]\nall = ["statistics"]\n',
    "stages/starter/marks.py": "def mean(xs): ...\n",
    "solution/marks.py": MEAN + 'if __name__ == "__main__":\n    ' + (READ + SHOW).replace("\n", "\n    "),
    "stages/01-mean/hints.md": "1. Add them up.\n",
    "stages/01-mean/task.md": "# Mean\n```python stubs\ndef mean(xs): ...\n```\n"
    "```text case=three\nCount: 3\nMean: 2.333\n```\n",
    "stages/01-mean/cases.py": """from checker.cases import Program, case
@case
def of_two(code):
    return code.mean([1, 2])
three = Program("three marks", "marks.py", stdin="3\\n1\\n2\\n4\\n", compare="lines")
crlf = Program("a file from Windows", "marks.py", stdin="2\\r\\n5\\r\\n6", compare="lines")
result = Program("the mean", "marks.py", stdin="1\\n7\\n", compare="lines", seconds=0.5)
""",
    "stages/01-mean/hidden.py": """from checker.cases import Program
secret = Program("other marks", "marks.py", stdin="2\\n8191\\n1\\n", compare="lines")
""",
    "stages/01-mean/mistakes.py": '''from checker.mistakes import Edit
class LastLeftOut(Edit):
    """The last mark is not counted."""
    old, new, in_program = '"Count:", len(xs)', '"Count:", len(xs) - 1', True
''',
    "solution/half.py": "print([int(input('n: ')) / 3, 1])\n",
    "stages/02-third/hints.md": "1. Divide.\n",
    "stages/02-third/task.md": "# Third\n",
    "stages/02-third/cases.py": """from checker.cases import Program
one = Program("one", "half.py", stdin="1\\n")
two = Program("two", "half.py", stdin="2\\n")
""",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    course = load_course(write(tmp_path_factory.mktemp("marks"), COURSE))
    with AuthorRunner(course) as runner:
        for stage in course.stages:
            build(runner, stage)
        yield runner


@pytest.fixture
def failed(runner, tmp_path):
    def run(code, stage=1):
        submission = read_submission(write(tmp_path, {"marks.py": code}) / "marks.py", runner.course)
        with Session(runner.launcher, submission, [Fixtures(runner.course.stage(stage))]) as session:
            *_, (_, result) = check_stages(session)
        return [case for case in result.cases if case.failed]

    return run


DOUBLE = "def double(n):\n    return 2 * n\n"
SIGN = "n = int(input('n: '))\nif n == 0: print('Zero.')\nif n > 0: print(double(n))\n"
GUARDED = {
    "stages/course.toml": 'title = "Double"\nscript = "marks.py"\n',
    "solution/marks.py": DOUBLE + SIGN,
    "stages/01-double/task.md": "# Double\n",
    "stages/01-double/cases.py": """from checker.cases import Program, case
@case
def of_two(code):
    return code.double(2)
zero = Program("zero", "marks.py", stdin="0", compare="lines", guard=True, weight=2)
negative = Program("negative", "marks.py", stdin="-1", compare="lines", weight=3)
positive = Program("positive", "marks.py", stdin="4", compare="lines", weight=4)
""",
}


def test_a_guard_earns_only_beside_a_program_that_works(tmp_path):
    course = load_course(write(tmp_path / "course", GUARDED))
    points = {
        "pass": 0,
        "print('Zero.')": 0,
        DOUBLE + "print('Zero.')": 1,
        SIGN.replace("double(n)", "n + n"): 9,
        DOUBLE + SIGN: 10,
    }
    with AuthorRunner(course) as runner:
        build(runner, course.stage(1))
        for code, wanted in points.items():
            submission = read_submission(write(tmp_path / "own", {"marks.py": code}) / "marks.py", course)
            with Session(runner.launcher, submission, [Fixtures(course.stage(1))]) as session:
                *_, (verdict, _) = check_stages(session)
            assert verdict.score == wanted, code


def test_a_program_with_no_input_cannot_be_a_guard(tmp_path):
    cases = "from checker.cases import Program\nonly = Program('only', 'marks.py', guard=True)\n"
    course = load_course(write(tmp_path, GUARDED | {"stages/01-double/cases.py": cases}))
    with pytest.raises(Fault, match="guard is for a Program with stdin"):
        draft(course, course.stage(1), hidden=False, seed=0)


WAYS = {
    "other prompts": RIGHT.replace("How many? ", "N:\\n").replace("input()", "input('Next: ')"),
    "no prompt": RIGHT.replace('"How many? "', ""),
    "a printed prompt": RIGHT.replace(
        'count = int(input("How many? "))', 'print("How many?", end=" ")\ncount = int(input())'
    ),
    "all at once": MEAN + "import sys\n_, *xs = map(float, sys.stdin.read().split())\n" + SHOW,
    "the descriptor": MEAN + "_, *xs = map(float, open(0))\n" + SHOW,
    "bytes": MEAN + "import sys\n_, *xs = map(float, sys.stdin.buffer)\n" + SHOW,
    "until the end": MEAN
    + "xs = []\ninput()\ntry:\n  while True: xs.append(float(input()))\nexcept EOFError: pass\n"
    + SHOW,
    "asking again": RIGHT.replace(
        'count = int(input("How many? "))',
        "while True:\n  try:\n    count = int(input())\n    break\n  except:\n    print('Again')",
    ),
    "line ends and rounding": MEAN
    + READ
    + 'print(f"Count: {count}  \\r\\nMean: {mean(xs):.5f}\\r\\n\\n")\nexit(1)',
}


@pytest.mark.parametrize("way", WAYS)
def test_right_programs_pass_and_their_functions_load(failed, way):
    assert failed(WAYS[way]) == []


WRONG = {
    "a wrong number": RIGHT.replace("mean(xs))", "round(mean(xs), 1))"),
    "a known mistake": RIGHT.replace('"Count:", len(xs)', '"Count:", count - 1'),
    "capitals": RIGHT.replace("Count:", "count:"),
    "a line too few": RIGHT.replace('print("Mean:", mean(xs))', ""),
    "a line too many": RIGHT + "print('Bye')",
    "nothing": MEAN,
    "reading too much": RIGHT.replace("range(count)", "range(count + 1)"),
    "asking for ever": RIGHT + "while True:\n  try: input()\n  except: pass",
    "an error": RIGHT.replace("float(input())", "input()"),
    "a ban": RIGHT.replace("mean(xs))", "__import__('statistics').mean(xs))"),
}


def test_what_wrong_programs_are_told(failed, snapshot):
    told = {way: failed(code) for way, code in WRONG.items()}
    assert all("8191" not in case.message for cases in told.values() for case in cases)
    assert [case.same_as for case in told["capitals"] if not case.hidden] == [
        None,
        "three marks",
        "three marks",
    ]
    told["a wrong result"] = failed("print([int(input()) / 4, 1])", 2)
    told["no result"] = failed("print(input('[0.33333, 1]'))", 2)
    snapshot("input", "".join(f"# {way}\n{cases[0].message}\n\n" for way, cases in told.items()))


def test_a_result_is_read_among_other_output(failed):
    assert failed("n = int(input())\nprint('So:', (round(n / 3, 6), 1.0))\nprint('Bye')", 2) == []


def test_the_faulty_line_of_a_program_is_found(check, runner, tmp_path):
    write(tmp_path, {"marks.py": RIGHT.replace("range(count)", "range(count + 1)")})
    done = check("--course", runner.course.root, "stage", 1, "marks.py", "--format", "json")
    [case] = [case for case in done.json()["stages"][0]["cases"] if case["name"] == "three marks"]
    assert (case["basis"], case["line"]) == ("repair", 4)


def test_verify_and_grade(check, runner, tmp_path, sandbox_option):
    root = runner.course.root
    done = check("author", "verify", cwd=root)
    assert done.returncode == 0, done.stdout
    cells = [{"cell_type": "code", "source": part} for part in (MEAN, READ, SHOW)]
    notebook = json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})
    write(
        tmp_path / "class",
        {"ada.py": WAYS["the descriptor"], "bo.py": WRONG["capitals"], "cy.ipynb": notebook},
    )
    check("--course", root, "grade", "class", "--out", "out", "--stages", "1", sandbox_option)
    rows = (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert [row.split(",")[:3] for row in rows] == [
        ["ada.py", "passed", "10"],
        ["bo.py", "failed", "2"],
        ["cy.ipynb", "passed", "10"],
    ]


LINES = CaseFixture("id", "name", 1, 5, run=ProgramFixture("a.py", compare="lines"))


@pytest.mark.parametrize(
    ("expected", "got", "same"),
    [
        ("3", "3.0", True),
        ("0.30000000000000004kg", "0.3kg", True),
        ("1e-07", "0.0000001", True),
        ("0.33333333", "0.333", False),
        ("09:05", "9:5", False),
        ("123456789", "123456788.0", False),
        ("1e999", "1.0", False),
        ("It is 3.", "It is 3", False),
        ("-2", "2", False),
        (" a", "a", False),
        ("a\n\nb", "a\nb", False),
    ],
)
def test_numbers_and_spaces(expected, got, same):
    assert (line_mismatch(LINES, expected, got) is None) == same


@given(st.lists(st.text("ab 1.-e", max_size=8), max_size=5), st.data())
def test_line_ends_do_not_count_and_a_changed_line_is_found(lines, data):
    text = "\n".join(lines)
    assert not line_mismatch(LINES, text, "".join(f"\x02? \x03{line} \r\n" for line in lines))
    at = data.draw(st.integers(0, len(lines)))
    found = line_mismatch(LINES, f"{text}\nend", "\n".join([*(lines or [""])[:at], "x", *lines[at:], "end"]))
    assert found.at == at
