"""A second, hidden draw; thresholds and properties; a stage with only hidden cases."""

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.author.goals import read_goal
from checker.course.fixtures import CaseFixture, Goal
from checker.judge.explain.goals import shortfall
from checker.judge.score.goals import is_met
from checker.model.errors import Fault

REFERENCE = """
def mean(values):
    return sum(values) / len(values)

def classify(rows):
    return [int(x > 0) for x in rows["x"]]

def losses():
    return [0.9371 * 0.5**step for step in range(4)]

def double(x):
    return 2 * x

if __name__ == "__main__":
    print(mean([float(word) for word in open("numbers.txt").read().split()]))
"""
MEAN = """
from contextlib import contextmanager
from pathlib import Path
from checker.cases import Program, case, table

numbers = table(lambda rng: {"a": rng.normal(size=5)})

@case(weight=2)
def typed(code):
    return code.mean([1.0, 2.0])

@case(weight=5)
def drawn(code, numbers):
    return code.mean(numbers["a"].tolist())

@contextmanager
def saved(numbers):
    Path("numbers.txt").write_text(" ".join(map(str, numbers["a"])))
    yield

program = Program("the program", "work.py", setup=saved, weight=3)
"""
GOALS = """
from checker.cases import case, table

@table
def points(rng):
    x = rng.permutation(40) - 19.5
    return {"x": x, "label": (x > 1).astype(int)}

@case(at_least=0.9, accuracy="points.label")
def accurate(code, points):
    return code.classify(points)

@case(falls=True)
def the_loss_falls(code):
    return code.losses()
"""
MISTAKES = '''
from checker.mistakes import Edit

class Swapped(Edit):
    """The classes are swapped."""
    old, new = "x > 0", "x < 0"

class Uphill(Edit):
    """The steps go uphill."""
    old, new = "0.5**", "1.5**"
'''
HIDDEN = """
from checker.cases import case

@case
def twice(code):
    return code.double(1.234)
"""
STAGES = {"01-mean": MEAN, "02-goals": GOALS, "03-double": ""}
COURSE = {
    "stages/course.toml": 'title = "T"\nscript = "work.py"\nhidden_draw = true\npreload = ["pandas"]\n',
    "stages/starter/work.py": "",
    "stages/02-goals/mistakes.py": MISTAKES,
    "stages/03-double/hidden.py": HIDDEN,
    "solution/work.py": REFERENCE,
    **{f"stages/{name}/cases.py": text for name, text in STAGES.items()},
    **{f"stages/{name}/task.md": f"# {name[3:]}\n" for name in STAGES},
    **{f"stages/{name}/hints.md": "1. Think.\n" for name in STAGES},
}


def numbers(files):
    return {found for content in files.values() for found in re.findall(rb"\d+\.\d{5,}|\d{20,}", content)}


def test_from_building_to_grading(check, write, graded, tmp_path, contents, snapshot):
    course = write(tmp_path / "course", COURSE)
    for command in (["build"], ["verify"], ["export", "student", tmp_path / "copy"]):
        done = check("author", *command, cwd=course)
        assert done.returncode == 0, done.stdout + done.stderr

    # Each stage's secret is its own, and neither it nor anything drawn from it reaches a learner.
    draws = [course / "fixtures" / name / "hidden/draw" for name in ("01-mean", "02-goals")]
    secrets = {json.loads((draw / "seed.json").read_text())["seed"] for draw in draws}
    assert len(secrets) == 2
    assert min(secrets) > 2**64
    drawn = numbers({name: text for name, text in contents(draws[0]).items() if name != "mistakes.json"})
    assert len(drawn) >= 4
    assert not drawn & numbers(contents(tmp_path / "copy"))

    answer = json.loads((course / "fixtures/01-mean/expected.json").read_text())["cases"][1]["expected"]
    pasted = REFERENCE.replace("sum(values) / len(values)", f"{{2: 1.5, 5: {answer}}}[len(values)]")
    wrong = REFERENCE.replace("x > 0", "x < 0").replace("0.5**", "1.5**")
    write(
        tmp_path / "class",
        {
            "other.py": REFERENCE.replace("x > 0", "x > 4").replace("range(4)", "range(9)"),
            "pasted.py": pasted,
            "peeks.py": REFERENCE.replace('[int(x > 0) for x in rows["x"]]', 'rows["label"]'),
            "unreadable.py": "def (",
        },
    )
    assert graded(course) == {"other.py": 30, "pasted.py": 22, "peeks.py": 25, "unreadable.py": 0}
    assert not drawn & numbers(contents(tmp_path / "graded"))
    assert check("--course", "copy", "grade", "class", "--out", "again").returncode == 2

    assert check("--course", "copy", "start", "work").returncode == 0
    work = write(tmp_path / "work", {"work.py": pasted.replace("x > 0", "x > 4")})
    runs = [check("all", cwd=work), check("stage", 3, cwd=work), check("list", cwd=work)]
    write(
        work, {"work.py": wrong.replace("sum(values) / len(values)", f"{{2: 1.5, 5: {answer}}}[len(values)]")}
    )
    runs.append(check("--course", course, "all", "work/work.py", "--no-locate"))
    assert [done.returncode for done in runs] == [0, 2, 0, 1]
    snapshot("draws-and-goals", "\n".join(done.stdout for done in runs))

    write(work, {"work.py": REFERENCE})
    page = check("all", "--format", "html", cwd=work).stdout
    assert "2 of 2 stages passed · Not checked here: stage 3" in page
    assert "0 of 0" not in page + check("stage", 3, "--format", "html", cwd=work).stdout
    tests = json.loads(check("all", "--format", "gradescope", cwd=work).stdout)["tests"]
    assert [(test.get("status"), test.get("max_score")) for test in tests] == [
        ("passed", 10),
        ("passed", 10),
        (None, None),
    ]
    assert "cannot check" in tests[2]["output"]

    shutil.rmtree(draws[0])
    done = check("--course", course, "stage", 1, "class/pasted.py")
    assert (done.returncode, "is missing. Run: check author build 1" in done.stderr) == (3, True)


def with_goal(expected=0.0, **goal):
    return CaseFixture("", "", 1, 5, goal=Goal(**goal), expected=expected)


@pytest.mark.parametrize(
    ("case", "right", "wrong"),
    [
        (with_goal(at_least=0.9), [0.9, 0.3 * 3, [1]], [0.899999, True, "nan", "inf", None, [], [1, 1], "1"]),
        (with_goal([0, 0], at_least=0, at_most=1), [[0, 1]], [[0, 1.1], [-1, 0], [0.5], 0.5]),
        (
            with_goal(falls=True),
            [[2, 1], [2, 1, 1]],
            [[1, 1], [1], [], [3, 1, 2], [2, "nan", 1], [2, "-inf"]],
        ),
        (
            with_goal(at_least=0.6, measure="accuracy", truth=[1, 0, 1]),
            [[True, False, False], [[1.0], [0.0], [1.0]]],
            [[0, 0, 0], [1, 0], [1, 0, 1, 1], 1, ["1", "0", "1"]],
        ),
        (
            with_goal(at_most=5, measure="rmse", truth=[0, 0]),
            [[1, 7]],
            [[1, 7.1], [0, "nan"], [1e308, 1e308], 0],
        ),
    ],
)
def test_what_meets_a_goal(case, right, wrong):
    assert [value for value in right + wrong if is_met(case, value)] == right
    assert all(shortfall(case, value)[1].startswith("got ") for value in wrong)


@given(st.floats(0.8, 1))
def test_a_miss_is_never_shown_as_the_threshold(value):
    case = with_goal(at_least=0.9)
    assert is_met(case, value) or float(shortfall(case, value)[1].split()[1]) < 0.9


@pytest.mark.parametrize(
    "options",
    [
        {"accuracy": "rows.y"},
        {"at_least": 1, "falls": True},
        {"at_least": 2, "at_most": 1},
        {"at_least": float("nan")},
        {"at_least": "0.9"},
        {"at_most": 1, "rmse": "other.y"},
    ],
)
def test_a_goal_that_means_nothing_is_refused(options):
    with pytest.raises(Fault, match=r"cases\.py:3"):
        read_goal(options, ["rows"], "cases.py:3")


def test_a_pasted_later_result_excuses_nothing(check, write, tmp_path):
    later = REFERENCE.replace("print(", "print({'mean': ").replace("split()]))", "split()])})")
    files = {name: text for name, text in COURSE.items() if not re.search("02-|03-", name)}
    files |= {"stages/02-later/cases.py": MEAN.replace("work.py", "later.py"), "solution/later.py": later}
    course = write(tmp_path / "course", files | {"stages/02-later/task.md": "# Later"})
    assert check("author", "build", cwd=course).returncode == 0
    answer = json.loads((course / "fixtures/02-later/expected.json").read_text())["cases"][-1]["expected"]
    pasted = REFERENCE.partition("    print(")[0] + f"    print({answer})"
    for code, score in ((later, 10), (pasted, 7)):
        write(tmp_path, {"work.py": code})
        done = check("--course", course, "stage", 1, "work.py", "--format", "json", "--no-locate")
        assert done.json()["score"] == score
