"""A course in plain Python, so that a search takes a fraction of a second."""

import subprocess
import sys

import pytest

RIGHT = """\
def mean(xs):
    total = 0
    for x in xs:
        total += x
    return total / len(xs)


def spread(xs):
    middle = mean(xs)
    squares = [(x - middle) ** 2 for x in xs]
    return mean(squares) ** 0.5


def halvings(x):
    count = 0
    while x > 1:
        x = x / 2
        count += 1
    return count
"""
PROGRAM = """
marks = [3.25, 4.5, 8.125, 9.0]
late = marks[2:]
print({"mean": mean(marks), "late": mean(late), "spread": spread(marks)})
"""
COURSE = {
    "solution/marks.py": RIGHT + PROGRAM,
    "stages/course.toml": 'title = "Marks"\nscript = "marks.py"\n[limits]\ncase_seconds = 0.3\n',
    "stages/starter/marks.py": "def mean(xs): ...\n",
    "stages/01-marks/task.md": "# Marks\n```python stubs\ndef mean(xs): ...\ndef spread(xs): ...\n```\n",
    "stages/01-marks/hints.md": "1. What is the mean of one number?\n",
    "stages/01-marks/cases.py": """\
from checker.cases import Program, case

@case
def means(code):
    return [code.mean([1.125, 2.3, 7.0]), code.mean([0.3, 0.41, 5.0, 0.017])]

@case
def spreads(code):
    return [code.spread([1.125, 2.3, 7.0]), code.spread([0.3, 0.41, 5.0, 0.017])]

@case
def halvings(code):
    return [code.halvings(x) for x in (1, 8, 9)]

printout = Program("the program", "marks.py")
""",
    "stages/01-marks/hidden.py": """\
from checker.cases import case

@case
def secret(code):
    return code.mean([7654321, 2])
""",
}


@pytest.fixture(scope="session")
def marks(tmp_path_factory):
    root = tmp_path_factory.mktemp("marks").resolve()
    for name, text in COURSE.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    subprocess.run([sys.executable, "-m", "checker", "author", "build"], cwd=root, check=True)
    return root


@pytest.fixture(scope="session")
def with_bugs():
    def edited(*changes):
        text = RIGHT + PROGRAM
        for old, new in changes:
            assert text.count(old) == 1
            text = text.replace(old, new)
        return text

    return edited
