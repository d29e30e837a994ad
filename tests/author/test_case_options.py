"""The options of a case are checked when its stage is built."""

import json
import shutil

import pytest

from checker.author.answers import StageAnswers
from checker.author.questions import draft
from checker.author.runner import AuthorRunner
from checker.course.layout import load_course
from checker.model.errors import Fault

STAGE = "stages/01-growth"


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"extra = case({option})(lambda code: 1)"
            for option in [
                "weight=0.5",
                "weight=-1",
                "digits=1.5",
                "digits=-999",
                "within=float('nan')",
                "within='a'",
                "seconds=[1]",
                "advice=True",
                "guard=print",
            ]
        ),
        "extra = Program('it prints', 'growth.py', least_digits_of={'a': 0.5})",
        "t = table(lambda rng: {' x': [1]}); extra = case(lambda code, t: 1)",
        "t = table(lambda rng: {'x': [1, 'a']}); extra = case(lambda code, t: 1)",
    ],
)
def test_what_the_judge_could_not_read_is_refused_with_its_line(released, line, write):
    write(released, {f"{STAGE}/cases.py": f"from checker.cases import Program, case, table\n\n{line}\n"})
    course = load_course(released)
    with pytest.raises(Fault, match=r"cases\.py:3: "):
        draft(course, course.stage(1), False, 0)


def test_numbers_of_other_types_work(released, write):
    options = "weight=2.0, digits=np.int64(3), within=np.float64(0.5)"
    text = f"import numpy as np\nfrom checker.cases import case\none = case({options})(lambda code: 1)\n"
    write(released, {f"{STAGE}/cases.py": text})
    course = load_course(released)
    [case] = draft(course, course.stage(1), False, 0).expected.cases
    assert json.dumps([case.weight, case.digits, case.within]) == "[2, 3, 0.5]"


def test_a_stage_needs_a_case_that_is_no_guard(released, write, rebuild):
    text = "from checker.cases import case\n@case\ndef one(code):\n    code.population(0.5, 2, 1)\n"
    write(released, {f"{STAGE}/cases.py": text})
    (released / STAGE / "hidden.py").unlink()
    course = load_course(released)
    with AuthorRunner(course) as runner:
        assert not StageAnswers(runner, course.stage(1), 0).fixtures[0].calls[0].guard
    guarded = shutil.copytree(released, released.with_name("guarded"))
    write(guarded, {f"{STAGE}/cases.py": text.replace("@case", "@case(guard=True)")})
    with pytest.raises(Fault, match="only guards"):
        rebuild(guarded)
