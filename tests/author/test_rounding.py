"""No verdict rests on an answer that rounding can change."""

STAGE = "stages/01-growth"

ROUNDING = """
import json

def population(start, rate, years):
    for _ in range(years):
        start = rate * start * (1 - start)
    return start

def from_a_library():
    return population(*json.loads("[0.3, 3.9, 100]"))

def from_a_table(frame):
    return population(frame["x"], 3.9, 100)

def passes(marks):
    return [mark >= 0.7 for mark in marks]

def over(values, limit):
    return sum(values) > limit
"""


ROUNDING_CASES = """
import numpy as np
import pandas as pd
from checker.cases import case

chaos = case(name="a")(lambda code: code.population(0.3, 3.9, 100))
loaded = case(name="b")(lambda code: code.from_a_library())
frame = case(name="c")(lambda code: code.from_a_table(pd.DataFrame({"x": [0.3, 0.6]})))
computed_tie = case(name="d")(lambda code: code.over([0.1, 0.2], 0.3))
typed_tie = case(name="e")(lambda code: code.passes([0.7, 0.6]) + code.passes(np.array([0.7])))
exact_tie = case(name="f")(lambda code: code.over([0.25, 0.25], 0.5))
steady = case(name="g", within=0)(lambda code: code.population(0.3, 2.1, 0))
"""


def test_an_unstable_reference_is_a_fault_and_a_typed_tie_is_not(check, released, contents, write):
    write(released, {"solution/growth.py": ROUNDING, f"{STAGE}/cases.py": ROUNDING_CASES})
    before = contents(released)
    done = check("author", "build", cwd=released)
    named = [line.partition("answer to ")[2].partition(",")[0] for line in done.stderr.splitlines()]
    assert (done.returncode, named) == (3, ["chaos", "loaded", "frame", "computed_tie"])
    assert contents(released) == before


def test_an_unstable_mistake_is_named_by_what_the_code_lacks(check, released, append, edit, write, rebuild):
    append(released / STAGE / "mistakes.py", '    lacks = r"= rate "\n')
    edit(released / STAGE / "cases.py", "@case\ndef two_years", "def two_years")
    rebuild(released)
    right = (released / "solution/growth.py").read_text()
    for rate, named in [("3.8", "rate-too-high"), ("rate / 2", None)]:
        write(released.parent, {"growth.py": right.replace("rate * start", f"{rate} * start")})
        result = check("--course", released, "stage", 1, "growth.py", "--format", "json").json()
        assert result["stages"][0]["cases"][0]["mistake"] == named
