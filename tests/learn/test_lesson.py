"""`--format html`, and the plots."""

import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.course.fixtures import fixtures_of
from checker.course.layout import load_course, shipped_course
from checker.judge.score.compare import leaves
from checker.judge.score.record import Printout, Record
from checker.judge.score.verdict import score
from checker.render.gallery import NOT_ALL_DRAWN, plots, shaped_like
from checker.worker.messages import Answer

COURSE = load_course(shipped_course())
SAMPLES = Path(__file__).parent.parent / "samples"


def test_the_page_has_everything_and_fetches_nothing(check, tmp_path):
    drawing = "\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n"
    (tmp_path / "a&b.py").write_text((SAMPLES / "wrong/sign.py").read_text() + drawing)
    assert check("stage", 1, "a&b.py", "--format", "html", "--output", "page.html").returncode == 1
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    for part in (
        "<h1>a&amp;b.py",
        "Likely cause",
        "<mfrac>",
        "lies on the curve",
        "Figures that your code drew",
    ):
        assert part in page
    assert page.count('src="data:image/png') == 3
    assert all(address.startswith(("data:", "#")) for address in re.findall(r'(?:src|href)="([^"]*)', page))


def test_learners_text_stays_text_and_hidden_cases_stay_hidden(desk):
    desk.save(desk.second.replace("x ** 0.5", "'<script>' + str(x)"))
    page = desk.check("stage", 2, "--format", "html").stdout
    assert "&lt;script&gt;4" in page
    assert f"Two roots. {NOT_ALL_DRAWN}" in page
    assert not re.search(f"<script|7654321|{7654321**2}", page)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("figure, roots", "figure, secret", "neither a case nor a test set"),
        ("subplots", "sub", "plots.py:6: AttributeError"),
    ],
)
def test_a_broken_plot_is_the_courses_fault(desk, old, new, complaint):
    plots = desk.course / "stages/02-root/plots.py"
    plots.write_text(plots.read_text().replace(old, new))
    done = desk.check("stage", 2, "--format", "html")
    assert (done.returncode, complaint in done.stderr) == (3, True)


def each_number(value, change):
    if isinstance(value, dict):
        return {key: each_number(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [each_number(item, change) for item in value]
    return change(value) if isinstance(value, int | float) else value


@pytest.mark.parametrize(
    "stage", [s for s in COURSE.stages if (s.folder / "plots.py").exists()], ids=lambda s: s.slug
)
def test_plots_show_the_learners_answers_whatever_they_are(stage):
    drawn = []
    for change in (lambda x: x, lambda x: x + 0.5, lambda x: -1e99 * x, lambda x: "nan"):
        fixtures = fixtures_of(stage)
        given = {case.id: each_number(case.expected, change) for case in fixtures.expected.cases}
        printout = Printout(result=repr(given[fixtures.program.id])) if fixtures.program else None
        record = Record(answers={key: Answer(value) for key, value in given.items()}, printout=printout)
        drawn.append(plots(stage, score(record, fixtures))[0])
    assert len({picture.png for picture in drawn[:2] + drawn[3:]}) == 3
    assert [NOT_ALL_DRAWN in picture.caption for picture in (drawn[0], drawn[3])] == [False, True]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
        max_leaves=8,
    )
)
def test_any_answer_takes_the_expected_shape(got):
    shaped = shaped_like({"a": [1.0, 2.0], "b": 3, "c": "name"}, got)
    *numbers, name = leaves(shaped)
    assert (len(numbers), name) == (3, "name")
    assert all(isinstance(number, float) and not math.isinf(number) for number in numbers)
